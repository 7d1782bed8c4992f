"""The parts from which each game builds its board and card models.

Models check a file's shape and its names in one pass, so that all its errors come in one run.
Write short forms with `Model.shorthand` and `Many`, not unions: a union reports every branch's errors.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from contextvars import ContextVar
from functools import cache
from typing import Annotated, Any, ClassVar, NamedTuple, TypeVar, get_args

from pydantic import (
    BaseModel,
    ConfigDict,
    GetCoreSchemaHandler,
    GetJsonSchemaHandler,
    ValidationInfo,
    model_validator,
)
from pydantic_core import CoreSchema, PydanticUndefined, core_schema

from referee.core import limits
from referee.core.caching import cached_property
from referee.core.names import find, fold

T = TypeVar("T")

# With `list` itself, pydantic would spend milliseconds of each start-up reading its signature.
_EMPTY: dict[type, Callable[[], Any]] = {list: lambda: [], dict: lambda: {}}  # noqa: PIE807


class Scope(NamedTuple):
    """The names that a file may use. Validators find it in pydantic's context."""

    players: Mapping[str, str]
    """Folded name to name."""
    find_card: Callable[[str], str]
    rules: Collection[str]
    """The ids of the game's rules."""
    own_cards: set[str]
    """What the cards that the board gives by their figures go by. A game fills it as it meets them."""


wrong_names: ContextVar[list[str] | None] = ContextVar("wrong_names", default=None)
"""The unknown names that the validation under way has met, where its caller counts them."""


def _has_given_up() -> bool:
    """pydantic keeps each error whole. So once a file has failed many times, its names are let through."""
    return len(wrong_names.get() or ()) >= limits.WRONG_NAMES


def _counted(name: str, error: ValueError) -> ValueError:
    if (names := wrong_names.get()) is not None:
        names.append(name)
    return error


class UnknownNameError(ValueError):
    """Keeps the candidates, so that a suggestion is sought only for the errors that get shown."""

    def __init__(self, what: str, name: str, known: Iterable[str], advice: str = "") -> None:
        self.what, self.name, self.known, self.advice = what, name, known, advice


class UnknownKey(NamedTuple):
    """Stands in for an unknown key's value, to carry the known keys into pydantic's error."""

    known: Iterable[str]


class Model(BaseModel):
    """A TOML table. Types are strict and unknown keys are errors. Give each field a `description`."""

    model_config = ConfigDict(
        extra="forbid", strict=True, frozen=True, defer_build=True, ignored_types=(cached_property,)
    )

    shorthand: ClassVar[str | None] = None
    """The key that a bare string stands for: `"Wand"` for `{ card = "Wand" }`."""
    spellings: ClassVar[Mapping[str, str]] = {}
    """Other accepted spellings of keys: `{"defense": "defence"}`."""
    takes_figures: ClassVar[bool] = False
    """Whether a table of a card's `name` and figures stands for the `shorthand` key too. See `stray`."""

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        """pydantic would `deepcopy` an empty default for every table, which is a twentieth of `check`."""
        for field in cls.model_fields.values():
            if (empty := _EMPTY.get(type(field.default))) and not field.default:
                field.default, field.default_factory = PydanticUndefined, empty

    @model_validator(mode="before")
    @classmethod
    def _read(cls, data: Any) -> Any:
        try:
            if type(data) is dict:
                if not data.keys() <= _keys(cls):
                    data = cls._respell(data)
            elif type(data) is str and cls.shorthand:
                data = {cls.shorthand: data}
            else:
                return data
            return cls.prepare(data)
        except ValueError as error:
            if _has_given_up():
                return None  # Still an error, but one that pydantic keeps cheaply.
            raise _counted("", error) from None

    @classmethod
    def prepare(cls, data: dict[str, Any]) -> dict[str, Any]:
        """Rewrite a table before it is validated. Must not change `data` itself."""
        return data

    @classmethod
    def stray(cls, table: dict[str, Any], strays: dict[str, Any]) -> dict[str, Any]:
        """Deal with the keys that are no field of this model."""
        return table | dict.fromkeys(strays, UnknownKey(_keys(cls)))

    @classmethod
    def spelt(cls, key: str) -> str:
        """The usual spelling of one of this model's keys."""
        return _folded_keys(cls).get(fold(key), key)

    @classmethod
    def _respell(cls, data: dict[str, Any]) -> dict[str, Any]:
        table: dict[str, Any] = {}
        strays: dict[str, Any] = {}
        for key, value in data.items():
            known = _folded_keys(cls).get(fold(key))
            if known in table:
                raise ValueError(f'"{known}" is given twice, in two spellings')
            (table if known else strays)[known or key] = value
        return cls.stray(table, strays) if strays else table

    def written(self) -> Any:
        """The TOML data that reads back as this model, in its shortest form."""
        table = {
            field.alias or name: as_data(getattr(self, name))
            for name, field in type(self).model_fields.items()
            if name in self.model_fields_set and getattr(self, name) is not None
        }
        return table[self.shorthand] if self.shorthand and table.keys() == {self.shorthand} else table


class InOrder(list[T]):
    """An expected list whose order counts."""


def as_data(value: Any) -> Any:
    """Models, and lists and tables of them, as TOML data."""
    if isinstance(value, Model):
        return value.written()
    if isinstance(value, dict):
        return {key: as_data(each) for key, each in value.items()}
    return [as_data(each) for each in value] if isinstance(value, list) else value


@cache
def _keys(model: type[Model]) -> Any:
    return {field.alias or name: None for name, field in model.model_fields.items()}.keys()


@cache
def _folded_keys(model: type[Model]) -> dict[str, str]:
    spellings = {key: key for key in _keys(model)} | dict(model.spellings)
    return {fold(spelling): key for spelling, key in spellings.items()}


class Before:
    """pydantic's `BeforeValidator`, which would inspect its function anew for every field, at start-up."""

    _schema: Any = staticmethod(core_schema.no_info_before_validator_function)

    def __init__(self, validate: Callable[..., Any]) -> None:
        self.validate = validate

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler, /) -> Any:
        return self._schema(self.validate, handler(source))


class After(Before):
    """The same for `AfterValidator`."""

    _schema = staticmethod(core_schema.no_info_after_validator_function)


class InScope(Before):
    """An `After` whose function also takes pydantic's `ValidationInfo`, with the `Scope` in it."""

    _schema = staticmethod(core_schema.with_info_after_validator_function)


class ShortForm:
    """Adds to the JSON Schema the short form that a validator accepts."""

    def __init__(self, **form: Any) -> None:
        self.form = form

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: GetJsonSchemaHandler, /) -> Any:
        return {"anyOf": [self.form, handler(schema)]}


def words(literal: Any, what: str = "word", **spellings: str) -> Before:
    """Accept a `Literal`'s words in any spelling: `Annotated[Kind, words(Kind, "kind")]`."""
    known = get_args(literal)

    def read(value: Any) -> Any:
        if value in known:
            return value
        if _has_given_up():
            return known[0]
        if not isinstance(value, str):
            raise _counted("", ValueError(f"must be a word in quotes, one of: {', '.join(known)}"))
        if found := find(value, (*known, *spellings)):
            return spellings.get(found, found)
        raise _counted(value, UnknownNameError(what, value, known))

    return Before(read)


def sought(seek: Callable[[str], str], name: str) -> str:
    """`seek(name)`, which raises ValueError for an unknown name, unless the file has too many of those."""
    try:
        return name if _has_given_up() else seek(name)
    except ValueError as error:
        raise _counted(name, error) from None


def one_of(what: str, known: Mapping[str, str], name: str) -> str:
    """The name that `name` spells. `known` is keyed by folded names."""
    if found := known.get(fold(name)):
        return found
    if _has_given_up():
        return name
    raise _counted(name, UnknownNameError(what, name, known.values()))


def _player(name: str, info: ValidationInfo) -> str:
    return one_of("player", _scope(info).players, name)


def _card(name: str, info: ValidationInfo) -> str:
    return _scope(info).find_card(name)


def _rule(name: str, info: ValidationInfo) -> str:
    rules = _scope(info).rules
    return name if name in rules or _has_given_up() else one_of("rule", {fold(id): id for id in rules}, name)


def _scope(info: ValidationInfo) -> Scope:
    assert isinstance(info.context, Scope)
    return info.context


def distinct_keys(table: Any) -> Any:
    """Refuse two spellings of one name, of which one would silently win."""
    if type(table) is dict and len(set(map(fold, table))) < len(table):
        seen: dict[str, str] = {}
        for key in table:
            if (first := seen.setdefault(fold(key), key)) != key:
                raise ValueError(f'"{first}" and "{key}" are the same name')
    return table


def _as_list(value: Any) -> Any:
    return value if type(value) is list else [value]


class _OneOrList:
    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler, /) -> CoreSchema:
        many = {**handler(source), "max_length": limits.ACTIONS_IN_TURN}
        return core_schema.no_info_before_validator_function(_as_list, many)

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: GetJsonSchemaHandler, /) -> Any:
        many = handler(schema)
        return {"anyOf": [many["items"], many]}


class _From:
    """A whole number from `least` up to the limit. `Field(ge=, le=)` is the same, but slower to build."""

    def __init__(self, least: int) -> None:
        self.least = least

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler, /) -> CoreSchema:
        return core_schema.int_schema(ge=self.least, le=limits.NUMBER)


class _BuiltOnUse:
    def __get_pydantic_core_schema__(self, model: type[Model], _: GetCoreSchemaHandler, /) -> CoreSchema:
        return core_schema.with_info_plain_validator_function(
            lambda data, info: model.model_validate(data, context=info.context), metadata={"model": model}
        )


Lazy = Annotated[T, _BuiltOnUse()]
"""A model that many files leave out. Its validator is built when one has it, and not at every start-up."""
Number = Annotated[int, _From(-limits.NUMBER)]
Count = Annotated[int, _From(0)]
Positive = Annotated[int, _From(1)]
PlayerName = Annotated[str, InScope(_player)]
"""One of the board's players, respelt as under `[players]`."""
CardName = Annotated[str, InScope(_card)]
"""A card that some library defines, respelt as its key there. Not for use inside a card's definition."""
RuleId = Annotated[str, InScope(_rule)]
ByName = Annotated[dict[str, T], Before(distinct_keys)]
ByPlayer = Annotated[dict[PlayerName, T], Before(distinct_keys)]
Many = Annotated[list[T], _OneOrList()]
"""One value or a list of them, read as a list."""
