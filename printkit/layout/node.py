"""The box model: an element with its styles resolved, and its padding, border, fitting and links."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from printkit.core.content import Element, get_plain_text
from printkit.core.diagnostics import Diagnostic, InputError, create_input_error, format_suggestion
from printkit.core.located import get_location
from printkit.display.items import AnchorItem, Color, DisplayItem, GroupItem, LinkItem, StructureTag
from printkit.layout.box_painting import BOX_PAINT_OPTIONS, draw_border, draw_fill
from printkit.layout.effects import apply_effects, create_effect_group
from printkit.layout.element_type import ElementType, LargePrint
from printkit.layout.fill_ratios import record_fill_ratio
from printkit.layout.fragments import (
    EPSILON,
    Background,
    Fragment,
    Frame,
    collect_break_fragments,
    collect_footnotes,
    keep_together,
    pad_column_breaks,
    shift_fragments,
    stack_fragments,
)
from printkit.layout.overflow import create_overflow_diagnostic
from printkit.layout.references import CrossReferenceResolver
from printkit.layout.theme import Theme
from printkit.templates.options import ElementOption
from printkit.templates.syntax import COST_KEY, HEIGHT_LOCATION_KEY
from printkit.text.style import TextStyle

MAX_LAYOUT_ATTEMPTS = 2_000  # for one box; each enclosing box that shrinks to fit multiplies the count
_MAX_COST_MULTIPLE = 2  # of its type's limit, over all the attempts at one costly element
MAX_KEPT_FRACTION = 0.6  # of a column's height; a taller element may break despite `keep`
_POSITION_OPTIONS = frozenset(("width", "height", "grow", "rotate", "float", "gutter", "gap", "span"))
_ZERO_EDGES = (0.0, 0.0, 0.0, 0.0)
_ALIGNMENT_FRACTIONS = frozendict(left=0.0, top=0.0, centre=0.5, middle=0.5, right=1.0, bottom=1.0)


@dataclass
class LayoutContext:
    """The state that all the nodes of one document share."""

    element_types: Mapping[str, ElementType]
    theme: Theme
    references: CrossReferenceResolver
    body_style: TextStyle  # the document's style, from which footnotes inherit
    fillable: bool = False
    is_over_art: bool = False  # whether an image lies behind the content being laid out
    column_height: float = math.inf  # of the columns being filled
    column_width: float = 0.0  # of the columns being filled; footnotes take it
    diagnostics: list[Diagnostic] = field(default_factory=list)
    attempt_counts: dict[Element, int] | None = None  # while the outermost frame is being laid out
    _boxes: dict[object, Sequence[DisplayItem]] = field(default_factory=dict)

    def create_node(self, element: Element, parent_style: TextStyle, *style_names: str) -> LayoutNode:
        """Return the node for `element`, inheriting `parent_style`, with the theme's `style_names` applied."""
        kind = element.kind
        names = self._list_style_names(element, parent_style, style_names)
        options, style = self.theme.resolve_styles(names, element.options, parent_style)
        if style.reflow:
            behaviour = self.element_types[kind].large_print
            if behaviour is LargePrint.STACK:
                kind = "column"
            if behaviour is not LargePrint.KEEP_SIZE:
                options = {key: value for key, value in options.items() if key not in _POSITION_OPTIONS}
        return LayoutNode(kind, element, options, style, self)

    def _list_style_names(self, element: Element, parent_style: TextStyle, extra: tuple[str, ...]) -> tuple[str, ...]:
        get_style_names = self.element_types[element.kind].get_style_names
        names = (get_style_names(element, parent_style) if get_style_names else (element.kind,)) + extra
        if "paragraph" in element.options and not extra and not parent_style.list_depth:
            names += ("paragraph",)
        if style_option := element.options.get("style"):
            own_names, unknown = self.theme.split_style_names(style_option)
            names += own_names
            if unknown:
                self._report_unknown_style(unknown, style_option, is_lenient="lenient" in element.options)
        return names

    def _report_unknown_style(self, name: str, style_option: str, is_lenient: bool) -> None:
        message, hint = f"There is no style “{name}”.", format_suggestion(name, self.theme.definitions.styles)
        diagnostic = Diagnostic(message, get_location(style_option), hint, code="unknown-style")
        self.diagnostics.append(diagnostic._replace(severity="warning") if is_lenient else diagnostic)

    def draw_cached_box(self, node: LayoutNode, width: float, height: float) -> Sequence[DisplayItem]:
        """Return the fill and border of `node` in `width` and `height`. Equal boxes, as on cards, share their items."""
        key = width, height, node.style, *map(node.options.get, BOX_PAINT_OPTIONS)
        if (items := self._boxes.get(key)) is None:
            items = self._boxes[key] = (*draw_fill(node, width, height), *draw_border(node, width, height))
        return items

    def has_errors(self, start: int = 0) -> bool:
        """Return whether any diagnostic from the index `start` on is an error."""
        return any(diagnostic.severity == "error" for diagnostic in self.diagnostics[start:])


class LayoutNode(NamedTuple):
    """An element whose `options` include those of its styles."""

    kind: str
    element: Element
    options: dict[str, Any]
    style: TextStyle
    context: LayoutContext

    @property
    def element_type(self) -> ElementType:
        """The declaration of the node's kind."""
        return self.context.element_types[self.kind]

    def create_children(self, *style_names: str) -> list[LayoutNode]:
        """Return the nodes of the element's children that this edition shows, with `style_names` applied."""
        create_node, style = self.context.create_node, self.style
        nodes = [create_node(child, style, *style_names) for child in self.element.children]
        if not self.style.reflow:
            return nodes
        return [
            node
            for node in nodes
            if node.element_type.large_print is not LargePrint.OMIT and not node.options.get("decoration")
        ]

    def create_child(self, element: Element, *style_names: str) -> LayoutNode:
        """Return a node for `element` that inherits this node's style, with `style_names` applied."""
        return self.context.create_node(element, self.style, *style_names)

    def override_style(self, key: str, value: object) -> LayoutNode:
        """Return a copy whose text style has `key` set to `value`."""
        return LayoutNode(self.kind, self.element, self.options, self.style.derive(((key, value),)), self.context)

    def get_option[Value](self, option: ElementOption[Value]) -> Value:
        """Return the value of `option`, or its default."""
        value: Value = self.options.get(option, option.default)
        return value

    def resolve_length(self, key: str, reference: float = 0.0, default: float = 0.0) -> float:
        """Return the length option `key` in points, or `default`. A percentage is of `reference`."""
        value = self.options.get(key)
        return default if value is None else value.resolve(reference, self.style.font_size)

    def resolve_size(self, key: str, reference: float | None) -> float | None:
        """Return the size option `key` in points, or None if it is unset or a percentage of no `reference`."""
        value = self.options.get(key)
        if value is None or (reference is None and value.fraction):
            return None
        return max(0.0, self.resolve_length(key, reference or 0.0))

    def resolve_colour(self, key: str) -> Color | None:
        """Return the colour option `key`, or None if it is unset or “none”."""
        return self.context.theme.resolve_colour(self.options.get(key))

    def resolve_edges(self, key: str, width: float) -> tuple[float, ...]:
        """Return the top, right, bottom and left lengths of the option `key`. A percentage is of `width`."""
        if key not in self.options:
            return _ZERO_EDGES
        font_size = self.style.font_size
        return tuple([edge.resolve(width, font_size) for edge in self.options[key]])

    def resolve_dash(self) -> tuple[float, ...]:
        """Return the dash pattern in points; one too fine to print is a solid line."""
        if "dash" not in self.options:
            return ()
        dash = tuple(max(0.0, length.resolve(0, self.style.font_size)) for length in self.options["dash"])
        return dash if sum(dash) >= 0.2 else ()

    def get_alignment_offset(self, key: str, free_space: float, default: str = "left") -> float:
        """Return how much of `free_space` precedes content aligned by the option `key`, or by `default`."""
        return free_space * _ALIGNMENT_FRACTIONS[self.options.get(key, default)]

    def get_horizontal_offset(self, free_space: float) -> float:
        """Return how much of `free_space` lies to the left of the node's box."""
        return self.get_alignment_offset("place", free_space, self.element_type.default_alignment)

    def report_error(self, message: str, hint: str = "", *, code: str = "invalid-layout") -> None:
        """Add an error with `message`, `hint` and `code` at the element's location."""
        self.context.diagnostics.append(Diagnostic(message, self.element.location, hint, code=code))

    def report_exception(self, error: InputError) -> None:
        """Add the diagnostics of `error`. One with no file gets the element's location."""
        self.context.diagnostics += [
            diagnostic if diagnostic.location.file else diagnostic._replace(location=self.element.location)
            for diagnostic in error.diagnostics
        ]

    def layout_frame(self, width: float, height: float | None = None, min_height: float = 0.0) -> Frame:
        """Lay out the node in a box of the outer `width` and `height`.

        With no `height`, the box takes the height of its content, and at least `min_height`.
        """
        top, right, bottom, left = self.resolve_edges("padding", width)
        content_height = None if height is None else height - top - bottom
        outer_counts = self.context.attempt_counts
        self.context.attempt_counts = {} if outer_counts is None else outer_counts
        try:
            content = self._shrink_to_fit(max(0.0, width - left - right), content_height)
        finally:
            self.context.attempt_counts = outer_counts
        if height is None:
            height = max(min_height, content.height + top + bottom)
        if (free_height := height - top - bottom - content.height) > 0.0:
            top += self.get_alignment_offset("valign", free_height, "top")
        items: list[DisplayItem] = [*self.draw_box(width, height), *self.create_anchors(), content.to_group(left, top)]
        if effect_group := create_effect_group(self):
            items = [effect_group._replace(items=items)]
        if link := self.options.get("link"):
            target = self.context.references.resolve_link(link, self.element.location)
            items.append(LinkItem(0, 0, width, height, target))
        if self.options.get("decoration"):
            items = [GroupItem(0, 0, items, tags=(StructureTag("Artifact"),))]
        return Frame(width, height, items)

    def _shrink_to_fit(self, width: float, height: float | None) -> Frame:
        diagnostics = self.context.diagnostics
        initial_count = len(diagnostics)
        content = self._layout_content_frame(width, height)
        if height is None:
            return content
        record_fill_ratio(self.element, content.height, height)
        if content.height <= height + EPSILON:
            return content
        for style in self.style.get_shrink_steps()[1:]:
            del diagnostics[initial_count:]
            content = self._replace(style=style)._layout_content_frame(width, height)
            if content.height <= height + EPSILON:
                return content
            if content.height > 3 * height + 100:  # no permitted font size can make it fit
                break
        if not self.context.has_errors(initial_count):
            diagnostics.append(create_overflow_diagnostic(self.element, content.height, height))
        return content._replace(height=height)

    def _layout_content_frame(self, width: float, height: float | None) -> Frame:
        outer_width, self.context.column_width = self.context.column_width, width
        try:
            if layout_frame := self.element_type.layout_frame:
                self._count_attempt()
                return layout_frame(self, width, height)
            fragments = self._layout_content_fragments(width)
        except InputError as error:
            self.report_exception(error)
            return Frame(width, 0, ())
        finally:
            self.context.column_width = outer_width
        return stack_fragments([*fragments, *collect_footnotes(fragments)], width)

    def _count_attempt(self) -> None:
        counts, cost = self.context.attempt_counts, self.options.get(COST_KEY, 0)
        if counts is None or not (cost or self.element.children):
            return
        counts[self.element] = counts.get(self.element, 0) + 1
        max_attempts = MAX_LAYOUT_ATTEMPTS
        if cost and (limit := self.element_type.limit):
            max_attempts = min(max_attempts, _MAX_COST_MULTIPLE * limit.maximum // cost)
        if counts[self.element] > max_attempts:
            message = f"Layout of element “{self.kind}” did not converge in {max_attempts:,} attempts."
            hint = "Reduce the nesting depth, or increase “width” or “height”."
            raise create_input_error(message, self.element.location, hint, code="limit-exceeded")

    def _layout_content_fragments(self, width: float) -> list[Fragment]:
        if not (layout_fragments := self.element_type.layout_fragments):
            message = f"An element of type “{self.kind}” cannot go here."
            raise create_input_error(message, self.element.location, code="misplaced-element")
        self._count_attempt()
        return layout_fragments(self, width)

    def layout_fragments(self, available_width: float) -> list[Fragment]:
        """Lay out the node in a column of `available_width`, as fragments that the column can break between."""
        width = min(available_width, self.resolve_length("width", available_width, available_width))
        if self.element_type.layout_fragments and "height" not in self.options and "link" not in self.options:
            fragments = self._layout_breakable_box(width)
        else:
            column_height = self.context.column_height if self.context.column_height < math.inf else None
            frame = self.layout_frame(width, self.resolve_size("height", column_height))
            source = self.options.get(HEIGHT_LOCATION_KEY, self.element.location)
            fragments = [Fragment(frame.height, frame.items, source=source)]
        if width < available_width:
            shift_fragments(fragments, self.get_horizontal_offset(available_width - width))
        return self.apply_spacing(fragments)

    def apply_spacing(self, fragments: list[Fragment]) -> list[Fragment]:
        """Apply the `before`, `after` and `keep` options to `fragments`, and return them."""
        if not fragments:
            return fragments
        first, last = fragments[0], fragments[-1]
        if "before" in self.options:
            first.space_before = max(first.space_before, self.resolve_length("before"))
        if "after" in self.options:
            last.space_after = max(last.space_after, self.resolve_length("after"))
        if (keep := self.options.get("keep")) in ("together", "with-next"):
            if sum([fragment.height for fragment in fragments]) < MAX_KEPT_FRACTION * self.context.column_height:
                keep_together(fragments)
            last.keep_with_next |= keep == "with-next"
        return fragments

    def _layout_breakable_box(self, width: float) -> list[Fragment]:
        top, right, bottom, left = self.resolve_edges("padding", width)
        try:
            fragments = self._layout_content_fragments(max(0.0, width - left - right))
        except InputError as error:
            self.report_exception(error)
            return []
        if anchors := self.create_anchors():
            fragments = fragments or [Fragment(0, keep_with_next=True)]
            fragments[0].items = [*anchors, *fragments[0].items]
        if not fragments:
            return fragments
        if left or self.options.get("decoration"):
            shift_fragments(fragments, left, (StructureTag("Artifact"),) if self.options.get("decoration") else ())
        if top or bottom:
            if "fill" in self.options or "border" in self.options:
                pad_column_breaks(fragments, top, bottom)
            fragments[0].space_before, fragments[-1].keep_with_next = 0, True
            fragments = [Fragment(top, keep_with_next=True), *fragments, Fragment(bottom)]
        if "fill" in self.options or "border" in self.options:
            self.draw_box(width, 0)  # reports an invalid colour now, not while pages are being filled
            background = Background(0, lambda height: self.draw_box(width, height))
            for fragment in [*fragments, *collect_break_fragments(fragments)]:
                fragment.backgrounds = (background, *fragment.backgrounds)
        if effect_group := create_effect_group(self):
            apply_effects(effect_group, fragments)
        return fragments

    def create_anchors(self) -> list[DisplayItem]:
        """Return the node's anchor, if it has an `id` or a level in the contents."""
        options = self.options
        level = options.get("level", self.element_type.default_level or (1 if "title" in options else 0))
        if not level and "id" not in options:
            return []
        name = options.get("id") or self.context.references.get_anchor_name(self.element)
        title = " ".join(options.get("title", get_plain_text(self.element.spans)).split())
        return [AnchorItem(0, 0, name, title, level)]

    def draw_box(self, width: float, height: float) -> Sequence[DisplayItem]:
        """Return the fill and border of the node's box, whose size is `width` by `height`."""
        if ("fill" not in self.options and "border" not in self.options) or self.element_type.paints_own_fill:
            return ()
        return self.context.draw_cached_box(self, width, height)
