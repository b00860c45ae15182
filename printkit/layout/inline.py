"""Converts a node's spans to text segments, resolving marks, icons, links and references."""

from pathlib import Path

from printkit.core.content import Span
from printkit.core.located import ImageReference, get_location
from printkit.display.items import AnchorItem
from printkit.layout.node import LayoutNode
from printkit.layout.references import Pagination
from printkit.layout.theme import Theme
from printkit.text.shaping import TextSegment, resolve_style
from printkit.text.style import TextStyle
lazy from printkit.formats.images import load_image

_WHITESPACE_REPLACEMENTS = str.maketrans("\t\r\f\v\u2028\u2029", "    \n\n")


def create_segments(node: LayoutNode, style: TextStyle) -> tuple[TextSegment, ...]:
    """Return the spans of `node` as segments whose styles derive from `style`."""
    theme = node.context.theme
    segments: list[TextSegment] = []
    for index, span in enumerate(node.element.spans):
        span_style = theme.apply_styles(style, span.styles) if span.styles else style
        if span.role:
            segments += _convert_role_span(node, span_style, span, index)
        else:
            segments += _split_at_marks(theme, span_style, span.text)
    return tuple(segments)


def _split_at_marks(theme: Theme, style: TextStyle, text: str, link: str = "") -> list[TextSegment]:
    """Return `text` as segments, where each character in the theme's `marks` table has its own style."""
    if not text.isprintable():
        text = text.translate(_WHITESPACE_REPLACEMENTS)
    if not theme.mark_pattern or not theme.mark_pattern.search(text):
        return [TextSegment(text, resolve_style(style, link))]
    marks = theme.definitions.marks
    return [
        TextSegment(part, resolve_style(theme.apply_styles(style, tuple(marks.get(part, "").split())), link))
        for part in theme.mark_pattern.split(text)
        if part
    ]


def _convert_role_span(node: LayoutNode, style: TextStyle, span: Span, index: int) -> list[TextSegment]:
    theme, references = node.context.theme, node.context.references
    match span.role:
        case "note":
            mark = TextSegment(span.text, resolve_style(theme.apply_styles(style, ("superscript",)), ""))
            return [mark, _create_anchor_segment(node, style, index)]
        case "icon":
            return _convert_icon(theme, style, span)
        case "image":
            return [TextSegment("", resolve_style(style, ""), load_image(Path(span.target), node.element.location))]
        case "index":
            references.dependencies.index_terms[references.get_anchor_name(node.element, index)] = span.target
            return [_create_anchor_segment(node, style, index)]
        case "link":
            link_style = theme.apply_styles(style, ("link",))
            return _split_at_marks(
                theme, link_style, span.text, references.resolve_link(span.target, node.element.location)
            )
        case _:
            return _convert_page_reference(node, style, span, index)


def _convert_icon(theme: Theme, style: TextStyle, span: Span) -> list[TextSegment]:
    icon = theme.definitions.icons.get(span.target.lower(), span.text)
    is_file_name = "." in icon[1:-2] and icon is not span.text
    if not is_file_name:
        return _split_at_marks(theme, style, icon)
    location = get_location(icon)
    path = (
        icon.path if isinstance(icon, ImageReference) else theme.definitions.pack.find_file(icon, "layouts", location)
    )
    return [TextSegment("", resolve_style(style, ""), load_image(path, location))]


def _convert_page_reference(node: LayoutNode, style: TextStyle, span: Span, index: int) -> list[TextSegment]:
    theme, references = node.context.theme, node.context.references
    link = references.resolve_link(f"#{span.target}", node.element.location)
    target_name = link.removeprefix("#")
    resolved_style = resolve_style(theme.apply_styles(style, ("reference",)), link)
    if span.role == "page":
        return [TextSegment(references.query_pagination(Pagination.get_folio, target_name), resolved_style)]
    origin_name = "" if references.use_folios_only else references.get_anchor_name(node.element, index)
    phrase_key, folio = references.query_pagination(Pagination.describe_position, target_name, origin_name)
    text = theme.get_phrase(phrase_key).replace(" N", "\u00a0N").replace("N", folio)
    return [_create_anchor_segment(node, style, index), TextSegment(text, resolved_style)]


def _create_anchor_segment(node: LayoutNode, style: TextStyle, span_index: int) -> TextSegment:
    name = node.context.references.get_anchor_name(node.element, span_index)
    return TextSegment("", resolve_style(style, ""), AnchorItem(0, 0, name))
