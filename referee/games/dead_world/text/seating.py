"""`seat NAME: ...`: a player's mat, and the kind of game."""

from referee.core.files.library import Library
from referee.core.text.english import card_names
from referee.core.text.reader import Reader, synonyms
from referee.core.text.words import Data
from referee.games.dead_world.engine.position import PLOTS
from referee.games.dead_world.schema.cards import Card
from referee.games.dead_world.text import vocabulary as said
from referee.games.dead_world.text.figures import FILLERS, Figures

GAME_WORDS = synonyms(
    {
        "quick": "quick game, quick, quick mode",
        "full": "full game, full mode",
        "attacker": "attacker, attacking",
        "defender": "defender, defending",
        "side_decks": "side decks, side deck",
    }
)


def seat(name: str, text: str, cards: Library[Card], so_far: Data) -> Data:
    reader = Reader(text)
    board: Data = {}
    mat: Data = {"characters": [], "items": []}
    while reader.more():
        if word := reader.take(GAME_WORDS):
            board |= _game(word, name)
        elif reader.skip("no energy", "empty pool"):
            mat["energy"] = 0
        elif not _starts_another(reader, cards) and (amount := said.energy(reader)) is not None:
            mat["energy"] = said.add_energy(mat.get("energy"), amount)
        elif reader.skip("hand"):
            reader.skip("of", ":")
            if (size := reader.number()) is None:
                raise reader.refusal('give the number of cards in hand, as in "hand 5"')
            mat |= {"hand": [], "unseen": size}
        elif not reader.skip(*FILLERS, "pool", "as", "empty", "nothing"):
            _place(reader, cards, mat, board)
    if (so_far | board).get("mode") == "full" or "attacker" in so_far | board:
        taken = {
            each.get("spot") for each in mat["characters"] + mat.get("animals", []) if isinstance(each, dict)
        }
        mat |= {spot: {} for spot in PLOTS if spot not in mat.keys() | taken}
    return board | {"players": {name: mat}}


def _game(word: str, player: str) -> Data:
    if word == "attacker":
        return {"attacker": player}
    if word == "side_decks":
        return {"side_decks": True}
    return {"mode": "quick" if word == "quick" else "full"}


def _place(reader: Reader, cards: Library[Card], mat: Data, board: Data) -> None:
    start = reader.at
    figures = Figures(reader, cards)
    key, copies = reader.counted(card_names(cards)) or (None, 1)
    if key is None and (token := reader.token("number") or reader.token("times")):
        copies = reader.count(token.value, start)
    name = key or _new_name(reader, figures)
    if copies > 1:
        reader.check_not_bonus(start)
    name = name.removesuffix("s") if copies > 1 and not key else name
    kinds = cards[key].kinds if key else ["character"]
    stock = []
    while reader.more() and not reader.matches(GAME_WORDS):
        before = reader.at
        if "character" not in kinds and (found := reader.counted(card_names(cards))):
            if cards[found[0]].type not in ("fish", "wood") and not reader.skip("loot", "as loot"):
                reader.at = before
                break
            stock.append(found)
        elif _starts_another(reader, cards) or not (figures.read() or reader.skip(*FILLERS)):
            break
    typed = figures.definition()
    if key is None and not typed.keys() & {"health", "speed", "moves", "defensive"}:
        raise said.unknown_card(name)
    if key and not typed.keys() <= {"health", "tank"}:
        raise reader.refusal(f"{key} has its figures already. `card {key}: ...` changes them")
    entry: Data = ({"card": key} if key else {"name": name}) | typed | figures.state
    if not key and "health" in entry:  # At a seat it is the printed one, which healing cannot pass.
        entry.setdefault("max_health", entry["health"])
    entry |= {"copies": copies} if copies > 1 else {}

    if "conditions" in kinds and len(kinds) == 1:
        board["conditions"] = entry
    elif "spot" not in entry and (
        typed.get("defensive") or (key and cards[key].defensive and "item" in kinds)
    ):
        mat["items"].append(entry)
    elif typed.get("kind") == "animal" or kinds == ["animal"]:
        mat.setdefault("animals", []).append(entry)
    elif "character" in kinds:
        mat["characters"].append(key if entry.keys() == {"card"} else entry)
    elif kinds == ["defending-location"] or "spot" in entry:
        for card, count in stock:
            pile = "stock" if cards[card].type in ("fish", "wood") else "loot"
            entry.setdefault(pile, []).append(f"{count}x {card}")
        mat[entry.pop("spot", "setting")] = entry
    else:
        where = f'"{name} in the north"' if {"location", "structure"} & {*kinds} else f'"Ranger with {name}"'
        raise reader.refusal(f'say where "{reader.typed(start)}" is, as in {where}')


def _new_name(reader: Reader, figures: Figures) -> str:
    if name := figures.name():
        return name
    raise reader.unknown(
        "word", advice="Name each character before its figures, as in: Ranger health 5 speed 4"
    )


def _starts_another(reader: Reader, cards: Library[Card]) -> bool:
    """A known character or Location, or a new name with a character's figure after it."""
    start = reader.at
    found = reader.counted(card_names(cards))
    if found:
        card = cards[found[0]]
        is_new = "character" in card.kinds or card.defensive or not {"item", "resource"} & {*card.kinds}
    else:
        is_new = bool(Figures(reader, cards).name())
        reader.skip("(", ":", "with")
        reader.number()
        is_new = is_new and reader.sees("health", "hp", "speed", "spd")
    reader.at = start
    return is_new
