"""Chances as they are written: an exact fraction, and a percentage that never overstates."""

from fractions import Fraction
from typing import Any


def decimal(value: Fraction, places: int) -> str:
    """`value` rounded half up, with no float on the way."""
    whole, part = divmod(int(abs(value) * 10**places + Fraction(1, 2)), 10**places)
    return f"{'-' if value < 0 else ''}{whole}.{part:0{places}}"


def percent(chance: Fraction) -> str:
    """To one decimal place. Only what is impossible is 0%, and only what is certain is 100%."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    text = decimal(chance * 100, 1)
    return {"0.0": "<0.1%", "100.0": ">99.9%"}.get(text, f"{text}%")


def worded(chance: Fraction) -> str:
    return f"{chance} ({percent(chance)})"


def chance_data(chance: Fraction | None) -> dict[str, Any]:
    if chance is None:
        return {"chance": None, "percent": None}
    return {"chance": str(chance), "percent": percent(chance)}
