"""`calc`'s question as a board with one attack."""

from referee.core.text.english import heading
from referee.core.text.errors import Refused
from referee.core.text.words import ATTACKER, TARGET, Data, Question
from referee.games.fusion_world.schema.naming import Cards
from referee.games.fusion_world.text.actions import Action
from referee.games.fusion_world.text.figures import Figures
from referee.games.fusion_world.text.known import Side
from referee.games.fusion_world.text.mentions import Mention
from referee.games.fusion_world.text.question.reading import Asked
from referee.games.fusion_world.text.question.shortening import EXAMPLE
from referee.games.fusion_world.text.restated import SUPER_COMBO
from referee.games.fusion_world.text.sides import as_printed, in_play, is_leader
from referee.games.fusion_world.text.writing import Writer


def board(question: Question, cards: Cards) -> Data:
    asked = Asked(question, cards)
    if any(action.verb == "block" for action in asked.actions):
        asked.fighters.setdefault(TARGET, Mention("leader", figures=Figures(kinds=["leader"])))
    for player in (ATTACKER, TARGET):
        if player not in asked.fighters:
            raise Refused(f"name the {player.lower()}, by its number, name or power. {EXAMPLE}")
    sides = {name: Side(name, is_open=True) for name in asked.sides}
    for action in asked.actions:  # A side that is given by figures has the color of the cards that it uses.
        colors = {entry.card.color for entry in (action.card and action.card.fits) or ()}
        if len(colors) == 1 and asked.by_figures(asked.fighters[action.player]).fits is None:
            sides[action.player].color = sides[action.player].color or colors.pop()
    players: Data = {}
    attack: Data = {}
    for name, key in ((ATTACKER, "attack"), (TARGET, "target")):
        players[name], attack[key] = _player(asked, sides[name])
    writer, defined = Writer(sides[ATTACKER], sides[TARGET], asked.cards), {}
    writer.attack = attack
    for action in asked.actions:
        side = sides[action.player]
        action.card = action.card and asked.by_figures(action.card)
        if action.verb == "awaken" and side.leader is None:
            raise Refused('give the Leader\'s number, or its power once it has awakened: "awakens to 20k"')
        if action.verb == "choose":
            writer.add_picks(attack, action)
        elif action.verb == "block":
            _add_blocker(action, sides[TARGET], players[TARGET], writer)
        elif (
            action.verb == "combo"
            and not (action.card and action.card.fits)
            and not action.picks
            and not action.origin
        ):
            name, card = _combo_card(action)
            defined[name] = card
            step = "offense" if action.player == ATTACKER else "defense"
            attack.setdefault(step, []).extend([{"combo": name}] * action.count)
        else:
            _put_in_play(action, side, players[action.player], writer)
            writer.add_to_battle(action)
    turn = {"player": ATTACKER} | ({"number": asked.turn} if asked.turn else {}) | {"action": [attack]}
    data = {"players": players, "turn": [turn]} | ({"cards": defined} if defined else {})
    return heading(asked.names, asked.passed_over, *asked.notes) | data


def _player(asked: Asked, side: Side) -> tuple[Data, str]:
    """A player's table, and the word for their card in the battle."""
    typed, card = asked.sides[side.name], asked.by_figures(asked.fighters[side.name])
    if card.count > 1:
        raise card.refusal(f'"{card.typed}": a battle has one card on each side')
    figures = card.figures
    card.fits = card.fits and ([each for each in card.fits if each.card.kind != "extra"] or card.fits)
    is_unit = (
        figures.kinds or card.rested is not None or "cost" in figures.spans or "blocker" in figures.keywords
    )
    is_no_leader = is_unit or typed.leader or asked.asks_ko
    if is_leader(card) or (card.fits is None and side.name == TARGET and not is_no_leader):
        typed.set_leader(card)
        return typed.written(side), "leader"
    if typed.leader is None and card.fits and as_printed(card).card().card.kind == "leader":
        typed.set_leader(card)
        return typed.written(side), "leader"
    if side.name == TARGET and card.rested is None:
        card.rested = True
    typed.cards.insert(0, ("battle", card))
    player = typed.written(side)
    return player, _word(player["battle"][0])


def _word(copy: Data | str) -> str:
    return copy if isinstance(copy, str) else str(copy.get("card") or copy["name"])


def _combo_card(action: Action) -> tuple[str, Data]:
    if action.card is None:
        return f"a {action.amount} combo", {"combo": action.amount}
    if action.card.figures != Figures(keywords=["super-combo"]):
        raise action.card.refusal(f'"{action.card.typed}": name the combo\'s card, or its combo power')
    return "a Super Combo", {"combo": SUPER_COMBO, "keywords": ["super-combo"]}


def _add_blocker(action: Action, side: Side, player: Data, writer: Writer) -> None:
    card, attack = action.card, writer.attack
    assert card and attack
    if card.fits is None and "blocker" not in card.figures.keywords:
        card.figures.keywords.append("blocker")
    elif card.fits and len(card.fits) > 1:
        card.fits = [entry for entry in card.fits if "blocker" in entry.card.keywords] or card.fits
    listed = card.one_of(side.battle) if card.fits else None
    if listed and listed.key != attack["target"]:
        word = listed.key
    else:
        copy, entry = in_play(card, side, "battle", len(player.get("battle", ())))
        player.setdefault("battle", []).append(copy)
        side.battle += [entry] if entry else []
        word = _word(copy)
    attack.setdefault("blocker", []).extend([word] * action.count)
    writer.add_picks(attack, action)


def _put_in_play(action: Action, side: Side, player: Data, writer: Writer) -> None:
    """A card that acts from the Battle Area is there, though the side does not list it."""
    fits = action.card.fits if action.card else None
    if fits and not action.verb and all("field" in each.card.keywords for each in fits):
        action.verb = "use"
    if action.card and action.card.fits and (action.origin == "battle" or action.verb == "use"):
        entry = writer.used(action)
        if (
            entry
            and (entry.card.kind == "battle" or "field" in entry.card.keywords)
            and (entry not in side.battle or _only_fights(action, entry.key, side, writer))
        ):
            player.setdefault("battle", []).extend([entry.key] * action.count)
            side.battle += [entry] * action.count


def _only_fights(action: Action, key: str, side: Side, writer: Writer) -> bool:
    fighter = (writer.attack or {})["attack" if side.name == ATTACKER else "target"]
    return action.verb != "use" and key == fighter and sum(each.key == key for each in side.battle) == 1
