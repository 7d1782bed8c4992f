"""Generated inputs. Each is a function of a seed, so that a run can be repeated or varied.

The release is timed on these too, so nothing here imports `referee`.
"""

import random

STATS = ("magic", "agility", "physical")
WEAPONS = ("Katana", "Quarterstaff", "Magic Staff", "Bow", "2x Sword", "2x Scimitar")
ARMOR = ("Padded Armor", "Magic Robe", "Gi")
MASTERIES = ("Weapon Mastery", "Stamina Mastery", "Elemental Mastery", "Dual-Wield Mastery")


def fight(seed: int, turns: int = 4) -> str:
    """A legal Karacterz board: two whole fighters, four cards of its own, and `turns` turns."""
    rng = random.Random(seed)
    lance, kick, wall, cry = (f"{name} {seed}" for name in ("Lance", "Kick", "Wall", "Cry"))
    magic = f"enhance = {{ magic = {rng.randint(1, 3)} }}"
    text = f"""\
game = "karacterz"
title = "Generated fight {seed}"

[cards]
"{lance}" = {{ kind = "attack", type = "{rng.choice(STATS)}", plus = {rng.randint(0, 5)}, {magic} }}
"{kick}" = {{ kind = "attack", type = "{rng.choice(STATS)}", plus = {rng.randint(0, 5)} }}
"{wall}" = {{ kind = "block", blocks = ["{rng.choice(STATS)}"], gain = {{ defend = {rng.randint(1, 4)} }} }}
"{cry}" = {{ kind = "boost", gain = {{ atk = {rng.randint(1, 4)} }}, lasts = "round" }}
"""
    hands = {}
    for name in ("Ann", "Bo"):
        stat = rng.choice(STATS).title()
        gear = [
            f"{stat} Core",
            *map(rng.choice, (WEAPONS, ARMOR, MASTERIES)),
            f"{rng.randint(2, 4)}x {stat} Stat",
        ]
        hands[name] = rng.sample([lance, kick, wall, cry, "Fireball", "Practiced Strike"], 4)
        text += f"\n[players.{name}]\nequipped = {_list(gear)}\n"
        text += f"hand = {_list(hands[name])}\n" if turns == 4 else ""
    for turn in range(turns):
        text += "\n[[turn]]\n" + "new_round = true\n" * (turn > 0 and turn % 4 == 0)
        text += "".join(f'play.{name} = "{hand[turn % 4]}"\n' for name, hand in hands.items())
    return text + "\n[expect]\nlegal = true\n"


def _list(names: list[str]) -> str:
    return "[" + ", ".join(f'"{name}"' for name in names) + "]"


def rich_fighter(reply: str | None) -> str:
    """The legal fighter with the most lines that we could build, against one reply or an open one."""
    return """\
game = "karacterz"

[cards]
"Heavy Thrust" = { kind = "attack", type = "physical", plus = 5 }
"High Kick" = { kind = "attack", type = "agility", plus = 1 }

[players.Ann]
equipped = [
  "Physical Core", "Wakizashi", "Buckler", "Kozane Armor", "Samurai", "Elemental Mastery",
  { card = "Independently Studied", attached = [{ card = "Combat Mastery", choose = "physical" }] },
  "9x Physical Stat", "5x Agility Stat", "3x Magic Stat",
]
hidden = "Dagger"
hand = ["Heavy Thrust", "High Kick", "Practiced Strike", "Rapid Strikes"]

[players.Bo]
equipped = ["Buckler"]
bonuses = { agility = 9, defend = 2 }
hand = ["Dodge", "Fireball", "Elemental Shield", "Rock Barrage"]

[[turn]]
""" + (f'play.Bo = "{reply}"\n' if reply else "")
