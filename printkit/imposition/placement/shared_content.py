"""Isolates a content stream that many pages share, such as a watermark, so that it is stored once as a form XObject."""

import re
from collections import Counter
from collections.abc import Iterable
from io import BytesIO
from typing import Any, NamedTuple

from pypdf.errors import PyPdfError
from pypdf.generic import ContentStream, DecodedStreamObject

_MAX_PARSED_LENGTH = 8_000_000  # bytes; parsing operators is slow
_LEADING_RESTORES = re.compile(rb"(?:\s*Q\s)*")
_COMPLETE_ENDING = re.compile(rb"(?:^|[\s>)\]])(?:[qQSsn]|[fBb]\*?|ET|EMC|EI|Do|sh|cm|gs)$|^$")
# The scope that each operator opens (1) or closes (-1).
_SCOPE_OPERATORS = frozendict(
    {
        b"q": ("state", 1),
        b"Q": ("state", -1),
        b"BT": ("text", 1),
        b"ET": ("text", -1),
        b"BMC": ("marked content", 1),
        b"BDC": ("marked content", 1),
        b"EMC": ("marked content", -1),
    }
)
_STATE_OPERATORS = frozenset(b"w J j M d ri i g G rg RG k K cs CS sc SC scn SCN Tc Tw Tz TL Tf Tr Ts".split())
_CUMULATIVE_OPERATORS = (b"cm", b"gs")
_UNREPLAYABLE_OPERATORS = (b"W", b"W*", b"TD", b'"')

type _Operation = tuple[Any, bytes]  # the operands and the operator


class SharedContent(NamedTuple):
    """A content stream, split so that its body can be drawn as a form XObject."""

    prefix: bytes  # the Q operators that close earlier content
    body: bytes
    # Replays the body's changes to the graphics state, which a form XObject reverts. None if they cannot be replayed.
    suffix: bytes | None


def ends_between_objects(content: bytes) -> bool:
    """Return whether `content` certainly ends after a complete graphics object."""
    return _COMPLETE_ENDING.search(content.rstrip()[-5:]) is not None


def isolate_content(content: bytes) -> SharedContent | None:
    """Split `content` for use as a form XObject, or return None if it depends on the streams around it."""
    if len(content) > _MAX_PARSED_LENGTH:
        return None
    body = _LEADING_RESTORES.sub(b"", content, 1)
    operations = _parse_operations(body)
    if operations is None or not ends_between_objects(body):
        return None
    depths: Counter[str] = Counter()
    is_replayable = True
    state_changes: dict[int | bytes, _Operation] = {}
    for index, (operands, operator) in enumerate(operations):
        if operator in _SCOPE_OPERATORS:
            scope, step = _SCOPE_OPERATORS[operator]
            depths[scope] += step
            if depths[scope] < 0:
                return None
        elif operator in (b"scn", b"SCN") and operands and isinstance(operands[-1], str):
            return None  # a pattern's origin is that of the form XObject that uses it
        elif depths["state"] == 0 and (operator in _STATE_OPERATORS or operator in _CUMULATIVE_OPERATORS):
            key = index if operator in _CUMULATIVE_OPERATORS else operator
            state_changes.pop(key, None)
            state_changes[key] = operands, operator
        elif depths["state"] == 0 and operator in _UNREPLAYABLE_OPERATORS:
            is_replayable = False
    if any(depths.values()):
        return None
    suffix = _serialize_operations(state_changes.values()) if is_replayable else None
    return SharedContent(content[: len(content) - len(body)], body, suffix)


def _parse_operations(content: bytes) -> list[_Operation] | None:
    stream = DecodedStreamObject()
    stream.set_data(content)
    try:
        operations = ContentStream(stream, None, "bytes").operations
    except PyPdfError, ValueError:
        return None
    # pypdf joins operators that are separated by NUL.
    return None if any(b"\0" in operator for _, operator in operations) else operations


def _serialize_operations(operations: Iterable[_Operation]) -> bytes:
    output = BytesIO()
    for operands, operator in operations:
        for operand in operands:
            operand.write_to_stream(output)
            output.write(b" ")
        output.write(operator + b"\n")
    return output.getvalue()
