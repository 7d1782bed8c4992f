"""Whose each mention is, by what stands between it and the one before."""

from referee.games.karacterz.schema.keywords import STATS
from referee.games.karacterz.text.fighters import may_carry
from referee.games.karacterz.text.mentions import Mention, role_at
from referee.games.karacterz.text.question.ties import FAIR, FIRM, SLIGHT, STRONG, SURE, WEAK, Clause, Ties
from referee.games.karacterz.text.roles import BREAKS

STOPS = (".", ";", "but", "if", "asks")
_DOING = ("has", "plays", "uses", "activates", "attacks", "takes", "hit by")


class Owners(Ties):
    def _mention(self, mention: Mention) -> None:
        clause = self._clause
        last, possessor, self._possessor = clause.last, self._possessor, None
        if last and not self._gap and not clause.object and self._is_object_of(last, mention, possessor):
            self._aim(0)
            clause = self._clause
        owner = self._owner(mention, is_possessed=possessor is not None)
        clause = self._clause
        if possessor is not None:
            self._tie(owner, possessor, True, SURE)
            if mention.kind == "equipment" and role_at(self.items, self._at - 2) == "has":
                self._tie(owner, clause.subject, True, SURE)  # `he has my staff` is not clear.
            clause.owner, clause.is_named = owner, True
        mention.is_owned = clause.is_named
        is_used = any(
            each.role in ("discards", "activates") for each in self.items[max(self._at - 2, 0) : self._at]
        )
        if mention.is_definite or is_used or self._is_subject(mention):
            for earlier, earlier_owner in self.owners:
                if earlier.name == mention.name and mention.kind != "total":
                    self._tie(owner, earlier_owner, True, FIRM)
        self.owners.append((mention, owner))
        clause.object = "card" if clause.object == "awaited" else clause.object
        clause.object = "" if clause.owner == clause.subject else clause.object
        clause.last, clause.last_owner, self._gap = mention, owner, []
        if mention.is_action:
            clause.has_action, self._player = True, owner
        if mention.kind in ("attack", "combat"):
            self._striker = None

    def _is_object_of(self, verb: Mention, mention: Mention, possessor: int | None) -> bool:
        """`mage fireballs samurai`, `I fireball his padded`."""
        is_verb = verb.typed.lower().endswith("s") and not verb.name.endswith("s") and verb.amount == 1
        has_article = possessor is not None or role_at(self.items, self._at - 1) == "the"
        is_person = mention.card is not None and mention.card.kind == "class"
        is_object = mention.is_defensive or (is_person and (is_verb or has_article))
        return verb.kind == "attack" and (is_verb or has_article) and is_object and not mention.is_action

    def _is_subject(self, mention: Mention) -> bool:
        following = self._ahead()
        is_verb = following.role in _DOING and not following.typed.endswith("ing")
        is_verb = is_verb or (following.typed.lower() in ("is", "was") and mention.kind != "total")
        return is_verb or (
            isinstance(following, Mention) and following.typed.lower() == f"{following.name.lower()}s"
        )

    def _owner(self, mention: Mention, is_possessed: bool) -> int:
        clause, last = self._clause, self._clause.last
        is_means = self._has_gap("with", "using") and not self._has_gap("and")
        is_means = is_means or (self._gap == ["for"] and not mention.is_defensive)
        if is_means and self._striker is not None and mention.kind in ("attack", "combat"):
            self._open(self._new(self._striker, STRONG), clause.is_named)
            return self._clause.owner
        if self._has_gap("then") and (mention.is_action or mention.is_played) and (last or clause.object):
            player = clause.subject if clause.has_action or self._player is None else self._player
            self._open(self._new(player, FIRM))
            return self._clause.owner
        if clause.object == "awaited":
            return clause.owner
        if is_means and clause.object:
            return self._means(mention)
        if last is None and (not self._has_gap(*BREAKS) or self._gap[-1] in (":", "(")):
            return self._new(clause.owner, FIRM) if is_possessed else clause.owner
        if last and self._belongs_with(last, mention) and not is_possessed:
            return clause.last_owner
        weight = self._weight(mention)
        owner = self._new(clause.last_owner if is_means and last else clause.owner, weight)
        is_subject = self._has_gap(*BREAKS) and (self._is_subject(mention) or is_possessed)
        if self._has_gap(*STOPS) or is_subject or mention.kind in ("attack", "combat", "block"):
            loose = self._loose if not (clause.is_named or clause.object or self._has_gap(*STOPS)) else None
            self._open(owner)
            self._loose = [] if loose is None or clause.has_action else [*loose, len(self.ties) - 1]
        elif not clause.object:
            self._loose.append(len(self.ties) - 1)
        return owner

    def _means(self, mention: Mention) -> int:
        """After the object, `with` may tell of either: `I hit him with a katana`, `someone with a wand`."""
        clause, last = self._clause, self._clause.last
        is_class = last is not None and last.card is not None and last.card.kind == "class"
        if last and self._belongs_with(last, mention):
            return clause.last_owner
        if clause.object == "someone" and last is None and not mention.is_action:
            return clause.owner
        owner = self._new()
        if mention.is_defensive and not (last and last.kind == "attack"):
            self._tie(owner, clause.owner, True, FAIR if clause.object != "card" or is_class else SLIGHT)
        elif clause.object in ("pronoun", "name") and last is None:
            self._tie(owner, clause.subject, True, STRONG if clause.object == "pronoun" else WEAK)
        else:
            self._tie(owner, clause.owner, True, FIRM if is_class else SLIGHT)
        self._clause = Clause(clause.subject, owner, object="card", has_action=clause.has_action)
        return owner

    def _belongs_with(self, last: Mention, mention: Mention) -> bool:
        """Whether a mention is surely of the same fighter as the one before."""
        if self._has_gap(*STOPS) or (self._has_gap(*BREAKS) and self._is_subject(mention)):
            return False
        is_claimed = role_at(self.items, self._at + 1) in ("for", "at", "(") and self._ahead(
            "for", "at", "("
        ).role in ("me", "my")
        if is_claimed and self._has_gap(","):
            return False  # `vs padded, rondache for me`
        if self._outer and self._outer[-1].last is None and not mention.is_action:
            return True  # `Bo (padded, wand)`
        if self._has_gap("from", "because", "gives", "so") and "total" in (last.kind, mention.kind):
            return not mention.is_action or last.kind == "total"
        if mention.is_action:
            is_listed = last.is_action and self.lists_plays and not self._clause.object
            is_paid = last.costs_a_card or (last.kind == "equipment" and last.is_played)
            return is_listed or (is_paid and self._gap in (["with"], ["+"], [":"], ["("], ["for"]))
        if last.is_action:
            return self._gap == ["+"] and not mention.only_defends and not self._clause.object
        if self._clause.object and self._has_gap("with", "using", "("):
            return bool(last.card and last.card.carries) or may_carry(mention, last)
        are_stats = last.kind == mention.kind == "total" and {last.name, mention.name} <= {*STATS}
        if are_stats and self._has_gap(",") and not self._clause.is_named:
            return False
        return last.is_defensive == mention.is_defensive

    def _weight(self, mention: Mention) -> int:
        """How closely a mention is tied to the clause so far."""
        clause = self._clause
        is_attack = mention.kind in ("attack", "combat")
        is_echo = mention.is_definite and any(each.name == mention.name for each, _ in self.owners)
        if (
            is_echo
            or self._has_gap("asks")
            or (is_attack and self._has_gap(*STOPS) and not clause.has_action)
        ):
            return 0
        if self._has_gap(*STOPS) or (self._has_gap(",") and self._is_subject(mention)):
            return SLIGHT if mention.is_action or self._is_subject(mention) or clause.object else WEAK
        if is_attack and (clause.object or (clause.is_named and self._has_gap(","))):
            return SLIGHT
        if mention.kind in ("attack", "combat", "block"):
            return WEAK if self._has_gap(",", ":") else FAIR
        if self._has_gap("and", "+", "with", "using", "in"):
            return WEAK if self._is_subject(mention) else STRONG
        is_listed = (clause.is_named and not clause.object) or (not self._gap and not clause.has_action)
        return FIRM if is_listed or (self._outer and not clause.object) else WEAK
