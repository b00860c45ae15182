"""Finds every ElementType that a module of this package declares."""

import pkgutil
from collections.abc import Iterator
from importlib import import_module

from printkit.layout import elements
from printkit.layout.element_type import ElementType
from printkit.templates.syntax import LayoutSyntax


def _iter_element_types() -> Iterator[ElementType]:
    for module in pkgutil.iter_modules(elements.__path__, f"{elements.__name__}."):
        if module.name != __name__:
            yield from (value for value in vars(import_module(module.name)).values() if type(value) is ElementType)


ELEMENT_TYPES = frozendict({element_type.name: element_type for element_type in _iter_element_types()})
LAYOUT_SYNTAX = LayoutSyntax(ELEMENT_TYPES)
