"""Results as TOML: the JSON's keys, less those that are null, which TOML cannot say."""

import re
from typing import Any

import tomli_w

# tomli-w writes these as they are, though a terminal would act on them. All stand inside strings.
_UNSAFE = re.compile("[\x80-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def dumps(data: dict[str, Any]) -> str:
    return _UNSAFE.sub(lambda found: f"\\u{ord(found.group()):04x}", tomli_w.dumps(_without_nulls(data)))


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nulls(each) for key, each in value.items() if each is not None}
    if isinstance(value, list | tuple):
        return [_without_nulls(each) for each in value if each is not None]
    return value
