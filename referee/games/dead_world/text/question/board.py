"""What `calc` is asked, as a board: one character's attacks on one target, or a roll to gather."""

import re
from dataclasses import replace

from referee.core.files.library import Library
from referee.core.names import fold, listed
from referee.core.text.english import card_at, heading
from referee.core.text.errors import Ambiguous, Refused
from referee.core.text.question.marking import Word
from referee.core.text.question.players import Said, sides
from referee.core.text.question.small_words import ROLES
from referee.core.text.question.stretches import Stretch
from referee.core.text.reader import names
from referee.core.text.words import ATTACKER, TARGET, Data, Question
from referee.games.dead_world.schema.cards import Card
from referee.games.dead_world.text.question.other_rolls import FAILS, other_question
from referee.games.dead_world.text.question.phrasings import GAME_WORDS
from referee.games.dead_world.text.question.sides import Side

_ANYONE = {"target", "both"}
_RANDOM_DAMAGE = re.compile(r"(?i)\b(?:\d?d\d+|\d-\d) (?:damage|dmg)\b(?! ?\d)")
_DAMAGE_BY_LETTER = re.compile(r"(?i)\bd(\d)\b(?<!d6)|\b(?:on |with )?(?:a |the |my )?1?d6\b")


def board(question: Question, cards: Library[Card]) -> Data:
    if found := other_question(question):
        return found
    if found_range := _RANDOM_DAMAGE.search(" ".join([*question.attacker, *question.plays])):
        raise Refused(f'"{found_range[0]}": a move deals a fixed amount, as in "damage 3"')
    repeats = len(question.plays) if len(set(map(fold, question.plays))) == 1 else 1
    question = question._replace(plays=question.plays[::repeats])
    question = question.mapped(_without_dice)
    moves = names(move.name for entry in cards.entries() for move in entry.card.moves or ())
    said = sides(question, GAME_WORDS, card_at(cards, moves))
    has_several = said.has("tank", "north", "leader")
    attacker, target = Side(ATTACKER, cards, False), Side(TARGET, cards, has_several)
    for stretch in said.stretches:
        own = _own_words(stretch)
        (attacker if stretch.player == ATTACKER else target).read(replace(stretch, words=own))
        attacker.read(replace(stretch, words=stretch.words[len(own) :]))
    if repeats > 1:
        attacker.attacks = repeats * (attacker.attacks or 1)
        attacker.rolls *= repeats
    for side in (attacker, target):
        side.fighter.count_wounds()
    notes = _give_the_attacker_its_own(attacker, target, said, " ".join([*question.target, *question.plays]))
    return _attack(attacker, target, said, notes)


def _without_dice(text: str) -> str:
    """The only die is a d6, so `d3` is damage, and `d6 = 2` a roll."""
    text = re.sub(r"(?i)\bd6 ?[=:] ?(?=\d)", "rolls ", text)
    return _DAMAGE_BY_LETTER.sub(lambda found: f"damage {found[1]}" if found[1] else "", text)


def _own_words(stretch: Stretch) -> list[Word]:
    """A Leader has no figures, so in `at the leader, speed 4` they are the attacker's."""
    line = stretch.words
    if not stretch.link or [word.meaning for word in line if word.kind in ("noun", "name")] != ["leader"]:
        return line
    speed = next((place for place, word in enumerate(line) if word.meaning == "speed"), None)
    is_last = speed is not None and all(w.kind != "fact" or w.meaning == "bleeding" for w in line[speed:])
    return line[:speed] if is_last else line


def _give_the_attacker_its_own(attacker: Side, target: Side, said: Said, typed: str) -> list[str]:
    """What is said of the attack after the target is still the attacker's. Returns notes for the title."""
    ours, theirs = attacker.fighter.figures, target.fighter.figures
    shields = [] if target.declines else target.fighter.shields()
    is_named = any(
        each.player == TARGET
        and not each.link
        and word.meaning in ("damage", "speed")
        and not {*each.who} & _ANYONE
        for each in said.stretches
        for word in each.words
    )
    notes = []
    is_shown = any(
        each.link or each.attacks or each.option or {*each.who} & {*ROLES} for each in said.stretches
    )
    if not (is_shown or shields or ours.moves or theirs.state) and theirs.card.keys() == {"speed"}:
        raise Refused('say who attacks whom, as in "speed 4 against speed 3 with a block"')
    if "left" in typed and "max_health" in theirs.state and said.has("wounds"):
        raise Refused('give only the health that is left, as in "health 2"')
    for block in (move for move in theirs.moves if move.get("shield") == "block" and "damage" in move):
        theirs.moves.append({"damage": block.pop("damage")})  # A block deals nothing.
    if strikes := [move for move in theirs.moves if "shield" not in move]:
        theirs.moves = [move for move in theirs.moves if "shield" in move]
        if any("damage" in move for move in attacker.fighter.moves()):
            if "health" in theirs.card and "speed" not in theirs.card:
                _refuse_what_may_be_wounds(said)
            notes.append('The target\'s own attack plays no part, as it is no "counter"')
        elif is_named and not (shields and _damage_stands_apart(said)):
            raise Refused('the target only defends. Give the attacker\'s damage, or type "counter 2"')
        else:
            ours.moves += strikes
    if "damage_bonus" in theirs.card and all(each["shield"] == "block" for each in shields):
        raise Refused(
            'what the target takes off each hit is typed "armor 1", and a bonus goes before the target'
        )
    if (
        not (attacker.fighter.total("speed") or shields or is_named)
        and "speed" in theirs.card
        and _speed_is_last(said)
    ):
        ours.card["speed"] = theirs.card.pop("speed")
    for figures in (ours, theirs):
        if figures.state.get("bleeding") and figures.state.get("speed_change") == -1:
            raise Refused(
                'Bleeding takes 1 from Speed by itself. Type "bleeding" or "speed -1", or "speed -2" for both'
            )
    attacker.attacks = attacker.attacks or target.attacks
    attacks = attacker.attacks or 1
    if not (attacker.rolls or (theirs.state.get("knocked_out") and shields)):
        if not shields:  # With no defence to roll for, a roll can only be the attacker's.
            attacker.rolls, target.rolls = target.rolls, []
        elif len(target.rolls) == 2 and attacks == 1:
            attacker.rolls, target.rolls = target.rolls[:1], target.rolls[1:]
        elif target.unsure_roll and attacker.fighter.total("speed"):
            typed = target.unsure_roll if target.unsure_roll[0].isalpha() else f"rolls {target.unsure_roll}"
            raise Ambiguous(typed, [f"attacker {typed}", f"defender {typed}"])
    if shields and len(attacker.rolls) > attacks and not target.rolls and not attacker.attacks:
        raise Refused(
            'say whose each roll is, as in "attacker rolls 3, defender rolls 5", or say "2 attacks"'
        )
    return notes


def _refuse_what_may_be_wounds(said: Said) -> None:
    """`health 5 with 2 damage` may be a character that is hurt."""
    line = said.words(TARGET)
    for verb, amount, figure in zip(line, line[1:], line[2:], strict=False):
        if verb.text in ("with", "has") and amount.is_amount and figure.meaning == "damage":
            typed = f"{amount.typed} {figure.typed}"
            raise Ambiguous(typed, [f"{typed} taken", f"counter {amount.typed}"])


def _damage_stands_apart(said: Said) -> bool:
    """Whether the damage is a clause of its own after the block, as in `he blocks, 2 damage`."""
    last = said.words(TARGET)[-4:]
    return [word.meaning for word in last if word.kind != "number"] == ["block", ",", "damage"]


def _speed_is_last(said: Said) -> bool:
    """Whether the only Speed comes after the target's own words, as in `at the leader, speed 4`."""
    line = [word for each in said.stretches if each.link for word in each.words]
    before = line[: next((n for n, word in enumerate(line) if word.meaning == "speed"), 0)]
    return any(word.text in ",.?" for word in before)


def _attack(attacker: Side, target: Side, said: Said, notes: list[str]) -> Data:
    attacks = attacker.attacks or max(len(attacker.characters), len(attacker.rolls))
    _refuse_what_plays_no_part(attacker, target, attacks)
    if len(attacker.characters) > 1 and not attacker.fighter.figures.moves:
        attacker.fighter.figures.moves, attacker.characters[-1].figures.moves = (
            attacker.characters[-1].figures.moves,
            [],
        )
    _refuse_a_guessed_state(said)
    notes += _count_hits(attacker, target)
    move = _chosen(attacker, [move for move in attacker.fighter.moves() if "shield" not in move])
    if len(attacker.characters) > 1:
        _share_the_move(attacker, move, attacks)
    is_able = not (target.declines or target.is_leader or target.fighter.figures.state.get("knocked_out"))
    shield = _chosen(target, target.fighter.shields()) if is_able and target.fighter.shields() else None
    has_speed = (
        attacker.fighter.total("speed") or attacker.rolls or (target.fighter.total("speed") and not shield)
    )
    is_told = (
        not has_speed
        and is_able
        and move.get("roll", True)
        and bool(shield or target.fighter.total("health"))
    )
    notes += ["The attacker's Speed is not given, so it is taken to hit"] if is_told else []
    if attacks > 1 and said.asks("any") and not (target.is_leader or target.fighter.total("health")):
        target.fighter.figures.card["health"] = 1
        notes.append("The attacks stop at the first that lands")

    labels = [attacker.label, *(each.name for each in attacker.characters[1:])]
    actions: list[Data] = [{"move": attacker.label, "to": "row"}] if attacker.moved else []
    for index in range(attacks):
        action: Data = {"attack": labels[index % len(labels)], "move": move["name"]}
        action["target"] = "leader" if target.is_leader else target.label
        action |= {"roll": attacker.rolls[index]} if index < len(attacker.rolls) else {}
        action |= {"succeeds": True} if is_told else {}
        if shield:
            rolled = {"roll": target.rolls[index]} if index < len(target.rolls) else {}
            action["defend"] = {"move": shield["name"]} | rolled
        actions.append(action)
    number = attacker.number or target.number
    turn = {"player": ATTACKER} | ({"number": number} if number else {}) | {"action": actions}
    data = {"players": {ATTACKER: attacker.mat(), TARGET: target.mat()}, "turn": [turn]}
    rolled_all = len(attacker.rolls) == attacks and (not shield or len(target.rolls) == attacks)
    expect = _of_interest(attacker, target, move, attacks)
    is_spared = "health" in expect and attacks == 1 and said.asks_chance_of("survive", "survives", "lives")
    is_spared |= is_told and said.asks_chance_of("block", "blocks", "blocking")
    if (is_spared or said.asks_chance_of(*FAILS)) and (attacks == 1 or not said.asks("kill", "killing")):
        expect = {"damage": 0} if not shield or shield["shield"] == "block" else expect
    is_countered = shield is not None and shield["shield"] != "block"
    if "health" in attacker.fighter.figures.card and not (is_countered or target.fighter.total("health")):
        notes.append("The health is taken as the attacker's own")
    named = [each.name for side in (attacker, target) for each in side.characters if not each.known]
    named = [name for name in named if name and not name.startswith(("Character", "Tank"))]
    return heading(named, said.passed_over, *notes) | data | ({} if rolled_all else {"expect": expect})


def _refuse_what_plays_no_part(attacker: Side, target: Side, attacks: int) -> None:
    for side in (attacker, target):
        if side.fighter.figures.doubt and attacks > 1:
            raise side.fighter.figures.doubt
    if attacker.is_leader and not target.is_leader:
        raise Refused('a Leader makes no attack. For one on it, type "at the leader"')
    figures = target.fighter.figures
    if target.is_leader and not target.fighter.name:
        if figures.card.keys() - {"tank"} or figures.moves:
            raise Refused("a Leader has no figures and no defence: one hit on it wins")
        target.fighter.name = "Character" if figures.state or figures.card else ""
    if max(len(attacker.rolls), len(target.rolls)) > attacks:
        raise Refused('there are more rolls than attacks. Say how many, as in "2 attacks"')
    if target.rolls and (target.declines or not target.fighter.shields()):
        raise Refused('the target rolls only to defend. Say how: "block" or "counter 2"')
    if target.moved:
        raise Refused('only the attacker moves. Say where the target stands, as in "north"')


def _refuse_a_guessed_state(said: Said) -> None:
    """To attack while knocked out is a foul, so it must have been said of the attacker."""
    is_linked = any(each.link for each in said.stretches)
    for each in said.stretches:
        is_told = each.player == TARGET or each.who or each.option == "--attacker" or is_linked
        for word in (word for word in each.words if word.meaning == "knocked_out" and not is_told):
            raise Ambiguous(word.typed, [f"attacker {word.typed}", f"target {word.typed}"])


def _count_hits(attacker: Side, target: Side) -> list[str]:
    """Where no damage is given, the answer is in hits. Returns the note that says so."""
    moves = attacker.fighter.figures.moves
    if not attacker.move and all("shield" in move for move in attacker.fighter.moves()):
        # A block deals nothing, so in `shield, damage 3` the figures are the attack's.
        block = next((move for move in moves if move["shield"] == "block" and "damage" in move), {})
        moves.insert(0, {key: block.pop(key) for key in block.keys() - {"shield", "name"}})
    notes = []
    for side, other in ((attacker, target), (target, attacker)):
        for move in side.fighter.figures.moves:
            strikes = move.get("shield", "block") != "block" if side is target else "shield" not in move
            if strikes and not move.keys() & {"damage", "heal", "bleeding", "knock_out"}:
                if bonus := side.fighter.figures.card.get("damage_bonus"):
                    raise Refused(f'say what {bonus:+} adds to: "damage 3, {bonus:+}" or "speed {bonus:+}"')
                for key in ("health", "armor"):
                    other.fighter.figures.card.pop(key, None)
                if not (other.fighter.known and other.fighter.total("health")):
                    other.fighter.figures.state.pop("max_health", None)
                    move["damage"], notes = (
                        1,
                        ["No damage is given, so a hit counts as 1 and health is left aside"],
                    )
    return notes


def _share_the_move(attacker: Side, move: Data, attacks: int) -> None:
    """Characters that are given only a Speed each make one attack, all alike."""
    others = attacker.characters[1:]
    if attacks != len(attacker.characters) or any(
        each.figures.state or each.figures.moves for each in others
    ):
        raise Refused(
            'give each attacker only its Speed, as in "speed 3 and speed 4, 2 damage, at the leader"'
        )
    for each in others:
        each.figures.moves = [move]


def _chosen(side: Side, fitting: list[Data]) -> Data:
    typed = [move for move in side.fighter.figures.definition().get("moves", ()) if move in fitting]
    named = [move for move in side.fighter.moves() if move["name"] == side.move]
    moves = named or typed or fitting
    if len(moves) > 1:
        raise Refused(f"say which move {side.label} uses: {listed((move['name'] for move in moves), 'or')}")
    return moves[0]


def _of_interest(attacker: Side, target: Side, move: Data, attacks: int) -> Data:
    """What the odds are of: the win, else the kill where one is possible, else that every attack lands."""
    if target.is_leader:
        return {"winners": [ATTACKER]}
    bonus = attacker.fighter.total("damage_bonus") if move.get("damage") else 0
    bonus += move.get("after_moving", 0) if attacker.moved else 0
    most = attacks * max(0, move.get("damage", 0) + bonus - target.fighter.total("armor"))
    if 0 < target.fighter.total("health") <= most:
        return {"health": {TARGET: {target.label: 0}}}
    for effect, key in (("knock_out", "knocked_out"), ("bleeding", "bleeding")):
        if move.get(effect) and not most:
            return {key: {TARGET: [target.label]}}
    return {"damage": most}
