"""How else people put a line of Fusion World at the prompt."""

from referee.core.prompt.table_talk import OWN
from referee.core.text.lexicon import Lexicon

_OF_A_CARD = {"a|an|the|his|her|their|is|has|who|he|she|starter_deck|starter": "", "striker": "strike"}
_ANSWER = "combo|combos|block|blocks|blocker|blockers"
_ATTACKS = "attacks|swings|hits"
_TURN = {
    "goes_first|is_first|plays_first|starts $$": "turn",
    "goes|is|plays first and?": "",
    "striker": "strike",
    "as a? super combo": "( super combo )",
    f"no|without {_ANSWER} from|by|on anyone|anybody|either|both side|player?": ", no combo",
    f"no|without|without_any {_ANSWER}": ", no combo",
    "nobody|no_one|neither|neither_player combos|blocks": "no combo",
    "no response|answer|defence|defense|counter": "no combo",
    "won't|can't|cannot|don't|declines_to combo|block|defend": "no combo",
    "doesn't|does_not defend|respond": "no combo",
    "he|she|they W=take|takes|no_combo|doesn't|does_not|lets": "W",
    "take|takes|eat|eats the_damage|the_attack|it_to_the_face": "takes it",
    f"W={_ATTACKS} R takes|loses 1|2|one|two|a damage|life? $$": "W R takes it",
    "sends|throws|swings !at|into|with A at|into B $": "attacks B with A",
    "finishes|ends_it|goes_in|follows_up with": "attacks with",
    "goes_for|goes_after|goes_at|swings_back_at|swings_back|hits_back|attacks_back": "attacks",
    "draws and": "",
    f"uses|spends|pays {OWN}|a|an? energy? marker to_play|for|and_plays A $": "plays A with marker",
    "^^ P 's? ,? turn N :|,": "P",
    "swings T": "attacks with T",
    "goes|hits|swings face": "attacks leader",
    f"{_ATTACKS} A with B for T": "attacks A with B for T",
    f"{_ATTACKS} !with A? for T": "attacks A with T",
    "^^ P :? a|an? T A? at|into|->|>": "P attacks with T A at",
    "blocks W=,|;|.|and|$$": "blocks with blocker W",
    "plays a|an? A ,? and|then? attacks|swings B? with it|him|her": "plays A , attacks B with A",
    "adds|boosts|boosted|pumps|throws_in it? by|with? a|an? N !combo": "combos N",
    "defends|guards|counters|responds|answers with a|an? N": "combos N",
    "plays|drops|discards a|an? T combo": "combos T",
    "combos twice|2|two for|with? T each?": "combos 2 T",
    "W=,|;|^^ P T $": "W P combos T",
    f"adds|plays {OWN}|a|an|1|one? energy": "charges",
    "skips charging|energy|the_charge": "no charge",
    "taps|rests|pays|spends !T N energy? and_plays|to_play|for A $": "plays A cost N",
    "plays A for !T N energy?": "plays A cost N",
    "didn't|did_not combo|block": "no combo",
    "doesn't|does_not attack ,|and|,_and W=ends|passes": "W",
    "next player": "ends turn",
    "put|puts|bring|brings|lay|lays out|down": "plays",
    "drops": "plays",
    f"end|ends {OWN} turn": "ends turn",
}
MISLEADING = Lexicon(
    idioms={
        "W=attacks|swings A? with B ,? then|and_then with": "W A with B , attacks with",
        "W=attacks|swings R P takes a|1|one life $$": "W R P takes it",
        "S power? from|by|with a skill": "S power",
        "P discards|drops a|an? T $": "P combos T",
    }
)
"""These would be read as typed, but as a skill or its choice. So they are put plainly first."""
_GONE = "ko|kod|koed|knocked_out|destroyed"
_ADJUSTMENT = {
    f"^^ P 's A gets|is {_GONE}": "P ko A",
    f"^^ A gets|is {_GONE}": "ko A",
    "^^ P 's A dies|is_dead": "P ko A",
    "^^ A dies|is_dead": "ko A",
    "^^ A is rested|tapped": "rest A",
    "^^ P kos|kills|destroys Q 's A": "Q ko A",
    "^^ P kos|kills|destroys A": "ko A",
    "^^ P gives A S": "A S",
    "W=draws|discards|mills a card": "W 1",
    "W=loses|gains a V=life|card": "W 1 V",
    "takes N $$": "N damage",
}
IDIOMS = {
    "seat": Lexicon(idioms=_OF_A_CARD),
    "card": Lexicon(idioms=_OF_A_CARD),
    "turn": Lexicon(idioms=_TURN),
    "adjust": Lexicon(idioms=_ADJUSTMENT),
}
