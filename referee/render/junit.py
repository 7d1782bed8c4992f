"""Checks as JUnit XML: one test case for each file."""

import re
from collections import Counter
from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from referee.core.checks.checking import Checked
from referee.render.check import described
from referee.render.page import safe


def report(results: Iterable[Checked]) -> str:
    suite = Element("testsuite", name="referee")
    counts: Counter[str] = Counter()
    for checked in (each for each in results if each.status != "skipped"):
        counts[checked.status] += 1
        _add_case(suite, checked)
    totals = {"tests": counts.total(), "failures": counts["failed"], "errors": counts["error"]}
    root = Element("testsuites", {name: str(count) for name, count in totals.items()})
    suite.attrib |= root.attrib | {"skipped": str(counts["no expectation"])}
    root.append(suite)
    indent(root)
    # XML has no way to write these two. `safe` has dealt with the other characters that it forbids.
    text = re.sub("[\ufffe\uffff]", "\ufffd", tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'


def _add_case(suite: Element, checked: Checked) -> None:
    # Viewers tell cases apart by class and name, and titles may repeat.
    file = safe(checked.file or "referee check")
    case = SubElement(suite, "testcase", classname=_class_name(file), name=safe(checked.title) or file)
    if checked.file:
        case.set("file", file)
    if checked.status == "no expectation":
        SubElement(case, "skipped", message="no expectation")
    elif checked.problems:
        tag = "failure" if checked.failures else "error"
        message = safe(str(checked.problems[0]).partition("\n")[0])
        kind = "expectation" if checked.failures else "input"
        SubElement(case, tag, message=message, type=kind).text = described(checked)


def _class_name(file: str) -> str:
    """Jenkins takes what follows the last dot for the class, and the rest for its package."""
    parts = re.split(r"[/\\]", re.sub(r"(?i)\.toml$", "", file))
    return ".".join(part.replace(".", "_") for part in parts if part.strip(".")) or "referee"
