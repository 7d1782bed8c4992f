"""JSON Schema for boards and card libraries, from the models that validate them."""

from typing import Any

from pydantic import GetJsonSchemaHandler

from referee.core.model import Model


def accepted_forms(model: type[Model], schema: Any, handler: GetJsonSchemaHandler) -> Any:
    """Widen a model's schema to its short forms."""
    return {"anyOf": [{"type": "string"}, schema]} if model.shorthand else schema
