"""Drawing from a monster deck: curses and traps, fights, bosses and penalties."""

from referee.core.engine.ledger import FoulPlay, Step
from referee.core.engine.spread import Spread
from referee.core.errors import BoardError, Key
from referee.core.names import find, listed, plural, toml_key
from referee.core.rules import Rule
from referee.games.cards_and_dragons import rules
from referee.games.cards_and_dragons.damage import Arms, arms_of, example_faces, strike
from referee.games.cards_and_dragons.kit import DRAWN, Held, take_up
from referee.games.cards_and_dragons.schema.board import Plain
from referee.games.cards_and_dragons.schema.cards import a
from referee.games.cards_and_dragons.state import Fight, Fork, Play

DECKS = {1: "easy", 2: "medium", 3: "hard"}
EPIC_RANK = 3


def challenge_monster(play: Play) -> Fork | None:
    if not play.turn.fight:
        if play.turn.fight is not None:
            play.failure = f"{play.player} fought no monster"
        return None
    return _draw(play, play.turn.fight, "fight", "rolls", DECKS[play.rank])


def challenge_epic(play: Play) -> Fork | None:
    if not play.turn.epic:
        return None
    name = play.player
    if play.rank != EPIC_RANK:
        raise FoulPlay(rules.EPIC, name, f"{name} is at rank {play.rank}, and Epic monsters are for rank 3.")
    if not play.kills:
        if name in play.beaten and play.readings[rules.EPIC_TIMING] == "banked":
            play.failure, play.by_chance = "", False
        elif play.by_chance:
            return None
        elif play.failure or name in play.beaten:
            why = play.failure or "the Hard kill was in an earlier turn"
            raise FoulPlay(rules.EPIC, name, f"{name} cannot fight an Epic monster: {why}.")
        else:
            play.ledger.unchecked(rules.EPIC, *play.at, "fight")
    return _draw(play, play.turn.epic, "epic", "epic_rolls", "epic")


def title(held: Held) -> str:
    card = held.card
    if card.name or held.kind != "monster":
        return card.name or f"the {held.kind}"
    element = f"{card.element.capitalize()} " if card.element else ""
    return f"the {element}{'Epic ' if is_epic(held) else ''}{'boss' if card.boss else 'monster'}"


def is_epic(held: Held) -> bool:
    return held.at[2] == "epic"


def key_of(play: Play, held: Held) -> Key:
    """Where the board has a drawn card. A lone one is written with no list around it."""
    return held.at if len((play.turn.epic if is_epic(held) else play.turn.fight) or ()) > 1 else held.at[:-1]


def _draw(play: Play, entries: list[Plain], key: str, rolls: str, deck: str) -> Fork | None:
    name = play.player
    drawn = take_up(entries, DRAWN, (*play.at, key), play.cards)
    play.penalized = play.penalized or frozenset()
    for held in drawn:
        if held.card.deck is None:
            play.ledger.unchecked(rules.MONSTER_DECK, *key_of(play, held), "deck")
        elif held.card.deck != deck:
            drew = f"{title(held)} is {held.card.deck.capitalize()}"
            raise FoulPlay(
                rules.MONSTER_DECK, name, f"{name} draws {a(deck.capitalize())} card here, and {drew}."
            )
    for count, held in enumerate(drawn, 1):
        if held.kind != "monster" and _wards_off(play, held, redrawn=count < len(drawn)):
            continue
        if count < len(drawn):
            raise FoulPlay(rules.ONE_DRAW, name, f"{name} cannot draw again after {title(held)}.")
        if held.kind == "monster":
            return _fight(play, held, rolls)
    if getattr(play.turn, rolls):
        if not play.failure:
            raise BoardError(
                (*play.at, key), f"{name} draws again. Add the monster rolled against to this list"
            )
        raise FoulPlay(rules.ONE_DRAW, name, f"{name} has nothing to roll against: {play.failure}.")
    return None


def _wards_off(play: Play, held: Held, redrawn: bool) -> bool:
    """Resolve a curse or trap. True if it is discarded, and the player draws again."""
    name, kit = play.player, play.kits[play.player]
    step = play.ledger.step("draw", name, f"draws {title(held)}", rules.CURSE)
    ward = _protection(play, step, name, held)
    if ward or (redrawn and None in (kit.armor, kit.backpack)):
        protector = ward.name if ward else "some card that the board leaves out"
        step.note(f"{protector} protects {name}, who discards it and draws again")
        play.story += (f"{name} is protected from {title(held)}.",)
        return True
    play.failure = f"{title(held)} ended the draw"
    play.fight = Fight(0, None, False)
    play.story += (f"{name} is struck by {title(held)}.",)
    others = [each for each in _victims(play, held) if each != name]
    _penalize(play, step, held, [name, *_unprotected(play, step, others, held)], rules.CURSE)
    return False


def _fight(play: Play, monster: Held, rolls: str) -> Fork | None:
    card, name = monster.card, play.player
    play.drawn += (monster,)
    given: dict[str, list[int]] = getattr(play.turn, rolls)
    step = play.ledger.step(
        "fight", name, f"fights {title(monster)}", rules.BOSS if card.boss else rules.KILL
    )
    fighters = play.playing() if card.boss else [name]
    if slayer := _instant_kill(play, step, monster, fighters):
        step.note(f"{slayer.name} kills {_elements(slayer)} monsters outright")
        if given:
            step.note("no roll is needed, so the one given is not counted")
        _win(play, monster, Fight(0, card.health, True))
        play.story += (f"{name}'s {slayer.name} kills {title(monster)} outright.",)
        return None
    if card.health is None:
        raise BoardError(key_of(play, monster), "add the number printed on this monster:\nhealth = NUMBER")
    health = card.health * len(fighters)
    if card.boss:
        step.note(f"health {card.health} × {plural(len(fighters), 'player')} = {health}")
        if len(play.ranks) == 1:
            play.ledger.unchecked(rules.BOSS, "players")
    unrolled: list[Spread] = []
    waiting: list[Arms] = []
    for fighter in fighters:
        arms, row = arms_of(play, fighter), fighter if card.boss else ""
        if spreads := strike(step, arms, given.get(fighter), (*play.at, rolls, fighter), play.sums, row):
            unrolled += spreads
            waiting.append(arms)
        _add_bonuses(play, step, fighter, row)
    for other in given:
        if other not in fighters:
            step.skip(f"{other}'s roll", "has finished" if card.boss else "only a boss is fought together")

    def kills(damage: int) -> bool:
        return damage >= health

    if not unrolled:
        _end_fight(play, step, monster, Fight(step.total, health, kills(step.total)))
        return None

    def weights() -> dict[Fight, int]:
        sides = play.sums.added(unrolled).plus(step.total).split(kills)
        return {Fight(damage, health, killed): damage.out_of for killed, damage in sides.items()}

    def missing() -> tuple[Key, str]:
        lines = "\n".join(f"{toml_key(rolls, arms.name)} = {example_faces(arms)}" for arms in waiting)
        who = listed(arms.name for arms in waiting)
        return (*play.at, rolls), f"the roll of {who} is missing. Add the natural face of each die:\n{lines}"

    return Fork(weights, lambda branch, fight: _end_fight(branch, step, monster, fight), missing)


def _instant_kill(play: Play, step: Step, monster: Held, fighters: list[str]) -> Held | None:
    """The card that kills the monster outright. Each other card with such a power is noted."""
    for fighter in fighters:
        for held, why in play.kits[fighter].powers():
            if not held.card.kills:
                continue
            if monster.card.element not in held.card.kills:
                why = f"only against {_elements(held)}"
            elif monster.card.boss:
                why = "never against a boss"
            elif not why:
                return held
            step.skip(f"{held.name}'s instant kill", why, rule=rules.INSTANT_KILL)
    return None


def _elements(held: Held) -> str:
    return listed(map(str.capitalize, held.card.kills))


def _add_bonuses(play: Play, step: Step, fighter: str, row: str) -> None:
    for held, why in play.kits[fighter].powers():
        if held.card.plus and why:
            step.skip(held.name, why, held.card.plus, rules.ARMOR if held.kind == "armor" else rules.JAR)
        elif held.card.plus:
            step.add(row or held.kind.capitalize(), held.card.plus, held.name)


def _end_fight(play: Play, step: Step, monster: Held, fight: Fight) -> None:
    name, damage, health = play.player, fight.damage, fight.health
    if fight.killed:
        _win(play, monster, fight)
    else:
        play.fight, play.failure = fight, f"{title(monster)} was not killed"
        play.by_chance = isinstance(damage, Spread)
    if isinstance(damage, int):
        step.note(f"{damage} ≥ {health}: killed" if fight.killed else f"{damage} < {health}: not killed")
        who = "The players deal" if monster.card.boss else f"{name} deals"
        result = "a kill" if fight.killed else "no kill"
        play.story += (f"{who} {damage} to {title(monster)}, against {health}: {result}.",)
    if not fight.killed:
        _penalize(
            play, step, monster, _unprotected(play, step, _victims(play, monster), monster), rules.PENALTY
        )


def _win(play: Play, monster: Held, fight: Fight) -> None:
    play.fight = fight
    play.kills += (monster,)
    if play.rank == EPIC_RANK and play.beaten.get(play.player) != "epic":
        play.beaten = play.beaten | {play.player: "epic" if is_epic(monster) else "hard"}


def _victims(play: Play, danger: Held) -> list[str]:
    everyone = danger.card.penalizes == "everyone" if danger.card.penalizes else danger.card.boss
    return play.playing() if everyone else [play.player]


def _unprotected(play: Play, step: Step, names: list[str], danger: Held) -> list[str]:
    if danger.kind == "monster" and not danger.card.element:
        return names
    left = []
    for name in names:
        if ward := _protection(play, step, name, danger):
            step.note(f"{ward.name} spares {name} the penalty")
        else:
            left.append(name)
    return left


def _protection(play: Play, step: Step, name: str, danger: Held) -> Held | None:
    kit = play.kits[name]
    monster = danger.kind == "monster"

    def protects(held: Held) -> bool:
        if monster:
            return danger.card.element in held.card.protects
        return danger.kind in held.card.protects or find(danger.card.name, held.card.blocks) is not None

    for held, why in kit.powers():
        if protects(held):
            if not why:
                return held
            step.note(f"{held.name} does not protect {name}: it is {why}")
    if not monster and not danger.card.name and any(held.card.blocks for held in kit.working()):
        message = f'whether {name} is protected depends on which {danger.kind} this is. Add:\nname = "NAME"'
        raise BoardError(key_of(play, danger), message)
    for pile in ("armor",) if monster else ("armor", "backpack"):
        if getattr(kit, pile) is None:
            play.ledger.unchecked(rules.PENALTY if monster else rules.CURSE, "players", name, pile)
    return None


def _penalize(play: Play, step: Step, danger: Held, names: list[str], rule: Rule) -> None:
    if not names:
        return
    play.penalized = (play.penalized or frozenset()).union(names)
    who = listed(names)
    if danger.card.penalty is None:
        step.note(f"any penalty on the card falls on {who}")
        play.ledger.unchecked(rule, *key_of(play, danger), "penalty")
    else:
        step.note(f"penalty for {who}, to apply by hand: {danger.card.penalty}")
