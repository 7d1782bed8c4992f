"""Three or more players: targets, teamwork and betrayal."""

from tests.games.karacterz.boards import at, board, cases, has, result, turn

TEAM = [{"players": ["Ann", "Bo"], "target": "Cy"}]
SIXES = {"magic": 6, "agility": 6, "physical": 6}
PLAYER = has(**SIXES)
ZAP, JAB, BASH = (at("Cy", name) for name in ("Zap", "Jab", "Bash"))


def three(*plays, ann=PLAYER, bo=PLAYER, cy=None, teams=TEAM, **top):
    """One turn in which Ann and Bo, with 6 of each stat, have agreed to attack Cy, who has Defend 4."""
    return board(ann, turn(*plays, teams=teams), bo=bo, cy=cy or has(defend=4), **top)


@cases(
    {
        "with no agreement defence counts for each": (three(ZAP, ZAP, teams=[]), (0, 0, 4)),
        "with one it counts once": (three(ZAP, ZAP), (0, 0, 8)),
        "a play with no target goes to the agreed one": (three("Zap", "Zap"), (0, 0, 8)),
        "so does a follow-up that the teammate waits for": (  # 6 + (6 + 1) / 2 - 4
            three("Jab", ["Full Magic Block", "Agility Stat"], bo=has("Agility Stat", **SIXES)),
            (0, 0, 5),
        ),
        "for each type": (three(ZAP, JAB), (0, 0, 4)),
        "two weak attacks get through": (three(ZAP, ZAP, cy=has(defend=10)), (0, 0, 2)),
        "an Enhance joins the teammate's type": (  # Agility 6 - 4, Magic 5 + 6 - 4
            three(JAB | {"with": "Magic Stat"}, ZAP, at("Ann", "Zap"), ann=has("Magic Stat", **SIXES)),
            (0, 0, 9),
        ),
        "a block stops both": (three(ZAP, ZAP, "Full Magic Block"), (0, 0, 0)),
        "or only the one of its type": (three(ZAP, JAB, "Full Magic Block"), (0, 0, 2)),
        "First Strike waits for the teammate": (
            three(ZAP, ZAP, "Full Magic Block", ann=has("Bow", **SIXES)),
            (0, 0, 0),
        ),
        "two First Strikes do not": (
            three(ZAP, ZAP, "Full Magic Block", ann=has("Bow", **SIXES), bo=has("Bow", **SIXES)),
            (0, 0, 8),
        ),
        "a teammate who blocks leaves First Strike alone": (
            three(ZAP, "Full Magic Block", "Full Magic Block", ann=has("Bow", **SIXES)),
            (0, 0, 2),
        ),
        "a teammate's first attack may be a follow-up": (  # 6 + (6 + 1) / 2 - 4
            three(JAB, ["Full Magic Block", at("Cy", "Agility Stat")], bo=has("Agility Stat", **SIXES)),
            (0, 0, 5),
        ),
        "a second attack meets defence again": (  # 7 + 6 - 4, then (6 + 1) / 2 + 1 - 4
            three([BASH, "Physical Stat"], BASH, ann=has("Physical Stat", **SIXES)),
            (0, 0, 9),
        ),
        "a combined hit allows a follow-up": (  # 7 + 6 - 8, then 7 + 1 - 8
            three([BASH, "Jab"], BASH, ann=has("Samurai", **SIXES), cy=has(defend=8)),
            (0, 0, 5),
        ),
        "a blocked share allows none": (
            three([ZAP, "Physical Stat"], JAB, "Full Magic Block", ann=has("Physical Stat", **SIXES)),
            "combo-broken",
        ),
        "each attacker is answered": (three(JAB, JAB, "Elemental Shield"), (5, 5, 8)),
        "betrayal": (three(ZAP, at("Ann", "Zap")), (7, 0, 2)),
        "both betray": (three(at("Bo", "Zap"), at("Ann", "Zap")), (7, 7, 0)),
        "betrayal is Atk, so it is halved": (three(ZAP, at("Ann", "Half Magic Attack")), (3, 0, 2)),
        "no betrayal without a team": (three(ZAP, at("Ann", "Zap"), teams=[]), (6, 0, 2)),
        "none for the team's target": (three(None, None, at("Ann", "Zap"), cy=PLAYER), (6, 0, 0)),
        "none on a fourth player": (three(ZAP, at("Di", "Zap"), di={}), (0, 0, 2, 6)),
        "a fourth player's attack is its own": (three(ZAP, ZAP, None, ZAP, di=PLAYER), (0, 0, 10, 0)),
        "two teams": (
            three(
                ZAP,
                ZAP,
                at("Ann", "Zap"),
                at("Ann", "Zap"),
                ann=has(defend=1, **SIXES),
                cy=PLAYER,
                di=PLAYER,
                teams=[*TEAM, {"players": ["Cy", "Di"], "target": "Ann"}],
            ),
            (11, 0, 12, 0),
        ),
        "a team is two": (three(teams=[{"players": ["Ann", "Bo", "Di"], "target": "Cy"}], di={}), "teamwork"),
        "its target is a third": (three(teams=[{"players": ["Ann", "Bo"], "target": "Bo"}]), "teamwork"),
        "nobody is in two": (three(teams=[*TEAM, {"players": ["Ann", "Cy"], "target": "Bo"}]), "teamwork"),
        "a team is for one turn": (
            board(PLAYER, turn(ZAP, ZAP, teams=TEAM), turn(ZAP, ZAP), bo=PLAYER, cy=has(defend=4)),
            (0, 0, 12),
        ),
    }
)
def test_teams(text, expected):
    assert result(text) == expected


BUCKLER = has("Buckler", agility=7)


@cases(
    {
        "not oneself": (three(at("Ann", "Zap"), teams=[]), "target"),
        "a follow-up keeps the target": (
            three([at("Bo", "Zap"), "Physical Stat"], ann=has("Physical Stat", **SIXES), teams=[]),
            (0, 10, 0),
        ),
        "or takes another": (
            three([ZAP, at("Bo", "Physical Stat")], ann=has("Physical Stat", **SIXES), teams=[]),
            (0, 4, 2),
        ),
        "a Buckler strikes its attacker": (
            board(BUCKLER, turn("Buckler", None, at("Ann", "Jab")), cy={}),
            (0, 0, 4),
        ),
        "once, at the holder's pick": (
            board(BUCKLER, turn(at("Cy", "Buckler"), at("Ann", "Jab"), at("Ann", "Jab")), cy={}),
            (0, 0, 4),
        ),
        "a block stops every attacker": (
            board(has(), turn("Full Magic Block", at("Ann", "Zap"), at("Ann", "Zap")), bo=PLAYER, cy=PLAYER),
            (0, 0, 0),
        ),
    }
)
def test_targets(text, expected):
    assert result(text) == expected
