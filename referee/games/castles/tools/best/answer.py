"""The lines found, in words and as a board writes them."""

from referee.core.analysis.best import CUT_SHORT, Best, Choice, Request
from referee.core.boards import board as boards
from referee.core.names import inline_toml, listed, plural, toml_key
from referee.games.castles.engine.moves import Invoke
from referee.games.castles.text.moves import as_action, play_in_words, target_in_words
from referee.games.castles.tools.best.lines import Line, Search
from referee.games.castles.tools.best.turn import OpenTurn

_SECONDS = 1.5
"""With the start of the program and the verdict on the best line, an answer comes within two seconds."""


def best(board: boards.Board, request: Request) -> Best:
    turn, player = OpenTurn(board, request), request.player
    search = Search(turn, request.budget(_SECONDS), request.top)
    lines = search.lines()
    invoking = "Invoking is searched, with the known cards." if turn.invokes else "Invoking is as written."
    notes = [f"Ranked by the win, then the lead in castle health, then units slain. {invoking}"]
    notes += [CUT_SHORT] if search.cut_short else []
    verdict = boards.resolve(turn.board_with(*(lines[0][:2] if lines else ((), ()))))
    searched = max(1, search.budget.searched)
    if not lines:
        notes = [*notes[1:], "No legal line was found."]
        return Best(player, verdict.summary, [], searched, verdict, notes, search.cut_short)
    choices = [_choice(turn, line) for line in lines]
    summary = (
        f"Best for {player}{' so far' if search.cut_short else ''}: {choices[0].text} ({choices[0].result})."
    )
    if len(lines) == 1 and not (lines[0].targets or lines[0].plays):
        summary = f"{player} has no target to choose. {verdict.summary}"
    notes += [f"Lines are left out where {lack}." for lack in list(search.lacking)[:3]]
    if search.has_assumed:
        key = toml_key("targets", turn.enemy)
        notes.append(f"{turn.enemy} is taken to hit the castle. Give {key} for another reply.")
    if turn.has_ruled_out:
        notes.append("Where a line rules out a later play or adjustment of the turn, that is left out.")
    if turn.invokes and not turn.last.play.get(turn.enemy):
        notes.append(f"{turn.enemy} is taken to invoke nothing.")
    return Best(player, summary, choices, searched, verdict, notes, search.cut_short)


def _choice(turn: OpenTurn, line: Line) -> Choice:
    player, targets, winners = turn.player, list(line.targets), line.outcome.get("winners", [])
    gains = [f"{line.damage} to the castle"]
    if line.slain:
        gains.append(f"{plural(len(line.slain), 'support')} slain")
    if line.wounds:
        gains.append(f"{line.wounds} to a support")
    end = {1: "wins, with ", 0: "draws, with ", -1: "loses, with "}[line.won] if winners else ""
    text = ", then ".join(map(target_in_words, targets))
    paste = f"{toml_key('targets', player)} = {inline_toml(targets)}"
    facts = {"targets": targets, "slain": line.slain, "castle": line.outcome.get("castle", {})}
    if turn.invokes:
        written = [action.written() for action in turn.last.play.get(player, ())]
        facts["invoking"] = [*written, *map(as_action, line.plays)]
        text = ", ".join(filter(None, [*map(play_in_words, line.plays), text and f"hit {text}"])) or "pass"
        paste = f"{toml_key('play', player)} = {inline_toml(facts['invoking'])}\n{paste}"
        paste += "" if turn.last.combat else "\ncombat = true"
    old, new = turn.last.written(), turn.with_line(line.plays, line.targets).written()
    for key, name in (
        ("play", turn.enemy),
        ("targets", turn.enemy),
        *(("adjust", n) for n in turn.last.adjust),
    ):
        if (left := new.get(key, {}).get(name)) != old.get(key, {}).get(name):
            paste += f"\n{toml_key(key, name)} = {inline_toml(left)}"
    if turn.is_new:
        paste = f"[[turn]]\n{paste}"
    typed = [*map(play_in_words, line.plays), *(f"hit {target_in_words(name)}" for name in targets)]
    return Choice(
        text=text or "no choice arises",
        result=end + listed(gains),
        damage=line.damage,
        spends=[move.card.label for move in line.plays if isinstance(move, Invoke)],
        play=targets,
        paste=paste,
        facts=facts | {"winners": winners},
        lead=line.lead,
        turns=[{key: value for key, value in new.items() if value}],
        typed=[f"{player} {', '.join(typed) or 'passes'}{'' if targets else '; fight'}"],
    )
