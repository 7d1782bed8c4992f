"""Combat, pass by pass: both sides hit at once, and excess damage makes the next pass."""

from typing import NamedTuple

from referee.core.engine.ledger import FoulPlay, Step
from referee.core.names import fold
from referee.games.castles import rules
from referee.games.castles.engine import field
from referee.games.castles.engine.bonuses import Auras, place_of, place_reached
from referee.games.castles.engine.moves import Target
from referee.games.castles.engine.pieces import NONE, Piece
from referee.games.castles.engine.position import Excess, Player, Table
from referee.games.castles.schema.cards import Stat


class Hit(NamedTuple):
    player: Player
    target: Piece
    step: Step


def phase(table: Table) -> str:
    return f"pass {table.position.pass_number}"


def choosers(table: Table) -> tuple[str, ...]:
    """Who has a target to choose in this pass: an attack to make, and no enemy champion to make it on."""
    free = (player for player in table.position.by_name() if not player.enemy.champion)
    return tuple(player.name for player in free if (step := _attack(table, player)) and step.total)


def check_declared(table: Table, player: Player, by: str | None, target: str | None) -> None:
    """Judge a first attack as a player announced it."""
    enemy = player.enemy
    if by is not None and player.champion not in field.matching(player, by):
        message = f"{player.name} attacks with {by}, which is not in the champion zone"
        raise FoulPlay(rules.CHAMPIONS_ATTACK, player.name, message)
    if target is None:
        return
    if not player.champion and fold(target) != NONE:
        raise FoulPlay(rules.CHAMPIONS_ATTACK, player.name, f"{player.name} attacks with no champion")
    if player.champion and enemy.champion and enemy.champion not in field.matching(enemy, target):
        message = f"{player.name} targets {target} while {enemy.title(enemy.champion)} stands"
        raise FoulPlay(rules.CHAMPION_FIRST, player.name, message)


def supports_screen(table: Table, enemy: Player) -> bool:
    return bool(enemy.units) and table.readings[rules.RETARGETING] == "units-first"


def chosen(table: Table, move: Target) -> Piece | None:
    """The card that a choice of target means, if the choice is legal. None declines the attack."""
    enemy = table.position.players[move.player].enemy
    if fold(move.name) == NONE:
        return None
    found = [piece for piece in field.matching(enemy, move.name) if piece not in enemy.equipment]
    if not found:
        message = f"{move.player} targets {move.name}, which is not among {enemy.name}'s standing units"
        raise FoulPlay(rules.TARGET, move.player, message)
    target = field.the_one(enemy, found, table.at)
    if target is enemy.castle and supports_screen(table, enemy):
        message = f"{move.player} targets the castle while {enemy.title(enemy.units[0])} stands"
        raise FoulPlay(rules.TARGET, move.player, message)
    return target


def fight(table: Table) -> bool:
    """One pass, with its targets chosen. Returns whether another follows, which takes a slain unit."""
    players = list(table.position.players.values())
    healths, defences = Auras(table.position, "health"), Auras(table.position, "defence")
    hits = [hit for player in players if (hit := _aim(table, player))]  # 1: targets
    for hit in hits:
        _defend(table, defences, hit)  # 2: damage
    _cancel_slain(table, healths, hits)
    wounds = [  # 3: health
        (hit, field.wound(table, healths, hit.player.enemy, hit.target, hit.step))
        for hit in hits
        if hit.step.total
    ]
    for player in players:
        player.excess = None
    for hit, health in wounds:
        _carry(table, healths, hit, Excess(hit.step.total, health, hit.player.enemy.name))  # 4: excess
    before = [len(player.sepulchre) for player in players]
    healths = field.bury(table, phase(table), healths)
    for player, size in zip(players, before, strict=True):
        player.slain += player.sepulchre[size:]
    if any(player.excess for player in players) and not _cut_short(table, healths):  # 5: repeat
        return True
    field.decide(table, phase(table), healths)
    return False


def _attack(table: Table, player: Player) -> Step | None:
    """What a player hits with in this pass."""
    if player.excess:
        step = Step(phase(table), player.name, "excess", rules.EXCESS)
        step.add(
            "Attack",
            player.excess.amount,
            "excess",
            reason=f"{player.excess.damage} damage − {player.excess.health} health",
        )
        return step
    champion = player.champion
    if champion is None or table.position.pass_number > 1:
        return None
    if champion.card.attack is None:
        raise champion.lacks("attack", f"{player.title(champion)} fights")
    table.ledger.exercise(champion.card)
    name = champion.id or champion.card.name or "champion"
    step = Step(phase(table), player.name, name, rules.DAMAGE)
    step.add("Attack", champion.card.attack, name)
    _add_bonuses(table, step, Auras(table.position, "attack"), player, champion)
    return step


def _add_bonuses(table: Table, step: Step, auras: Auras, owner: Player, piece: Piece) -> None:
    """Add a card's bonuses to its printed figure, which they cannot take below zero."""
    stat: Stat = auras.stat
    group, sign, figure = stat.capitalize(), 1 if stat == "attack" else -1, getattr(piece.card, stat) or 0
    for bonus in auras.on(owner, piece):
        if bonus.obstacle:
            step.skip(f"{bonus.source}'s {stat}", bonus.obstacle, bonus.amount, rules.ABILITY)
        else:
            step.add(group, sign * bonus.amount, bonus.source, rules.ABILITY)
            field.exercise(table, bonus)
            figure += bonus.amount
    if figure < 0:
        step.add(group, sign * -figure, "floor", reason=f"{stat} is never below 0")


def _aim(table: Table, player: Player) -> Hit | None:
    """The player's hit, on the field as it stands before either hit of this pass."""
    step, enemy = _attack(table, player), player.enemy
    if table.position.pass_number == 1:
        step = step or Step(phase(table), player.name, "no champion", rules.CHAMPIONS_ATTACK, label="")
        _show_idle_attacks(player, step)
    if step is None:
        return None
    table.ledger.steps.append(step)
    if not step.label:
        return None
    target = enemy.champion or (
        chosen(table, Target(player.name, player.targets[-1])) if step.total else None
    )
    if target:
        step.target = enemy.title(target)
        if player.excess and (victim := table.position.players[player.excess.victim]).damage is not None:
            victim.damage -= player.excess.amount
    elif step.total:
        step.add("Declined", -step.total, f"{player.name} picks no target", rules.TARGET)
    return Hit(player, target, step) if target else None


def _show_idle_attacks(player: Player, step: Step) -> None:
    for unit in player.units:
        if unit.card.attack:
            step.skip(f"{unit.label}'s attack", "a support", unit.card.attack, rules.CHAMPIONS_ATTACK)
    if attack := player.castle.card.attack:
        step.skip("the castle's attack", "only champions attack", attack, rules.CHAMPIONS_ATTACK)


def _defend(table: Table, defences: Auras, hit: Hit) -> None:
    player, target, step = hit
    printed, attack, first = target.card.defence, step.total, len(step.lines)
    table.ledger.exercise(target.card)
    source = "champion" if target is player.enemy.champion and not target.card.name else target.label
    step.add("Defence", -(printed or 0), source, reason="none given" if printed is None else "")
    _add_bonuses(table, step, defences, player.enemy, target)
    if player.excess and step.total < attack and table.readings[rules.DEFENCE_AGAIN] == "no":
        del step.lines[first:]
        step.skip(f"{source}'s defence", "excess goes straight in")
    for owner in table.position.players.values():
        for holder in owner.slain:
            for power in holder.lasting:
                if power.defence and place_reached(owner, holder, power) == place_of(player.enemy, target):
                    step.skip(f"{holder.label}'s defence", "left play", power.defence, rules.SLAIN)
    if step.total < 0:
        step.add("Floor", -step.total, "damage is never below 0")


def _cancel_slain(table: Table, healths: Auras, hits: list[Hit]) -> None:
    def lethal(hit: Hit) -> bool:
        enemy, damage = hit.player.enemy, hit.step.total
        if hit.target is not enemy.champion or hit.target.survives or not damage:
            return False
        return damage >= field.known_health(healths, enemy, hit.target, f"takes {damage} damage")

    spared = [hit for hit in hits if not lethal(hit)]
    if len(hits) == 2 and len(spared) == 1:
        step = spared[0].step
        if step.total and table.readings[rules.SLAIN_CHAMPION] == "neither":
            step.add("Slain", -step.total, "a slain champion does not hit")


def _carry(table: Table, healths: Auras, hit: Hit, excess: Excess) -> None:
    player, target, step = hit
    if excess.amount <= 0 or target is player.enemy.castle:
        return
    heir = player if table.readings[rules.EXCESS_GOES_TO] == "dealer" else player.enemy
    if obstacle := _stops_excess(table, healths, heir, target is not player.enemy.champion):
        step.skip(f"excess {excess.amount}", obstacle, rule=rules.EXCESS)
        return
    step.note(f"excess {excess.amount} carries on" + ("" if heir is player else f", for {heir.name}"))
    heir.excess = excess


def _stops_excess(table: Table, healths: Auras, heir: Player, from_support: bool) -> str:
    if table.readings[rules.RETARGETING] == "same-target" and not _standing(healths, heir.enemy):
        return "its target is gone"
    if from_support and table.readings[rules.PAST_SUPPORTS] == "no":
        return "only a champion gives excess"
    if not _standing(healths, heir) and table.readings[rules.SLAIN_CHAMPION] != "both":
        return "its champion is slain"
    return ""


def _standing(healths: Auras, player: Player) -> bool:
    """Whether a player has a champion with health left."""
    if player.champion is None:
        return False
    health = healths.health(player, player.champion)
    return health is None or health > 0


def _cut_short(table: Table, healths: Auras) -> bool:
    """Whether a fallen castle ends the combat while there is still excess."""
    if not field.fallen(table, healths) or table.readings[rules.BOTH_FALL] == "one-instant":
        return False
    for player in table.position.players.values():
        if player.excess:
            step = table.ledger.step(phase(table), player.name, "no further pass", rules.VICTORY, label="")
            step.skip(f"excess {player.excess.amount}", "the game is over")
    return True
