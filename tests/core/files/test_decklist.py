"""One deck, written in every way that people write it, in each game that has deck lists."""

import json
import re
import time

import pytest

from tests.helpers import run

each = pytest.mark.parametrize


def judge(game, text, *options):
    return json.loads(run("deck", "-", "-g", game, "-f", "json", *options, stdin=text).stdout)


def written(top, form, cards):
    return top + "\n".join(form.format(i=i, n=n, name=name) for i, (name, n) in enumerate(cards.items(), 1))


CASTLES = {"Ice Lance": 4, "Xorn": 2, "Zed: Reborn": 1, "Sphinx": 13}
FUSION = {"FS01-01": 1} | {f"FS01-{number:02}": 4 for number in range(2, 15)}
DEAD_WORLD = {"Warlord ⭐️⭐️": 10, "Sword *": 11, "Wood": 9}
FORMS = [
    "{n} {name}", "{n}x {name}", "{n}x{name}", "{n} × {name}", "{n} x {name}", "x{n} {name}",
    "({n}) {name}",
    "[{n}x] {name}", "{n} - {name}", "{n}: {name}", "{n} copies of {name}", "{name} x{n}", "{name} X {n}",
    "{name}×{n}", "{name} {n}x", "{name} ({n})", "{name} (x{n})", "{name} [{n}]", "{name}: {n}",
    "{name} - {n}",
    "{name} = {n}", "{name} {n}", "{name}     {n}", "{name} ..... {n}", "{name} {n}枚", "{name}\u3000×{n}",
    "- {n} {name}", "-{n} {name}", "* {n} {name}", "• {name} x{n}", "・{name}×{n}", "> {n} {name}",
    "- [ ] {n} {name}", "{i}. {n} {name}", "{i}) {name} x{n}", "**{n}x** {name}", "`{n} {name}`",
    "{n}\u00a0{name}\u200b", " {n}\t{name} # best\r", "{n} {name},", "{n},{name}", "{name};{n}",
    "{name}\t{n}\t\t",
    '"{n}","{name}"', "{n}.0,{name}", "| {n} | {name} |", ",{n},{name},", "{n} {name},,", "{n} {name}\n",
    "[04/01/2027, 12:03] Ann: {n} {name}", "{name} {n}张", "{name} — {n} шт.", "{n}х {name}",
    "{n} {name} $0.25", "{n}x {name} - 1,50 €", "{n}\n{name}", "{name}\nx{n}\n", "{name} (foil, x{n})",
    "{n} {name} (cost 3) [Set 2]", "{n} {name} - promo", "[list][*][b]{n}x[/b] {name}[/list]",
    "{n} {name} [CS1]", "{n} {name} (CST) 12", "{n}x: {name}", "{n} of each:\n{name}",
]  # fmt: skip
TABLES = [
    ("Count,Name\n", "{n},{name}"),
    ("sep=;\nMy deck;;\n;;\nCard name;Cost;Qty\n", "{name};3;{n}"),
    ("#\tCard\tCopies\tPrice\n", "{i}\t{name}\t{n}\t1.50"),
    ("| Card | # |\n|---|--:|\n", "| {name} | {n} |"),
    ('"Quantity","Name","Notes"\n', '{n},"{name}","2 more, maybe"'),
    ("Qty   Name\n", "{n}     {name}"),
    ("Anzahl;Karte\n", "{n};{name}"),
    ("Name,Cards\n", "{name},{n}"),
    ("Name,Main,Side\n", "{name},{n},0"),
    ("Qty,Name,Notes\n", '{n},{name},"good against\n2 Imp, and more"'),
]
TITLES = [
    "Winter Storm\n", "Winter Storm\n\n", "Name (Exported)\n", "Deck: Storm 2\nAuthor: Ann\n", "```text\n",
    "Ann — Today at 12:03\nhere is my deck:\n", "# Storm\n=======\n", "Top 8, regionals 2026\n\n",
    "Total: 20\n",
    "https://example.org/decks/12\n", "## Storm\nMain deck (20)\n", "【Main】\n",
    "**Main Deck - 20 cards**\n",
]  # fmt: skip


@each(("top", "form"), [*(("", form) for form in FORMS), *TABLES, *((top, "{n} {name}") for top in TITLES)])
def test_every_form_gives_the_same_deck(top, form):
    step = judge("castles", written(top, form, CASTLES))["setup"][0]
    assert {line["source"]: line["amount"] for line in step["lines"]} == CASTLES
    outcome = judge("fusion-world", written(top, form, FUSION))["outcome"]
    assert (outcome["legal"], outcome["cards"], outcome["leader"]) == (True, 13 * 4, "FS01-01")
    step = judge("dead-world", written(top, form, DEAD_WORLD))["setup"][0]
    assert {line["source"]: line["amount"] for line in step["lines"]} == {
        "Warlord": 10,
        "Sword": 11,
        "Wood": 9,
    }


@each(
    "text",
    [
        "4 Wolf, 2 Bear and 1 Fox", "Wolf x4; Bear x2; Fox x1", "４　Ｗｏｌｆ\n２ Bear\nFox\n7 cards",
        "Beasts (6)\n4 Wolf\n2 Bear\n\n1 Fox", "6 Units\n4 Wolf\n2 Bear\n1 Fox\n0 Owl",
        "Name,Qty,Price\nWolf,4,1\nBear,2,1\nFox,1,1\n,30,3",
        "Name,Cost,Count\nWolf,1,4\nBear,1,2\nFox,1,1\nTotal,3,7", "four copies of Wolf\n2 Bear\n1 Fox\n= 7",
        "1 cost:\n4 Wolf\n2-drops\n2 Bear\n1 Fox\nIs this legal?", "4 Wolf\n2 Bear\n1 Fox\n\nThanks,\nAnn",
        "Units (7 cards, max 3 rare)\n4 Wolf\n2 Bear\n1 Fox",
        "four Wolves\ntwo Bears\none Fox", "4 Wolf, the Grey; 2 Bear; 1 Fox",
        "2 copies:\nWolf\nElk\nBear\n\nFox",
        "Units:\n4 Wolf\nSpells\n2 Bear\n1 Fox\nCard count: 7\nAverage cost: 3\nViews: 300",
        "4 Wolf\n2 Bear\n1 Fox\nMaybeboard\n2 Owl",
        "4 Wolf\n2 Bear\n1 Fox\nshould I add Owl x2?\nAny advice is welcome!",
        "Name,Qty\nWolf 2 Legs,4\nBear,2\nFox,1", "Name,Qty,Side\nWolf,4,\nBear,2,no\nFox,1,\nOwl,2,yes",
        'Name,Rarity\n' + '"Wolf, the Grey",common\n' * 6 + '"Fox, the Red",rare',
        "4 Wolf\n2 Bear\n1 Fox\nSide deck (optional)\n2 Owl",
        "Average Joe: 4\nTotal Eclipse: 2\nGear - Rare x1",
        "4️⃣ Wolf\n2 Bear\r1 Fox",
        "Name,Count\nWolf,4\nBear,2\nUnits,\nFox,1\nTotal,7", "Wolf\nWolf\nWolf\nWolf\nBear\nBear\nFox",
    ],
)  # fmt: skip
def test_whole_lists(text):
    assert judge("castles", text)["outcome"]["cards"] == 4 + 2 + 1


@each("game", ["castles", "dead-world"])
@each(
    "line",
    [
        "Wolf 4", "4 Wolf x2", "4 Wolf (2)", "2.5 Wolf", "3-4 Wolf", "-1 Wolf", "four Wolf", "4Wolf",
        "Wolf #4",
        "4. Wolf", "4 Wolf 2 Bear", "4,Wolf,2", "Ann: 4 Wolf", "Wolf (9)", "4", "\nBeasts",
        "what do you think?",
        "4 Rare Wolf", "4 Wolf {rare}", "Wolf (play set)", "2 legs:",
        "6 Wolf (not rare)",
        "4 Wolf +1", "1001 Wolf", "9" * 5000 + " Wolf", "\x1b[32m# Units\x1b[0m", '{"Wolf": 4}', "Wolf x?",
    ],
)  # fmt: skip
def test_what_is_unclear_is_refused_with_its_line(game, line):
    (error,) = judge(game, f"3 Fox\n2 Owl\n{line}\n1 Hare")["errors"]
    assert error["line"] == 3 + line.count("\n")


@each("row", ["Wolf,", "Wolf,many", "Wolf,2.5", "Wolf, Grey,4", "#N/A,4"])
def test_a_row_without_a_clear_count_is_refused(row):
    assert judge("castles", f"Name,Count\nFox,3\n{row}")["errors"][0]["line"] == 3


def test_line_numbers_in_a_table_are_no_counts():
    assert "errors" in judge("castles", "#,Name\n1,Fox\n2,Owl\n3,Wolf\n4,Hare\n5,Elk")


def test_one_word_above_a_list_may_be_a_card_or_a_title():
    assert judge("castles", "Hermit\n3 Fox")["errors"][0]["line"] == 1


def test_a_title_is_named_in_the_verdict():
    (note,) = judge("castles", "Winter Storm\n3 Fox")["setup"][0]["notes"]
    assert note["text"] == "line 1 is not read as a card: Winter Storm"


@each(
    ("game", "text", "fouls"),
    [
        ("castles", "- 4 Dragon (rare)\n- 2 Lance (unique)", ["rare-limit", "unique-limit"]),
        ("castles", "Count,Name,Rarity\n4,Dragon,rare\n2,Lance,unique", ["rare-limit", "unique-limit"]),
        ("castles", "RARE CARDS (3 each at most):\n🐉 2 Dragon\n2 Dragon.", ["rare-limit"]),
        ("castles", "rare\tDragon\t4\nunique\tLance\t1", ["rare-limit"]),
        ("castles", "Dragon (rare) 4\nLance (unique) 1", ["rare-limit"]),
        ("castles", "Rare units\n4 Dragon\n## Spells\n[Unique] 1 Bolt", ["rare-limit"]),
        *(
            (
                "dead-world",
                f"Characters:\n{line}\n5 Scout\nItems:\n10 Cap\nResources:\n10 Wood",
                ["rare-characters"],
            )
            for line in (
                "5 Warlord ⭐️⭐️", "5 ★★ Warlord", "5 Warlord ★☆☆", "Warlord x5 **", "Warlord ** x5",
                "5 Warlord 2★",
                "5 Warlord - 2 stars", "5 Warlord (Rare)",
                "5 Warlord, 2 stars", "5 Warlord 🌟", "5,Warlord,**", "5 Warlord (2*)",
                "5 Warlord ★2", "5 Warlord (two stars)", "5 2-star Warlord", "5 Warlord, stars: 2",
                "5 Warlord # 2 stars", "5 Warlord [R]", "5 rare Warlord", "5 Warlord (Undead, rare)",
                "5 **Warlord** *", "5 Warlord \\*\\*",
            )
        ),
        (
            "dead-world",
            "Name,Type,Stars,Qty\nWarlord,Character,2,10\nCap,Item,0,10\nWood,Resource,,10",
            ["rare-characters"],
        ),
    ],
)  # fmt: skip
def test_rarities_are_read_wherever_they_stand(game, text, fouls):
    assert judge(game, text)["outcome"]["fouls"] == fouls


@each(
    ("top", "form"),
    [
        ("Name (Exported)\nFS01-01 Son Goku(56)\n", "{n} {name} Cheelai : BR(7{i})"),
        ("FS01-01 L Son Goku\n【Main】\n", "・{name} C Cheelai : BR×{n}"),
        ("FS01-01 1 Son Goku\n■バトルカード（52枚）\n", "{name} {n}枚"),
        ("FS01-01,Son Goku,1\n", "{name},Android 17,{n}"),
        ("Son Goku\n\n1 FS01-01\n", "{n} Assemble, Universe 7! [{name}]"),
        ("Leader: Son Gohan : Childhood (FS01-01)\n", "{n} {name}"),
        ("Number,Name,Cost,Count\nFS01-01,Son Goku,,1\n", "{name},Android 17,3,{n}"),
    ],
)
def test_fusion_world_exports(top, form):
    outcome = judge("fusion-world", written(top, form, dict(list(FUSION.items())[1:])))["outcome"]
    assert (outcome["legal"], outcome["cards"], outcome["leader"]) == (True, 13 * 4, "FS01-01")


def test_a_count_in_brackets_is_never_one_copy():
    text = written("", "{n} {name}", FUSION) + "\nFS01-15 Kamehameha (9)"
    assert "deck-copies" in judge("fusion-world", text)["outcome"]["fouls"]
    text = written("", "{n} {name} Name(7{i})", FUSION) + "\nFS01-15 Kamehameha (9)"
    assert judge("fusion-world", text)["errors"][0]["line"] == 15


def test_a_long_list_against_a_large_library(tmp_path):
    def name(number, letters):
        return "".join(letters[int(digit)] * 2 for digit in f"{number:04}")

    library = tmp_path / "cards.toml"
    library.write_text("[cards]\n" + "".join(f"{name(n, 'abcdefghij')} = {{}}\n" for n in range(3000)))
    start = time.process_time()
    verdict = judge(
        "castles", "".join(f"1 {name(n, 'klmnopqrst')}\n" for n in range(3000)), "--cards", library
    )
    assert verdict["outcome"]["cards"] == 3000
    assert time.process_time() - start < 5


@each("top", ["Nobody,1\n", "1 Nobody\n\n"])
def test_a_counted_first_line_is_no_title(top):
    assert judge("fusion-world", written(top, "{name},{n}", FUSION))["errors"][0]["line"] == 1


@each(
    ("header", "rare", "plain"),
    [
        ("Rare", "yes", "no"), ("Rare?", "TRUE", "FALSE"), ("Is Rare", "Y", "N"), ("Starred", "x", ""),
        ("Rare", "1", "0"), ("Notes", "rare", "my best"), ("Seltenheit", "Rare", "Common"),
        ("Rarity level", "Rare", "Common"),
    ],
)  # fmt: skip
@each(
    ("game", "kind", "foul"),
    [("castles", "Unit", "rare-limit"), ("dead-world", "Character", "rare-characters")],
)
def test_a_rarity_is_read_under_any_header(game, kind, foul, header, rare, plain):
    def fouls(copies):
        rows = f"Type,Name,Qty,{header}\n{kind},Warlord,{copies},{rare}\n{kind},Guard,6,{plain}"
        return judge(game, rows)["outcome"]["fouls"]

    assert foul in fouls(5)
    assert foul not in fouls(3)


def test_a_ticked_column_of_unique_cards():
    verdict = judge("castles", "Name,Qty,Unique?,Unique ID\nCrown,2,✓,2\nImp,2,,1")
    assert [foul["message"] for foul in verdict["fouls"]] == [
        "the grimoire has 2 copies of Crown, which is unique: the limit is 1"
    ]


@each(
    "rares",
    [
        "Characters:\n2 Warlord *\n3 Warlord", "Rare Characters:\n5 Warlord\nCharacters:",
        "Characters:\nRare:\n5 Warlord\nCommon:", "Rares\nItems\nCharacters\n5 Warlord\nCommons\nCharacters",
        "Type,Name,Qty,Stars\nCharacter,Warlord,5,2.0\nChars:",
        "Characters\n2 stars:\n5 Warlord\nNo stars:", "Characters\n★★\n5 Warlord\nCommon",
        "Characters:\n:five: Warlord :star::star:", "Type,Name,Qty,★\nCharacter,Warlord,5,1\nCharacters:",
        "Type,Name,Qty,Stars\nItem,Cap,0,0\n,Hat,0,0\nCharacter,Imp,2,1\n,Warlord,3,2\nCharacters:",
        "Name,Type,Qty,Stars\nCap,Item,0,0\nHat,,0,0\nImp,Character,2,1\nWarlord,,3,2\nCharacters:",
        "Warlord - Character - 2 stars - x5\nCharacters:", "5 Warlord | Character | ★★\nCharacters:",
        "Characters: 2 Imp *,\n3 Warlord *\nChars", "Characters,Qty,Items,Qty\nWarlord*,5,,\nCharacters:",
        "Type,Name,Qty,Star rating\nCharacter,Warlord,5,2\nCharacters:",
    ],
)  # fmt: skip
def test_five_starred_characters(rares):
    verdict = judge("dead-world", f"{rares}\n5 Scout\nItems:\n10 Cap\nResources:\n10 Wood")
    assert [foul["message"] for foul in verdict["fouls"]] == [
        "the main deck has 5 Rare Characters: the limit is 4"
    ]


def test_copies_are_not_split_by_a_printing_or_a_plural():
    assert judge("castles", "2 Dragon: rare\n2 Dragon (foil)")["outcome"]["fouls"] == ["rare-limit"]
    assert judge("castles", "1 Dragon (rare)\n3 Dragons (rare)")["errors"][0]["line"] == 2


@each(
    "tail",
    [
        "2 FS01-15, FS01-16", "2 each FS01-15 / FS01-16", "FS01-15 & FS01-16 x2", "FS01-15 四枚",
        "FS01-15 cinco", "3 FS01-15 (+2 foil)", "3 FS01-15 and 2 more", "Note: 5 FS01-15",
        "Out:\n2 FS01-14\nIn:\n2 FS01-15", "Maybe: 2x FS01-15", "might add 2x FS01-15\n1 FS01-16",
        "https://example.org/?deck=FS01-01-F:1,FS01-02:3", "x4\nFS01-15\nFS01-16\nx2\nFB01-003",
    ],
)  # fmt: skip
def test_cards_that_may_count_in_several_ways_are_refused(tail):
    text = f"{written('', '{n} {name}', FUSION)}\n{tail}"
    assert judge("fusion-world", text)["errors"][0]["line"] == len(FUSION) + 1


@each("form", ["{n}x{name}", "{n} {name}"])
def test_a_list_that_lost_its_line_ends(form):
    outcome = judge("fusion-world", written("", form, FUSION).replace("\n", " "))["outcome"]
    assert (outcome["legal"], outcome["cards"]) == (True, 13 * 4)


def test_a_long_line_of_cards_with_a_stray_sign_is_refused_at_once():
    assert judge("fusion-world", "1 FS01-01\n" + "4 FS01-02 " * 300 + "!")["errors"][0]["line"] == 2


@each("line", ["1 Dragn", "1 Dragon 🐉", "1 Dragon (Unlimited)", "Unique: Lance, Crown", "Units,Equipment"])
def test_a_line_that_could_hide_copies_is_refused(line):
    assert judge("castles", f"3 Dragon (rare)\n1 Dragon Egg\n{line}\n2 Imp")["errors"][0]["line"] == 3


@each(
    "text",
    [
        "3 Dragon (rare)\n1 Dragon (#12)", "4 Dragon # rare", "Rares\tQty\nDragon\t4", "Rare:\nDragon, qty 4",
        "Rare:\nUnits:\n4 Dragon", "Rare\nUnits\n1 Wyrm\nEquipment\n4 Dragon\nCommon\nUnits\n9 Imp",
        "Rare:\nBeasts:\n4 Dragon\nOthers:\n9 Imp", "3 Dragon (rare)\n1 Dragon - promo", "4 Dragon (R)",
        "3 Dragon (rare) [Set 1]\n1 Dragon (Base Set)", "Dragon (rare, x4)", "4 Dragon 9/3/9 (rare, cost 5)",
        "4 rare Dragon", "4 Dragon Rare", "Dragon (rarity=rare) x4",
        "4 Dragon - Unit - Rare - Fire", "4 Dragon R\n5 Imp C\n5 Elf C",
        "4 rare dragon\n5 common imp\n1 unique elf",
        "4 Dragon (R)\n5 Imp (U)\n1 King (unique)", "3 Dragon, the Red (rare)\n1 Dragon the Red (signed)",
        "Rarity,Name,Qty\nRare,Wyrm,1\n,Dragon,4\nCommon,Imp,6\n,Elf,6",
        "Rarity,Name,Qty\nRare,Dragon,4\n,Elf,2\nUnique,King,1\n,Imp,6",
        "Deck:\n1 Keep (castle)\n4 Dragon (rare)",
    ],
)  # fmt: skip
def test_four_rare_dragons(text):
    assert judge("castles", text)["outcome"]["fouls"] == ["rare-limit"]


@each("number", ["FS01-002", "FS1-02", "FSO1-02"])
def test_a_slip_in_a_number_hides_no_fifth_copy(number):
    text = f"{written('', '{n} {name}', FUSION)}\n1 {number}"
    assert judge("fusion-world", text)["outcome"]["fouls"] == ["deck-copies"]


@each(("line", "copies"), [("2 Son Goku #FS01-02", 2), ("FB02-085 Cell Jr.", 1)])
def test_the_number_says_which_card_it_is(line, copies):
    step = judge("fusion-world", f"1 FS01-01\n4 FS01-03\n{line}")["setup"][0]
    number = re.search(r"F\w+-\d+", line)[0]
    assert {each["source"]: each["amount"] for each in step["lines"]} == {"FS01-03": 4, number: copies}


@each("remark", ["(Crown)", "- my finisher"])
def test_a_remark_does_not_split_a_rare_cards_copies(remark):
    assert judge("castles", f"3 Dragon (rare) {remark}\n1 Dragon")["errors"][0]["line"] == 2


def test_an_energy_marker_does_not_fill_a_deck():
    outcome = judge("fusion-world", written("", "{n} {name}", FUSION | {"FS01-14": 1, "E-01": 1}))["outcome"]
    assert (outcome["fouls"], outcome["cards"]) == (["deck-size"], 12 * 4 + 1)


def test_a_quote_that_is_never_closed_hides_no_rows():
    assert "errors" in judge("castles", 'Qty,Name\n1,Imp\n1,"Fox\n4,Dragon')


def test_tables_side_by_side_are_refused():
    assert "errors" in judge("castles", "Qty,Name,,Qty2,Name2\n1,Lance,,4,Dragon")


def test_lists_side_by_side_under_their_kinds():
    text = "Qty,Characters,,Qty,Items,,Qty,Resources\n9,Scout,,10,Cap,,6,Wood\n,,,,,,5,Ore"
    assert judge("dead-world", text)["outcome"]["kinds"] == {"character": 9, "item": 10, "resource": 6 + 5}


@each("name", ["Dragn", "The Dragon", "Dragon (gold border)"])
def test_a_rare_card_spelt_twice_hides_no_fourth_copy(name):
    assert judge("castles", f"3 Dragon (rare)\n1 {name} (rare)")["errors"][0]["line"] == 2
    assert judge("castles", f"2 Dragon (rare)\n1 {name} (rare)")["outcome"]["legal"]


@each(
    "text, line", [("2 of each:\nOgre\nUnit 7\nImp", 3), ("3 Ogre\nUnit 7\n2 Imp", 2), ("Unit 7\n2 Imp", 1)]
)
def test_a_card_named_like_a_heading_is_not_dropped(text, line):
    assert judge("castles", text)["errors"][0]["line"] == line


@each("heading", ["Unit 5", "Units 7", "Unit (7)", "Grimoire 40"])
def test_a_heading_may_give_a_number(heading):
    assert judge("castles", f"{heading}\n3 Ogre\n2 Imp")["outcome"]["cards"] == 3 + 2


@each("date", ["3 Jan 2027", "Monday, 4 January 2027 at 21:05", "Jan 3rd, 2027", "2027-01-03", "3/1/27"])
def test_a_date_is_no_card(date):
    assert judge("castles", f"{date}\n3 Ogre\n2 Imp")["outcome"]["cards"] == 3 + 2


def test_cards_after_a_whole_deck_do_not_join_it_in_silence():
    text = "Grimoire (30):\n27 Imp\n3 Dragon (rare)\n\n{}:\n2 Dragon (rare)".format
    assert judge("castles", text("Spares / trade binder"))["outcome"]["cards"] == 27 + 3
    assert judge("castles", text("In the shoebox"))["errors"][0]["line"] == 5


def test_a_name_with_a_title_is_one_card():
    assert judge("castles", "Imp\nAldric, the Bold\nImp")["outcome"]["cards"] == 3


LINK = "https://example.org/?deck=" + ",".join(f"{name}:{n}" for name, n in FUSION.items())
LINES = written("", "{n} {name}", FUSION)


@each(
    "text",
    [
        f"went 4-1 with FS01-01 <{LINK}> thoughts?", f"{LINES}\n\n{LINK}", f"Leader: FS01-01\n{LINK}",
        "Leader: " + LINES.replace("\n", ", "), "Leader: " + LINES.replace("\n", ",\n"),
        LINES.replace("4 FS01-02", "Blockers\na playset of FS01-02"), f"{LINES}\nI might add 2x FS01-15",
        LINES.replace("4 FS01-02\n4 FS01-03", "4x: FS01-02, FS01-03"), f"{LINES}\nNot using:\n2 FS01-15",
        LINES.replace("1 FS01-01", "Son Goku // Son Goku (FS01-01)"), LINES.replace("FS01-02", "dr rota"),
        written("Anzahl;Nummer;Name\n", "{n};{name};Son Goku", FUSION) + "\n53;Summe;",
        LINES.replace("4 FS01-06", "4 of each:\nAndroid 17 (FS01-06)"),
        f"# was {LINK},FS01-15:2\n{LINES} (playset)",
        LINES.replace("4 FS01-06", "FS01-06 Android 17 x 4"),
        "Set,Number,Name,Qty\n" + "".join(f"FS01,{name[-2:]},Whis,{n}\n" for name, n in FUSION.items()),
    ],
)  # fmt: skip
def test_fusion_world_posts(text):
    outcome = judge("fusion-world", text)["outcome"]
    assert (outcome["legal"], outcome["cards"], outcome["leader"]) == (True, 13 * 4, "FS01-01")


def test_a_shared_name_means_a_card_of_the_decks_color():
    # FS01-01 and FS01-04 have these names too, but are red.
    assert judge("fusion-world", "Leader: Son Goku\n4 FS02-02")["outcome"]["leader"] == "FB03-027"
    (error,) = judge("fusion-world", "Leader: FB01-071\n4 Krillin")["errors"]
    assert "FB01-072" in error["message"] and "FS01-04" not in error["message"]
