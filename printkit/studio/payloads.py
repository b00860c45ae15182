"""Typed access to the JSON body of a request."""

from typing import Any

from starlette.exceptions import HTTPException

type Json = dict[str, Any]


def get_field[Value](body: object, key: str, value_type: type[Value]) -> Value:
    """Return `body[key]`, or the empty `value_type` if it is absent. A value of another type is a bad request."""
    if not isinstance(body, dict):
        raise HTTPException(400, f"{key} must be in an object")
    value = body.get(key)
    if value is None:
        return value_type()
    if not isinstance(value, value_type):
        raise HTTPException(400, f"{key} must be of type {value_type.__name__}")
    return value
