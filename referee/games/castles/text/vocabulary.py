"""The words of Castles besides its figures, and the names of cards."""

from referee.core.errors import Missing
from referee.core.files.library import Library
from referee.core.text.english import card_names, check_name, take_name, title
from referee.core.text.reader import Reader, synonyms
from referee.games.castles.engine.pieces import CHAMPION, SUPPORT
from referee.games.castles.schema.cards import Card
from referee.games.castles.text.figures import FIGURES, SLASHES, read_figures

ROLES = synonyms(
    {
        "castle": "castle",
        "champion": "champion, champ, hero",
        "support": "support, unit, support unit",
        "equipment": "equipment, gear",
        "hand": "hand, holding, in hand",
    },
    slips=True,
)
VERBS = synonyms(
    {
        "invoke": "invoke, invoked, play, played, summon, summoned, put, use, place, field",
        "mystic": "cast",
        "equipment": "equip, equipped, attach",
        "move": "move, moved",
        "retreat": "retreat, retreated, step back, steps back, withdraw, pull back, fall back",
        "advance": "advance, promote, step up",
        "dismiss": "dismiss, dismisses, dismissed, sacrifice",
        "aim": "target, aim, will target, will hit, will attack, will go for",
        "hit": "hit, attack, strike, swing, go for, goes for, go through, goes through, kill",
        "draw": "draw, drew",
        "pass": "pass, passes, passed, done, nothing, does nothing, skip, is done, no plays",
        "decline": "decline, stop, none, no target",
        "fight": "fight, combat, battle, next, next turn, end turn, end the turn, end, both pass, resolve",
    }
)
ZONES = synonyms(
    {
        CHAMPION: "champion, champ, champion zone, front, front line, up, up front, forward",
        SUPPORT: "support, support zone, unit zone, back, unit, bench, behind, behind it, "
        "behind him, behind her, back row, back line",
    },
    slips=True,
)
FIRST = (
    *("goes first", "go first", "going first", "first", "attacks first", "starts", "is first", "is attacker"),
    *("is the attacker", "attacker", "wins the coin", "wins the toss", "wins the flip", "won the toss"),
    *("won the coin", "won the flip", "wins the coin toss", "wins the coin flip", "won the coin toss"),
    *("won the coin flip", "wins toss", "wins coin"),
)


def unknown_card(name: str, cards: Library[Card]) -> Missing:
    near = card_names(cards).near(name)
    message = f'unknown card "{name}"' + (f' (or did you mean "{near[0]}"?)' if near else "")
    example = {"kind": "unit", "cost": 4, "attack": 5, "defence": 2, "health": 6}
    return Missing(("cards", title(name)), message, "figures", example=example, near=near[:1])


def read_name(reader: Reader, *ends: str) -> str:
    """The words of a name that no library has, up to the next figure or word of the grammar."""
    start = reader.at

    def is_grammar() -> object:
        is_role = reader.at > start and reader.matches(ROLES)
        return reader.sees(*ends) or is_role or read_figures(reader)

    name = take_name(reader, is_grammar)
    if any(each.words == (name.lower(),) for each in FIGURES.names):
        raise reader.refusal(f'"{reader.typed(start)}" has no number of its own. {SLASHES}')
    check_name(reader, start, "Give its effect, as in: +3 attack")
    return name
