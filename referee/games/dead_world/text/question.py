"""What `calc` is asked, as a board: one character's attacks on one target, or a roll to gather."""

from referee.core.files.library import Library
from referee.core.names import fold, listed
from referee.core.text.english import AGAINST, heading
from referee.core.text.errors import Refused
from referee.core.text.reader import Reader, Token
from referee.core.text.sentences import HEALTH_OUT_OF, halves, plainly
from referee.core.text.words import Data, Question
from referee.games.dead_world.schema.cards import Card
from referee.games.dead_world.text import vocabulary as said
from referee.games.dead_world.text.other_rolls import other_question
from referee.games.dead_world.text.side import ATTACKER, TARGET, Side

_RESPELLINGS = (
    (r"\bd(\d)\b(?<!d6)", r"damage \1"),
    *HEALTH_OUT_OF,
    (r"\bis (an? \d)(?= good| enough| a hit)", r"rolled \1"),
    (r"\bdown to\b", "on"),
    (r"\b(?:taken|took) (\d+)(?: damage| dmg)?\b", r"wounds \1"),
    (r"\b((?:damage|dmg) \d+,? ?\+ ?\d+) (?=from)", r"\1 damage "),
)


def board(question: Question, cards: Library[Card]) -> Data:
    everything = " ".join([*question.plays, *question.attacker, *question.target, *question.reply])
    if found := other_question(everything):
        return found
    attacker, target = Side(ATTACKER, cards), Side(TARGET, cards)
    attacker.other, target.other = target, attacker
    for side, texts, option in (
        (attacker, question.attacker, "--attacker"),
        (target, question.target, "--target"),
    ):
        for text in texts:
            side.read(_reader(text, option))
    repeats = len(question.plays) if len(set(map(fold, question.plays))) == 1 else 1
    if question.plays:
        ours, theirs = _halves(", ".join(question.plays[::repeats]), question)
        attacker.read(ours, is_play=bool(question.attacker))
        target.read(theirs)
    if repeats > 1:
        attacker.attacks = repeats * (attacker.attacks or 1)
        attacker.rolls *= repeats
    for text in question.reply:
        reply = _reader(text, "--reply")
        if reply.tokens and all(each.kind == "number" or each.text in (",", "and") for each in reply.tokens):
            if target.shields() and not attacker.rolls:
                raise reply.refusal('say whose roll it is, as in "attacker rolls 3, defender rolls 5"')
            reply = _reader(f"rolls {text}", "--reply")
        target.read(reply, is_play=True)
    attacker.count_wounds()
    target.count_wounds()
    if not question.attacker and _may_be_reversed(attacker, target, everything):
        raise Refused('say who attacks whom, as in "speed 4 against speed 3 with a block"')
    return _attack(attacker, target)


def _may_be_reversed(attacker: Side, target: Side, text: str) -> bool:
    """Whether the second has only a Speed, and nothing shows that the first is the one to attack."""
    if not target.total("speed") or target.shields() or attacker.shields() != attacker.all_moves():
        return False
    is_aimed = any(token.text in AGAINST for token in Reader(text).tokens)
    return bool(attacker.shields()) or not (is_aimed or target.total("health") or target.declines)


def _reader(text: str, option: str = "") -> Reader:
    return Reader(plainly(text, *_RESPELLINGS), option)


def _halves(typed: str, question: Question) -> tuple[Reader, Reader]:
    """A sentence, cut where it turns from the attacker to the target."""
    reader = _reader(typed)
    text, line = reader.text, reader.tokens
    if not question.target and (sides := halves(reader, lambda rest: rest.matches(said.LEADER))):
        theirs = Reader(text, part=sides[1])
        return Reader(text, part=sides[0] + _take_damage(theirs)), theirs
    for reader.at in range(len(line)):
        if question.attacker and reader.matches(said.SHIELDS):  # `rolls 3, block rolls 6`
            return Reader(text, part=line[: reader.at]), Reader(text, "--reply", line[reader.at :])
    return Reader(text), Reader("")


def _take_damage(target: Reader) -> list[Token]:
    """Remove the `for 3` of `attacks Guard for 3`, which goes on about the attack."""
    taken: list[Token] = []
    while not (target.done or taken or target.matches(said.SHIELDS)):
        start = target.at
        if target.skip("for") and target.number() is not None:
            target.skip("damage", "dmg")
            taken, target.tokens[start : target.at] = target.tokens[start : target.at], []
        target.at = start + 1
    target.at = 0
    return taken


def _attack(attacker: Side, target: Side) -> Data:
    shields = [] if target.declines else target.shields()
    if not (shields or attacker.rolls):  # With no defence to roll for, a roll can only be the attacker's.
        attacker.rolls, target.rolls = target.rolls, []
    attacks = attacker.attacks or max(1, len(attacker.rolls))
    _refuse_what_plays_no_part(attacker, target, attacks)
    title = _count_hits(attacker, target)
    move = _chosen(attacker, [move for move in attacker.all_moves() if "shield" not in move])
    shields = shields and target.shields()  # As `_count_hits` has left them.
    shield = _chosen(target, shields) if shields else None

    actions: list[Data] = []
    for index in range(attacks):
        action: Data = {"attack": attacker.label, "move": move["name"]}
        action["target"] = "leader" if target.is_leader else target.label
        action |= {"roll": attacker.rolls[index]} if index < len(attacker.rolls) else {}
        if shield:
            rolled = {"roll": target.rolls[index]} if index < len(target.rolls) else {}
            action["defend"] = {"move": shield["name"]} | rolled
        actions.append(action)
    if attacker.moved:
        actions.insert(0, {"move": attacker.label, "to": "row"})
    number = attacker.number or target.number
    turn = {"player": ATTACKER} | ({"number": number} if number else {}) | {"action": actions}
    data = {"players": {ATTACKER: attacker.mat(), TARGET: target.mat()}, "turn": [turn]}
    rolled_all = len(attacker.rolls) == attacks and (not shield or len(target.rolls) == attacks)
    expect = {} if rolled_all else {"expect": _of_interest(attacker, target, move, attacks)}
    names = [side.name for side in (attacker, target) if side.name and not side.known]
    return heading(names, title) | data | expect


def _refuse_what_plays_no_part(attacker: Side, target: Side, attacks: int) -> None:
    for side in (attacker, target):
        if side.figures.doubt and attacks > 1:
            raise side.figures.doubt
    if idle := [move for move in target.figures.moves if "shield" not in move]:
        what = idle[0].get("name") or listed(idle[0])
        raise Refused(f'the target only defends, so its {what} plays no part. A counter is typed "counter 2"')
    if "damage_bonus" in target.figures.card and all(each["shield"] == "block" for each in target.shields()):
        raise Refused('what the target takes off each hit is typed "armor 1"')
    if target.is_leader and (
        target.name or target.figures.card or target.figures.moves or target.figures.state
    ):
        raise Refused("a Leader has no figures and no defence: one hit on it wins")
    if max(len(attacker.rolls), len(target.rolls)) > attacks:
        raise Refused("there are more rolls than attacks")
    if target.rolls and (target.declines or not target.shields()):
        raise Refused('the target rolls only to defend. Say how: "block" or "counter 2"')
    if attacker.declines or target.moved:
        raise Refused("only the attacker moves, and only the target defends")


def _count_hits(attacker: Side, target: Side) -> str:
    """Where no damage is given and none matters, the answer is in hits. Returns the title that says so."""
    if not attacker.move and all("shield" in move for move in attacker.all_moves()):
        # A block deals nothing, so in `shield, damage 3` the figures are the attack's.
        blocks = (move for move in attacker.figures.moves if move["shield"] == "block" and "damage" in move)
        block = next(blocks, {})
        attacker.figures.moves.insert(0, {key: block.pop(key) for key in block.keys() - {"shield", "name"}})
    title = ""
    for side, other in ((attacker, target), (target, attacker)):
        if other.total("health") or other.total("armor") or side.total("damage_bonus"):
            continue
        for move in side.figures.moves:
            strikes = move.get("shield", "block") != "block" if side is target else "shield" not in move
            if strikes and not move.keys() & {"damage", "heal", "bleeding", "knock_out"}:
                move["damage"], title = 1, "Where no damage is given, a hit counts as 1"
    return title


def _chosen(side: Side, fitting: list[Data]) -> Data:
    typed = [move for move in side.figures.definition().get("moves", ()) if move in fitting]
    named = [move for move in side.all_moves() if move["name"] == side.move]
    moves = named or typed or fitting
    if len(moves) > 1:
        raise Refused(f"say which move {side.label} uses: {listed((move['name'] for move in moves), 'or')}")
    return moves[0]


def _of_interest(attacker: Side, target: Side, move: Data, attacks: int) -> Data:
    """What the odds are of: the win, else the kill where one is possible, else that every attack lands."""
    if target.is_leader:
        return {"winners": [ATTACKER]}
    bonus = attacker.total("damage_bonus") if move.get("damage") else 0
    bonus += move.get("after_moving", 0) if attacker.moved else 0
    most = attacks * max(0, move.get("damage", 0) + bonus - target.total("armor"))
    if 0 < target.total("health") <= most:
        return {"health": {TARGET: {target.label: 0}}}
    for effect, key in (("knock_out", "knocked_out"), ("bleeding", "bleeding")):
        if move.get(effect) and not most:
            return {key: {TARGET: [target.label]}}
    return {"damage": most}
