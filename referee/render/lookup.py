"""Cards, rules and rulings that were looked up, as text."""

from referee.core.analysis.lookup import FoundCard, FoundRule
from referee.core.names import plural
from referee.core.rules import Rule, Ruling
from referee.render.page import Page, cells, padded, safe

_NAME_COLUMN = 28
_LAST_COLUMN = 16
_MOST_IN_FULL = 10


def found_page(cards: list[FoundCard], width: int, query: str) -> Page:
    is_short = query and len(cards) <= _MOST_IN_FULL
    return (cards_page if is_short else card_list_page)(cards, width)


def cards_page(cards: list[FoundCard], width: int) -> Page:
    """Each card in full."""
    page = Page(width)
    for game, key, card, file in cards:
        page.blank()
        page.row([], safe(_named(key, card.name)), "bold", margin=game.name)
        for line in game.describe(card):
            page.write(line, indent=2, hang=2)
        remarks = {"Also called": ", ".join(card.aliases), "Note": card.note, "Source": card.source}
        for label, text in (remarks | {"Defined in": file}).items():
            if text:
                page.write(f"{label}: {text}", "dim", indent=2, hang=2)
    return page


def card_list_page(cards: list[FoundCard], width: int) -> Page:
    """A line for each card."""
    page = Page(width)
    for game in dict.fromkeys(each.game for each in cards):
        group = [each for each in cards if each.game is game]
        page.blank()
        page.row([], game.name, "bold", margin=plural(len(group), "card"))
        (_write_table if game.card_row(group[0].card) else _write_list)(page, group)
    page.blank()
    if cards:
        page.write("`referee cards NAME` shows a card in full.", "dim")
    else:
        page.write("No cards ship for this game. Give a library of your own with --cards.")
    return page


def _write_list(page: Page, cards: list[FoundCard]) -> None:
    rows = [(safe(_named(each.key, each.card.name)), each.description[:1]) for each in cards]
    column = min(max(cells(name) for name, _ in rows), _NAME_COLUMN)
    for name, figures in rows:
        if cells(name) > column:
            page.row([("  ", "")], name, "cyan")
            name = ""
        page.row([(f"  {padded(name, column)}  ", "cyan")], safe("".join(figures)))


def _write_table(page: Page, cards: list[FoundCard]) -> None:
    """A name that is too long for its column is cut short: its number finds the card."""
    figures = [each.game.card_row(each.card) for each in cards]
    headings = [heading for heading in figures[0] if any(row[heading] for row in figures)]
    rows = [headings, *([safe(row[heading]) for heading in headings] for row in figures)]
    widths = [max(map(cells, column)) for column in zip(*rows, strict=True)]
    names = ["", *(safe(_named(each.key, each.card.name)) for each in cards)]
    spare = page.width - sum(widths[:-1]) - 2 * len(widths) - 2 - min(widths[-1], _LAST_COLUMN)
    if spare < _LAST_COLUMN:
        _write_list(page, cards)
        return
    room = min(max(map(cells, names)), spare)
    for name, row in zip(names, rows, strict=True):
        shown = name if cells(name) <= room else f"{name[: room - 1]}…"
        lead = "".join(padded(text, width + 2) for text, width in zip(row[:-1], widths, strict=False))
        style = "" if name else "dim"
        page.row([(f"  {padded(shown, room)}  ", "cyan"), (lead, style)], row[-1], style)


def _named(key: str, name: str) -> str:
    return f"{key} {name}" if name not in ("", key) else key


def rules_page(found: list[FoundRule], width: int) -> Page:
    page = Page(width)
    for game in dict.fromkeys(each.game for each in found):
        page.blank()
        page.write(game.name, "bold")
        for rule in (each.rule for each in found if each.game is game):
            if isinstance(rule, Rule):
                page.row([("  ", "")], rule.id, "cyan", margin=rule.section)
                page.write(rule.statement, indent=4)
            else:
                _write_ruling(page, rule)
    while page.lines and not page.lines[-1]:
        page.lines.pop()
    return page


def _write_ruling(page: Page, ruling: Ruling) -> None:
    page.blank()
    page.row([("  ", "")], ruling.id, "yellow", margin="ruling")
    page.write(ruling.question, indent=4)
    for reading, meaning in ruling.readings.items():
        default = " (default)" if reading == ruling.default else ""
        page.write(f'"{reading}"{default}: {meaning}', indent=6, hang=2)
    page.write(f"Why the default: {ruling.reason}", "dim", indent=4, hang=2)
    page.blank()
