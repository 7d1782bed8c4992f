"""Name the slip behind a TOML syntax error, where it is one that people often make."""

import re

import tomli

_SPACED_NUMBER = re.compile(
    r"[=\[,]\s*([+-]?\d{1,3}(?:[,' \u00a0\u202f]\d{3})+|\d+(?:\.\d+)? ?[kK])(?![\w.])"
)


def plain_number(text: str) -> int | None:
    """The number that `20,000` or `20k` stands for."""
    if not _SPACED_NUMBER.fullmatch(f"={text}") or len(text) > 20:
        return None
    return round(float(text[:-1]) * 1000) if text[-1] in "kK" else int(re.sub(r"[^\d+-]", "", text))


def explain_syntax(error: tomli.TOMLDecodeError, line: str, may_quote: bool) -> str:
    """Without `may_quote`, the message holds nothing from the file."""
    at = error.colno - 1
    before, rest = line[max(0, at - 200) : at], line[at : at + 200].rstrip()
    # The parser's own message may go on to quote a key or a character.
    cause = error.msg if may_quote else re.split(r" [('\"]", error.msg)[0].removesuffix(" after")
    if rest.startswith("```"):
        return "this line is a Markdown code fence, left over from pasting. Remove it"
    if "\r" in line.rstrip():
        return "lines end in a bare carriage return. Save the file with LF or CRLF line ends"
    if re.match(r"[“”„‘’]", rest) or (re.search(r"[“”„]", line) and line.count('"') % 2):
        return 'curly quotes (“ ” ‘ ’) are not TOML quotes. Retype them as straight ones (")'
    for found in _SPACED_NUMBER.finditer(before + rest):
        if found.start() < len(before) <= found.end() + 1 and (number := plain_number(found[1])) is not None:
            advice = "a number is written in plain digits"
            return (
                f"{advice}: write {number}, not {found[1]}" if may_quote else f"{advice}, with no comma or k"
            )
    if rest[:1].isspace() and rest[0] not in " \t":
        return f"U+{ord(rest[0]):04X} looks like a space but is not one. Retype it"
    if error.msg == "Invalid value" and (word := re.match(r"\w[^,\]}#]*", rest)):
        text = word.group().strip()
        if not may_quote:
            return f"a name needs quotes, and true and false are in lower case (column {error.colno})"
        if text.lower() in ("true", "false", "yes", "no"):
            return f'{text} is no TOML value: write true or false in lower case, or "{text}" in quotes'
        return f'a name needs quotes: write "{text}"'
    if re.search(r"[=\[,]\s*\d+$", before) and re.match(r"\s*[^\W\d]", rest):
        return 'text that starts with a number needs quotes, such as "2x Sword" or "2d6"'
    if error.msg.startswith(("Cannot overwrite", "Cannot declare", "Duplicate", "Cannot redefine")):
        return f"this key or table is given twice ({cause}). A second turn starts with [[turn]]"
    if error.msg.startswith("Cannot mutate immutable"):
        return "a table in { braces } or a list in [brackets] cannot be added to later. Put this inside it"
    if error.msg.startswith(("Expected '=' after", "Expected ']' at", "Invalid initial character")):
        advice = 'A name with a space or an accent needs quotes: players."Mary Ann"'
        return f"not valid TOML: {error.msg}. {advice}"
    return (
        f"not valid TOML: {error.msg if error.msg.startswith('Expected') else cause} (column {error.colno})"
    )
