"""The best plans, replayed as `resolve` would play them."""

from itertools import chain
from math import inf

from referee.core.analysis.best import CUT_SHORT, Best, Choice, Request
from referee.core.boards import board as loaded
from referee.core.boards.saving import board_toml
from referee.core.engine.search import CutShort
from referee.core.errors import Missing
from referee.core.names import plural
from referee.games.karacterz.engine.moves import Chosen
from referee.games.karacterz.script.writing import turn_data
from referee.games.karacterz.text.moves import typed_lines
from referee.games.karacterz.tools.against import Against
from referee.games.karacterz.tools.lines import lead_of, spent_by, turn_text, with_payers
from referee.games.karacterz.tools.opening import Opening
from referee.games.karacterz.tools.whole_round.plans import Planner
from referee.games.karacterz.tools.whole_round.stances import Stances
from referee.games.karacterz.tools.whole_round.steps import Steps
from referee.games.karacterz.tools.whole_round.turns import Turns

SECONDS = 2.5
_PLANS = 8

Plan = list[list[Chosen]]


def whole_round(given: loaded.Board, request: Request) -> Best:
    opening, player = Opening(given, request), request.player
    if opening.obstacle:
        return Best(player, opening.obstacle, [], 0, loaded.resolve(given), [])
    if not opening.is_counted:
        key = ("players", player, "hand")
        if opening.before.position.players[player].hand.counted:  # It was lost in a draw.
            key = ("players", player, "deck")
        raise Missing(key, f"to plan the round, {player}'s cards must be known", example=["...", "..."])
    budget, engine = request.budget(SECONDS), Against(player, opening.others)
    planner = Planner(Turns(Steps(engine, Stances(opening.table, player), budget)), budget)
    found = (_choice(opening, turns) for turns in _best_plans(opening, planner, request.top))
    # Ways to begin that do nothing can come to the same moves.
    choices = list({choice.paste: choice for choice in found}.values())
    notes = [
        *opening.notes,
        "The others are taken to do nothing, and the plan ends with the last card in hand.",
        *engine.notes(opening.table.position.players[player]),
    ]
    notes += [CUT_SHORT] if planner.cut_short else []
    if choices:
        which = "best plan so far" if planner.cut_short else "best plan"
        turns = plural(len(choices[0].turns), "turn")
        summary = f"{player}'s {which} deals {choices[0].damage} in {turns}: {choices[0].text}."
        given = opening.board_with([dict(turn) for turn in choices[0].turns])
    else:
        summary = f"No plan was found for {player}{' in the time' if planner.cut_short else ''}."
    return Best(player, summary, choices, budget.searched, loaded.resolve(given), notes, planner.cut_short)


def _best_plans(opening: Opening, planner: Planner, top: int | None) -> list[Plan]:
    """The best plan for each way to begin."""
    turns, stances = planner.turns, planner.turns.steps.stances
    firsts = [stances.first(start.table) for start in opening.starts]
    try:
        fighters = [turns.footing(first.stance).fighter(first.gains) for first in firsts]
    except CutShort:
        planner.cut_short = True
        return []
    planner.search(fighters)
    planner.budget.allow(inf)
    plans = [(plan, index) for index, fighter in enumerate(fighters) for plan in planner.plans(fighter)]
    found = []
    for plan, index in sorted(plans, key=lambda each: -sum(turn.worth for turn in each[0]))[:_PLANS][:top]:
        moves = [list(each) for each in turns.moves(firsts[index].stance, firsts[index].gains, plan)]
        if stances.any_idle_card_pays:
            named = iter(with_payers([*chain(*moves)], opening.table.position.players[opening.player]))
            moves = [[next(named) for _ in turn] for turn in moves]
        moves[0][:0] = opening.starts[index].moves
        found.append(moves)
    return found


def _choice(opening: Opening, moves: Plan) -> Choice:
    player = opening.player
    turns = [opening.turn_with(moves[0]), *map(turn_data, moves[1:])]
    before, texts, spends, dealt, lead = opening.table.position.players[player], [], [], [], 0
    for own_moves, table in zip(moves, opening.replayed(turns), strict=True):
        after = table.position.copy().players[player]
        texts.append(turn_text(own_moves, after, with_targets=len(opening.others) > 1))
        spends += spent_by(own_moves, before, after)
        dealt.append(after.turn.dealt)
        before, lead = after, lead_of(table.position, player)
    return Choice(
        text="; ".join(f"{text} ({amount})" for text, amount in zip(texts, dealt, strict=True)),
        result=f"{sum(dealt)} damage",
        damage=sum(dealt),
        spends=spends,
        play=turns[0].get("play", {}).get(player, []),
        paste=board_toml({"turn": turns}).strip(),
        facts={"dealt": dealt},
        lead=lead,
        turns=turns,
        typed=[line for turn in moves for line in typed_lines(turn)],
    )
