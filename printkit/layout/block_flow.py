"""Block flow: stacks elements, with collapsed spacing, paragraph indents, floats and column spans."""

import math
from collections.abc import Sequence

from printkit.core.diagnostics import InputError
from printkit.layout.adjacent_tables import layout_adjacent_tables
from printkit.layout.effects import EFFECT_OPTIONS
from printkit.layout.elements.breaks import BREAK_TO
from printkit.layout.elements.image import PAGE_ART_KEY
from printkit.layout.elements.lists import layout_list
from printkit.layout.elements.table import needs_full_width
from printkit.layout.floats import FloatBox, layout_float
from printkit.layout.fragments import Fragment, measure_height, shift_fragments
from printkit.layout.node import LayoutNode
from printkit.layout.paragraphs import layout_text
from printkit.runtime.session import get_session
from printkit.text.composer import NO_EXCLUSION, Exclusion

_BOX_OPTIONS = frozenset(
    ("padding", "border", "fill", "width", "height", "id", "link", "keep", "drop", "decoration", *EFFECT_OPTIONS)
)
_MIN_REPORTED_BLOCKS = 500


def layout_blocks(
    nodes: Sequence[LayoutNode], width: float, gap: float = 0.0, full_width: float = 0.0
) -> list[Fragment]:
    """Return the fragments of `nodes`, stacked at least `gap` apart in a column of `width`.

    `full_width` is the width of all the columns together, for elements that span them.
    """
    spanning_indexes = _find_spanning_indexes(nodes, width) if full_width > width else set()
    table_groups = layout_adjacent_tables(nodes, width, spanning_indexes) if full_width else {}
    flow = _BlockFlow(width, gap)
    for index, node in enumerate(get_session().iter_with_progress("Typesetting blocks", nodes, _MIN_REPORTED_BLOCKS)):
        if node.kind == "break":
            flow.add_break(node.get_option(BREAK_TO))
        elif PAGE_ART_KEY in node.options:
            flow.add_art_marker(node)
        elif index in spanning_indexes:
            flow.add_spanning_block(node, full_width, table_groups.get(index))
        elif index in table_groups:
            flow.clear_float()
            flow.append_fragments(node, table_groups[index])
        elif flow.is_boxless_text(node):
            flow.add_paragraph(node, nodes[index + 1] if index + 1 < len(nodes) else None)
        else:
            flow.add_block(node)
    flow.clear_float()
    return flow.fragments


def _find_spanning_indexes(nodes: Sequence[LayoutNode], width: float) -> set[int]:
    """Return the indexes of the `nodes` that span all columns. A heading spans if the element below it does."""
    indexes: set[int] = set()
    for index, node in reversed(list(enumerate(nodes))):
        if (
            node.options.get("span")
            or (node.kind == "table" and needs_full_width(node, width))
            or (index + 1 in indexes and node.options.get("keep") == "with-next")
        ):
            indexes.add(index)
    return indexes


def _is_paragraph(node: LayoutNode) -> bool:
    return node.kind == "text" and ("style" not in node.options or "paragraph" in node.options)


class _BlockFlow:
    """Accumulates the fragments of consecutive blocks, and tracks the active float."""

    def __init__(self, width: float, gap: float) -> None:
        self.fragments: list[Fragment] = []
        self._width = width
        self._gap = gap
        self._previous: LayoutNode | None = None  # the last block that was not a float
        self._float: FloatBox | None = None
        self._float_depth = 0.0  # how far the active float extends below the last fragment

    def add_break(self, target: str) -> None:
        """End the current `target`: "column" or "page"."""
        self.clear_float()
        if self.fragments:
            self.fragments[-1].break_after, self.fragments[-1].keep_with_next = target, False

    def add_spanning_block(self, node: LayoutNode, full_width: float, fragments: list[Fragment] | None) -> None:
        """Add `node` across `full_width`, as `fragments` if it is already laid out."""
        self.clear_float()
        if fragments is None:
            if "float" in node.options and self._add_float(node, spans_columns=True):
                return
            fragments = node.layout_fragments(full_width)
        for fragment in fragments:
            fragment.spans_columns = True
        self.append_fragments(node, fragments)

    def is_boxless_text(self, node: LayoutNode) -> bool:
        """Return whether `node` is text with no box. Beside a cut-out, a drop capital is left out."""
        is_beside_cut_out = self._float and self._float.contour and self._float_depth > 0
        box_options = _BOX_OPTIONS - {"drop"} if is_beside_cut_out else _BOX_OPTIONS
        return node.kind == "text" and box_options.isdisjoint(node.options)

    def add_paragraph(self, node: LayoutNode, next_node: LayoutNode | None) -> None:
        """Add the boxless text `node`, wrapped around the active float. `next_node` follows it."""
        previous, style = self._previous, node.style
        is_indented = previous and _is_paragraph(previous) and style.align in ("left", "justify")
        indent = style.indent.resolve(self._width, style.font_size) if is_indented else 0.0
        exclusion = self._compute_exclusion(node)
        try:
            fragments = node.apply_spacing(layout_text(node, self._width, indent, exclusion))
        except InputError as error:
            node.report_exception(error)
            return
        if len(fragments) == 1 and previous and previous.kind == "heading" and next_node:
            fragments[0].keep_with_next |= next_node.kind not in ("heading", "break")  # two lines follow a heading
        self.append_fragments(node, fragments)

    def add_block(self, node: LayoutNode) -> None:
        """Add `node` beside the active float if it fits there, and otherwise below it."""
        fragments = self._layout_beside_float(node) if self._float_depth > 0 else None
        if fragments is None:
            self.clear_float()
            if "float" in node.options and self._add_float(node):
                return
            fragments = node.layout_fragments(self._width)
        self.append_fragments(node, fragments)

    def clear_float(self) -> None:
        """Move below the active float."""
        if self._float_depth > 0:
            self.fragments.append(Fragment(self._float_depth))
            self._float_depth = 0

    def append_fragments(self, node: LayoutNode, fragments: list[Fragment]) -> None:
        """Append `fragments`, the layout of `node`. Those beside the active float stay in its column."""
        if not fragments:
            return
        self._join_to_previous(node, fragments[0])
        if self._float_depth > 0:
            for fragment in fragments:
                self._float_depth -= fragment.height + fragment.space_before
                fragment.keep_with_next |= self._float_depth > 0
        self._previous = node
        self.fragments += fragments

    def _join_to_previous(self, node: LayoutNode, first: Fragment) -> None:
        if not self.fragments:
            return
        last = self.fragments[-1]
        first.space_before = max(first.space_before, last.space_after, self._gap)
        spans = self._previous.element.spans if self._previous else ()
        if node.kind in ("list", "table", "code") and spans and not first.spans_columns:
            last.keep_with_next |= spans[-1].text.endswith(":") and not last.break_after

    def _layout_beside_float(self, node: LayoutNode) -> list[Fragment] | None:
        """Return the fragments of `node` beside the active float, or None if it belongs below."""
        exclusion = self._float.exclusion if self._float else NO_EXCLUSION
        if node.kind == "list" and _BOX_OPTIONS.isdisjoint(node.options):
            return node.apply_spacing(layout_list(node, self._width, exclusion, self._float_depth))
        if node.kind not in ("heading", "text", "column") or node.options.get("level") == 1 or "float" in node.options:
            return None
        diagnostics = node.context.diagnostics
        initial_count = len(diagnostics)
        fragments = node.layout_fragments(self._width - exclusion.left - exclusion.right)
        is_too_tall = measure_height(fragments) > self._float_depth + 2 * node.style.line_height
        if len(diagnostics) > initial_count or is_too_tall or any(fragment.break_after for fragment in fragments):
            del diagnostics[initial_count:]
            return None
        shift_fragments(fragments, exclusion.left)
        return fragments

    def _add_float(self, node: LayoutNode, spans_columns: bool = False) -> bool:
        """Make `node` the active float. Return False if that would leave too little width for text."""
        if not (box := layout_float(node, self._width)):
            return False
        fragment = Fragment(0, [box.group], keep_with_next=True, spans_columns=spans_columns)
        self._join_to_previous(node, fragment)
        self.fragments.append(fragment)
        self._float, self._float_depth = box, box.depth
        return True

    def _compute_exclusion(self, node: LayoutNode) -> Exclusion:
        if not self._float or self._float_depth <= 0:
            return NO_EXCLUSION
        space_before = max(node.resolve_length("before"), self.fragments[-1].space_after, self._gap)
        top, line_height = self._float.depth - self._float_depth + space_before, node.style.line_height
        return self._float.compute_line_exclusion(top, line_height, math.ceil(self._float_depth / line_height))

    def add_art_marker(self, node: LayoutNode) -> None:
        """Record the position of `node`, an image that pagination puts outside the text area."""
        previous = self.fragments[-1] if self.fragments else Fragment(0)
        is_kept = previous.keep_with_next or self._float_depth > 0
        marker = Fragment(0, keep_with_next=is_kept, space_after=previous.space_after, page_art=node)
        marker.spans_columns = previous.spans_columns
        self.fragments.append(marker)
