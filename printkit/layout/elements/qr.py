"""The qr element: a QR code drawn as vector paths."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

lazy import segno

from printkit.core.diagnostics import create_input_error
from printkit.core.located import get_location
from printkit.core.units import MM
from printkit.display.items import DisplayItem, GroupItem, LinkItem, PathItem, PathSegment, StructureTag
from printkit.display.paths import create_rectangle
from printkit.layout.element_type import ElementType, LargePrint
from printkit.layout.elements.image import ALT
from printkit.layout.fragments import Frame
from printkit.layout.node import LayoutNode
from printkit.runtime.session import cache_in_session
from printkit.templates.options import (
    declare_text,
)
from printkit.templates.syntax import CostLimit

ADDRESS = declare_text("address")
MAX_CONTENT_BYTES = 1000
MAX_DOCUMENT_MODULES = 1_000_000
QUIET_ZONE = 4  # white modules on each side, as the standard requires
MIN_MODULE_SIZE = 0.33 * MM  # four dots of a 300 dpi printer
_MAX_STRIP_HEIGHT = 4.0  # points; the ink-saver edition replaces a broader fill with its outline


@cache_in_session(max_entries=1024)
def _encode_modules(content: str) -> Sequence[bytearray]:
    return segno.make_qr(content, error="m", encoding=None if content.isascii() else "utf-8").matrix


def _iter_dark_segments(module_rows: Sequence[bytearray], module_size: float) -> Iterator[PathSegment]:
    strip_count = math.ceil(module_size / _MAX_STRIP_HEIGHT)
    for row, modules in enumerate(module_rows, QUIET_ZONE):
        column = QUIET_ZONE
        for is_dark, run in groupby(modules):
            run_length = len(list(run))
            for strip_index in range(strip_count) if is_dark else ():
                x, y = column * module_size, (row + strip_index / strip_count) * module_size
                yield from create_rectangle(x, y, run_length * module_size, module_size / strip_count)
            column += run_length


def layout_qr_code(node: LayoutNode, width: float, height: float | None) -> Frame:
    """Lay out the QR code `node` within `width` and `height`, in black on white, which every scanner reads."""
    address = node.get_option(ADDRESS)
    content, location = address.strip(), get_location(address)
    if not content:
        return Frame(width, 0, ())
    if (byte_count := len(content.encode())) > MAX_CONTENT_BYTES:
        message = f"A QR code holds at most {MAX_CONTENT_BYTES:,} bytes, and this text has {byte_count:,}."
        raise create_input_error(message, location, "Shorten it.", code="limit-exceeded")
    module_rows, size = _encode_modules(content), min(width, node.context.column_height if height is None else height)
    module_count = len(module_rows) + 2 * QUIET_ZONE
    if size / module_count < MIN_MODULE_SIZE:
        message = f"At {size / MM:.0f} mm, the QR code for “{content[:60]}” is too small to scan."
        hint = f"Make it {math.ceil(module_count * MIN_MODULE_SIZE / MM)} mm wide, or shorten the link."
        raise create_input_error(message, location, hint, code="insufficient-space")
    paths = [
        PathItem(create_rectangle(0, 0, size, size), fill=(1, 1, 1)),
        PathItem(list(_iter_dark_segments(module_rows, size / module_count)), fill=(0, 0, 0)),
    ]
    figure_tag = StructureTag("Figure", node.get_option(ALT) or f"QR: {content}")
    items: list[DisplayItem] = [GroupItem(0, 0, paths, tags=(figure_tag,))]
    if content.lower().startswith(("https://", "http://")) and "link" not in node.options:
        items.append(LinkItem(0, 0, size, size, node.context.references.resolve_link(content, node.element.location)))
    x = node.get_horizontal_offset(width - size)
    return Frame(width, size, [GroupItem(x, 0, items, source=node.element.location, mirror_axis=size / 2)])


def _estimate_module_count(options: Mapping[str, Any]) -> int:
    """Return about how many modules the code has, without encoding it: the smallest code, plus 14 for each byte."""
    byte_count = min(len(options.get(ADDRESS, "").encode()), MAX_CONTENT_BYTES)
    return 21**2 + 14 * byte_count if byte_count else 0


QR = ElementType(
    "qr",
    ADDRESS,
    (ADDRESS, ALT),
    limit=CostLimit("QR code modules (the squares of its codes)", MAX_DOCUMENT_MODULES, _estimate_module_count),
    layout_frame=layout_qr_code,
    large_print=LargePrint.KEEP_SIZE,
)
