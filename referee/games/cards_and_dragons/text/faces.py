"""Words for the faces that are rolled."""

from itertools import zip_longest

from referee.core.text.english import AGAINST
from referee.core.text.reader import Reader
from referee.core.text.words import Data
from referee.games.cards_and_dragons import rules
from referee.games.cards_and_dragons.engine.position import Table
from referee.games.cards_and_dragons.schema.cards import read_roll
from referee.games.cards_and_dragons.text import monsters, vocabulary

Runs = dict[str, list[list[int]]]
"""Each run of faces that a player has typed for one fight or duel."""
Bout = tuple[list[int], list[int]]
"""The challenger's faces, then the opponent's."""


def take_faces(reader: Reader) -> list[int]:
    """`6`, `6 2`, `a 6 and a 2`. A number that belongs to the words after it is left."""
    faces: list[int] = []
    while True:
        end = reader.at
        if faces:
            reader.skip(",", "and", ", and", "&", "/")
        reader.skip("a", "an", ":")
        reader.skip("natural", "nat")
        face = vocabulary.count(reader)
        if face is None or (
            faces
            and (vocabulary.counts_something(reader) or reader.matches(vocabulary.HEALTH, vocabulary.SPOILS))
        ):
            reader.at = end
            return faces
        faces.append(face)


def take_roll(reader: Reader) -> list[int]:
    """The faces after a word such as `rolls`."""
    start = reader.at
    faces = take_faces(reader) if reader.skip(*vocabulary.ROLLED) else []
    if not faces:
        reader.at = start
    return faces


def take_sum(reader: Reader, faces: list[int], table: Table, player: str) -> list[int]:
    """The faces of `3+4+1`: one for each of the player's dice, and then the weapon's own modifier."""
    seated = table.position.players.get(player)
    rolls = [read_roll(each.card.roll or "d6") for each in (seated and seated.kit.weapons) or ()]
    while True:
        start, has_word = reader.at, reader.skip("plus")
        token, lacking = reader.token("number"), sum(roll.dice for roll in rolls) - len(faces)
        if not (token and (has_word or token.signed)) or reader.matches(vocabulary.SPOILS, monsters.FIGURES):
            reader.at = start
        elif lacking > 0 and token.value > 0:
            faces = [*faces, token.value]
            continue
        elif lacking or token.value != sum(roll.modifier for roll in rolls):
            reader.at = start
        return faces


def take_bouts(reader: Reader) -> list[Bout]:
    """`4 vs 3, 5 vs 2`, or `4-3, 5-2`. The first and last numbers show how many dice each side has."""
    start = reader.at
    reader.skip(*vocabulary.ROLLED)
    runs = [take_faces(reader)]
    while runs[-1]:
        token, end = reader.peek(), reader.at
        if token and token.signed and token.value < 0:
            reader.at += 1
            reader.skip(",")
            runs.append([-token.value, *take_faces(reader)])
        elif reader.skip(*AGAINST, "to") and (faces := take_faces(reader)):
            runs.append(faces)
        elif len(runs) > 1 and reader.skip("then", ", then", ";") and (faces := take_faces(reader)):
            runs[-1] += faces
        else:
            reader.at = end
            break
    if len(runs) < 2:
        reader.at = start
        return []
    ours, theirs = len(runs[0]), len(runs[-1])
    if any(len(run) != ours + theirs for run in runs[1:-1]):
        raise reader.refusal('give both sides\' faces in each bout, as in "4 vs 3, 5 vs 2"')
    faces = [face for run in runs for face in run]
    return [(bout[:ours], bout[ours:]) for bout in in_groups(faces, ours + theirs)]


def in_groups(faces: list[int], size: int) -> list[list[int]]:
    size = size or len(faces) or 1
    return [faces[at : at + size] for at in range(0, len(faces), size)]


def take_faces_got(reader: Reader) -> list[int]:
    """`got 6`, but not `got 2 treasures`."""
    start = reader.at
    faces = take_faces(reader) if reader.skip("gets", "got", "has") else []
    if not faces or reader.matches(vocabulary.SPOILS, monsters.FIGURES):
        reader.at = start
        return []
    return faces


def as_rolls(rolled: Runs) -> Data:
    return {name: [face for run in runs for face in run] for name, runs in rolled.items()}


def as_bouts(rolled: Runs, turn: Data, table: Table) -> list[Data]:
    """One run of faces, as in `ann rolls 4 5 2`, may hold several of a player's bouts."""
    players, sides = table.position.players, {}
    for name, runs in rolled.items():
        if rules.STAND_IN_NAME in (turn["duel"], name) and name != turn["player"]:
            dice = players[turn["player"]].rank
        else:
            dice = sum(read_roll(each.card.roll or "d6").dice for each in players[name].kit.weapons or ())
        sides[name] = [faces for run in runs for faces in in_groups(run, dice)]
    bouts = (zip(sides, bout, strict=True) for bout in zip_longest(*sides.values()))
    return [{name: faces for name, faces in bout if faces} for bout in bouts]
