"""Hashes of the inputs of a computation, for use as keys of the disk cache."""

import copyreg
import pickle
from collections.abc import Callable
from hashlib import sha256
from io import BytesIO
from typing import Any, NamedTuple

from printkit.core.content import Element
from printkit.core.diagnostics import SourceLocation
from printkit.core.located import LocatedString

type _Reduction = tuple[Callable[..., Any], tuple[Any, ...]]


class Fingerprint(NamedTuple):
    """The `digest` of a value without its line numbers and cell names, and its distinct `locations` in order."""

    digest: bytes
    locations: list[SourceLocation]


def compute_fingerprint(value: object) -> Fingerprint:
    """Return the fingerprint of the picklable `value`, which is the same wherever in its file the value is written."""
    indexes: dict[SourceLocation, int] = {}

    # The pickle is never loaded. Each reducer's one call replaces several of pickle's own.
    def reduce_location(location: SourceLocation) -> _Reduction:
        return str, (location.file, indexes.setdefault(location, len(indexes)))

    def reduce_string(text: LocatedString) -> _Reduction:
        return repr, (str(text), reduce_location(text.location)[1])

    def reduce_element(element: Element) -> _Reduction:
        _, location = reduce_location(element.location)
        return list, (element.kind, location, list(map(tuple, element.spans)), element.children, element.options)

    pickler = pickle.Pickler(buffer := BytesIO(), pickle.HIGHEST_PROTOCOL)
    pickler.fast = True  # without a memo, the bytes do not depend on which equal objects are identical
    reducers: dict[type, Callable[[Any], Any]] = {
        SourceLocation: reduce_location,
        LocatedString: reduce_string,
        Element: reduce_element,
    }
    pickler.dispatch_table = copyreg.dispatch_table | reducers
    pickler.dump(value)
    return Fingerprint(sha256(buffer.getbuffer()).digest(), list(indexes))
