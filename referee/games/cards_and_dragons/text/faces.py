"""Words for the faces that are rolled."""

from referee.core.text.english import AGAINST
from referee.core.text.reader import Reader
from referee.games.cards_and_dragons.text import terms

Bout = tuple[list[int], list[int]]
"""The challenger's faces, then the opponent's."""


def take_faces(reader: Reader) -> list[int]:
    """`6`, `6 2`, `a 6 and a 2`. A number that belongs to the words after it is left."""
    faces: list[int] = []
    while True:
        end = reader.at
        if faces:
            reader.skip(",", "and", "&", "/")
        reader.skip("a", "an", ":")
        reader.skip("natural", "nat")
        face = terms.count(reader)
        if face is None or (
            faces and (terms.counts_something(reader) or reader.matches(terms.HEALTH, terms.SPOILS))
        ):
            reader.at = end
            return faces
        faces.append(face)


def take_roll(reader: Reader) -> list[int]:
    """The faces after a word such as `rolls`."""
    start = reader.at
    faces = take_faces(reader) if reader.skip(*terms.ROLLED) else []
    if not faces:
        reader.at = start
    return faces


def take_bouts(reader: Reader) -> list[Bout]:
    """`4 vs 3, 5 vs 2`, or `4-3, 5-2`. The first and last numbers show how many dice each side has."""
    start = reader.at
    reader.skip(*terms.ROLLED)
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
