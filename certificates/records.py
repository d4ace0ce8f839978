"""Records from JSON values. A record's annotations are its schema."""

import json
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from .numbers import Vector, read, vector
from .verdict import Malformed

_fields: Callable[[Any], dict[str, Any]] = cache(get_type_hints)


def _vector(texts: list[Any]) -> Vector:
    known = {text: read(text) for text in (set(texts) if set(map(type, texts)) == {str} else texts)}
    nums, den = vector(list(known.values()))
    return Vector(list(map(dict(zip(known, nums)).__getitem__, texts)), den)


def decode(schema: Any, value: Any, place: str) -> Any:
    """Build a value of the annotated type from JSON data. Missing and unknown fields are refused."""
    origin, parts = get_origin(schema), get_args(schema)
    if origin is UnionType:  # always `T | None`
        return None if value is None else decode(parts[0], value, place)
    if schema is Fraction or (schema is Vector and type(value) is list):
        try:
            return read(value) if schema is Fraction else _vector(value)
        except Malformed as error:
            raise Malformed(f"{place}: {error}") from None
    if type(value) is schema:  # int, str or bool
        return value
    if origin is list and type(value) is list:
        return [decode(parts[0], item, f"{place}[{i}]") for i, item in enumerate(value)]
    if origin is tuple and type(value) is list and len(value) == len(parts):
        return tuple(decode(parts[i], item, f"{place}[{i}]") for i, item in enumerate(value))
    if origin is dict and type(value) is dict:
        return {key: decode(parts[1], item, f"{place}.{key}") for key, item in value.items()}
    if schema is not Vector and hasattr(schema, "_fields") and type(value) is dict:
        for key in sorted(value.keys() ^ set(schema._fields)):
            raise Malformed(f"{place}: {'unknown' if key in value else 'missing'} field {key!r:.40}")
        return schema(*(decode(part, value[key], f"{place}.{key}") for key, part in _fields(schema).items()))
    raise Malformed(f"{place}: {value!r:.40} has the wrong type or length")


def conforms(schema: Any, value: Any) -> bool:
    """Whether a value built in memory has its annotated type. A float or a NumPy integer has not."""
    kind = type(value)
    if kind is schema is Vector:
        return {*map(type, value.nums), type(value.den)} == {int} and value.den > 0
    if kind is schema is Fraction:
        return type(value.numerator) is type(value.denominator) is int
    if kind is schema:
        return not isinstance(value, tuple) or all(map(conforms, _fields(schema).values(), value))
    origin, parts = get_origin(schema), get_args(schema)
    if origin is UnionType:
        return value is None or conforms(parts[0], value)
    if kind is origin is tuple:
        return len(value) == len(parts) and all(map(conforms, parts, value))
    if kind is origin is dict:
        return all(type(key) is str and conforms(parts[1], item) for key, item in value.items())
    return kind is origin is list and all(conforms(parts[0], item) for item in value)


def _distinct(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(fields := dict(pairs)) < len(pairs):
        raise Malformed("a field is repeated")
    return fields


def parse(text: str | bytes) -> Any:
    """JSON data, with no repeated field. No schema accepts a number with a point."""
    try:
        return json.loads(text, object_pairs_hook=_distinct)
    except (ValueError, RecursionError) as error:
        raise Malformed(f"not valid JSON: {error}") from None
