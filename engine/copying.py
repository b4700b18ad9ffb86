"""Copying a position. Every order and rehearsal starts with it, so what cannot change is shared, not copied."""

from collections.abc import Callable
from copy import deepcopy
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from msgspec import Struct


def _is_struct(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Struct)


def _is_fixed(kind: Any) -> bool:
    """Nothing in a value of this type can be altered."""
    if _is_struct(kind):
        return kind.__struct_config__.frozen and all(map(_is_fixed, get_type_hints(kind).values()))
    if get_origin(kind) in (tuple, Union, UnionType):
        return all(map(_is_fixed, get_args(kind)))
    return kind in (str, int, bool, NoneType, ...) or get_origin(kind) is Literal


@cache
def copier(kind: Any) -> Callable[[Any], Any]:
    """A function that copies values of this type, so that no change to the copy reaches the original."""
    if get_origin(kind) in (list, dict):
        item = get_args(kind)[-1]
        if _is_fixed(item):
            return list.copy if get_origin(kind) is list else dict.copy
        copy_item = copier(item)
        if get_origin(kind) is list:
            return lambda items: list(map(copy_item, items))
        return lambda items: dict(zip(items, map(copy_item, items.values()), strict=True))
    if not _is_struct(kind) or kind.__struct_config__.frozen:
        return deepcopy
    changeable = [(name, copier(field)) for name, field in get_type_hints(kind).items() if not _is_fixed(field)]

    def copy_struct(original: Any) -> Any:
        copy = original.__copy__()
        for name, copy_field in changeable:
            setattr(copy, name, copy_field(getattr(original, name)))
        return copy

    return copy_struct
