"""Lays out one section as pages: a fixed page, a spread, or a chapter of any length."""

from typing import NamedTuple

from printkit.core.diagnostics import Diagnostic, create_input_error
from printkit.display.items import AnchorItem, DisplayPage
from printkit.layout.effects import EFFECT_OPTIONS
from printkit.layout.elements.image import BLEED
from printkit.layout.elements.sections import BANNER, MARGIN, START_SIDE
from printkit.layout.node import LayoutNode
from printkit.layout.pagination.backdrops import create_anonymous_node, has_backdrop_image, layout_backdrop
from printkit.layout.pagination.chapters import layout_chapter
from printkit.layout.pagination.page_format import PageFormat, resolve_margins
from printkit.layout.pagination.surfaces import check_safe_area, split_spread
from printkit.layout.references import ReferenceDependencies
from printkit.runtime.file_state import FileDependencies

_BODY_OPTIONS = ("padding", "fill", "border", "border-colour", "double", "radius", "gap", "valign", *EFFECT_OPTIONS)


class SectionResult(NamedTuple):
    """The layout of one section. It depends on other sections only through `references`."""

    pages: list[DisplayPage]
    anchors: list[list[AnchorItem]]  # of each page
    references: ReferenceDependencies
    diagnostics: list[Diagnostic]
    files: FileDependencies


def depends_on_side(node: LayoutNode, page_format: PageFormat) -> bool:
    """Return whether the layout of the section `node` in `page_format` differs on a verso and a recto."""
    is_plain_chapter = node.kind == "chapter" and BANNER not in node.options and MARGIN not in node.options
    has_spread = any(child.options.get(BLEED) == "spread" for child in node.element.children)
    return not is_plain_chapter or has_spread or page_format.get_left_margin(True) != page_format.get_left_margin(False)


def layout_section(node: LayoutNode, page_format: PageFormat, is_verso: bool) -> list[DisplayPage]:
    """Return the pages of the section `node` in `page_format`. The first is a verso if `is_verso`."""
    location = node.element.location
    node.context.is_over_art = has_backdrop_image(node)
    if MARGIN in node.options and not node.style.reflow:
        page_format = page_format._replace(margins=resolve_margins(node, page_format.width, page_format.safe_margin))
    if min(page_format.text_width, page_format.text_height) < node.style.line_height:
        message = "The margins leave no room for text on this page."
        raise create_input_error(message, location, "Reduce “margin”.", code="box-too-narrow")
    if node.kind == "chapter" or node.style.reflow:
        return layout_chapter(node, page_format, is_verso)
    if node.kind not in ("page", "spread"):
        message = f"A document holds pages, spreads and chapters, not a “{node.kind}”."
        raise create_input_error(message, location, code="misplaced-element")
    return _layout_fixed_section(node, page_format, is_verso)


def _layout_fixed_section(node: LayoutNode, page_format: PageFormat, is_verso: bool) -> list[DisplayPage]:
    margins, height, is_spread = page_format.margins, page_format.height, node.kind == "spread"
    width = 2 * page_format.width if is_spread else page_format.width
    left = margins.outer if is_spread else page_format.get_left_margin(is_verso)
    right = margins.outer if is_spread else margins.outer + margins.inner - left
    options = {key: node.options[key] for key in _BODY_OPTIONS if key in node.options}
    body = create_anonymous_node(node, node.element.children, options)
    content = body.layout_frame(width - left - right, page_format.text_height)
    items = [*layout_backdrop(node, width, height), *node.create_anchors(), content.to_group(left, margins.top)]
    is_split = is_spread and page_format.facing
    if not node.context.has_errors():
        has_fold = is_split and node.get_option(START_SIDE) != "centre"  # the centre spread is one sheet
        errors = check_safe_area(items, width, height, page_format.safe_margin, has_fold)
        node.context.diagnostics += {error.location: error for error in errors}.values()
    if not is_split:
        return [DisplayPage(width, height, items)]
    return [DisplayPage(page_format.width, height, half) for half in split_spread(items, page_format.width)]
