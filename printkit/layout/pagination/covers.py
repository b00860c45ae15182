"""A book's cover: its wraparound image, its spine, and the one-piece form that a print shop needs."""

from collections.abc import Sequence

from printkit.core.geometry import Rect
from printkit.core.units import MM
from printkit.display.items import (
    DisplayItem,
    DisplayPage,
    GroupItem,
    ImageItem,
    PathItem,
    StructureTag,
    WraparoundContent,
    iter_leaf_items,
)
from printkit.display.paths import create_rectangle
from printkit.layout.elements.image import FOCUS, compute_crop_offset
from printkit.layout.elements.sections import COVER_SPREAD, SHORT_TITLE
from printkit.layout.node import LayoutNode
from printkit.layout.pagination.bleed import extend_into_bleed
from printkit.layout.pagination.surfaces import compute_bounds
from printkit.layout.paragraphs import create_text_node, measure_fit_width
from printkit.text.style import MIN_FONT_SIZE
lazy from printkit.formats.images import ImageAsset, load_image

_SPINE_CLEARANCE = 1.6 * MM  # on each side of the title, since a binder's fold wanders
_SPINE_END_CLEARANCE = 13 * MM


def _draw_cropped_image(image: ImageAsset, focus: tuple[float, float], box: Rect) -> GroupItem:
    scale = max(box.width / image.width, box.height / image.height)
    width, height = image.width * scale, image.height * scale
    x, y = map(compute_crop_offset, box.size, (width, height), focus, strict=True)
    clip = create_rectangle(0, 0, box.width, box.height)
    return GroupItem(box.left, box.bottom, [ImageItem(x, y, width, height, image)], clip=clip)


def add_cover_content(root: LayoutNode, pages: list[DisplayPage]) -> None:
    """Put the `cover-spread` of the document `root` behind the first and last of `pages`, and prepare its spine."""
    front, back = pages[0], pages[-1]
    image, focus = None, (0.5, 0.5)
    for element in root.get_option(COVER_SPREAD)[:1]:
        node = root.create_child(element)
        if node.kind != "image":
            node.report_error(f"“{COVER_SPREAD}” must hold one image.", code="misplaced-element")
            break
        image, focus = load_image(node.options["path"], element.location), node.get_option(FOCUS) or focus
        left_half = _draw_cropped_image(image, focus, Rect(0, 0, back.width + front.width, front.height))
        halves = left_half, left_half._replace(x=-back.width)
        back_half, front_half = reversed(halves) if root.style.is_right_to_left else halves
        front, back = front._replace(items=[front_half, *front.items]), back._replace(items=[back_half, *back.items])
    title, size = _layout_spine_title(root, is_over_art=_has_art_at_edge(front, 0))
    content = WraparoundContent(title, size, pages[0].items, pages[-1].items, image, focus)
    pages[0], pages[-1] = front._replace(wraparound=content), back


def _layout_spine_title(root: LayoutNode, is_over_art: bool) -> tuple[GroupItem | None, tuple[float, float]]:
    title = " ".join(str(root.get_option(SHORT_TITLE) or root.options.get("title", "")).split())
    if not title or not root.context.theme.edition.separate_cover:
        return None, (0, 0)
    node = create_text_node(root, title, "spine", *(["spine-on-art"] if is_over_art else []))
    frame = node.layout_frame(measure_fit_width(node, 1e6))
    group = frame.to_group(-frame.width / 2, -frame.height / 2)._replace(tags=(StructureTag("Artifact"),))
    return group, (frame.width, node.style.font_size)


def _has_art_at_edge(page: DisplayPage, x: float) -> bool:
    """Return whether an image or a fill covers the middle of the vertical edge of `page` at `x`."""
    for item, matrix, _ in iter_leaf_items(page.items):
        if isinstance(item, ImageItem) or (isinstance(item, PathItem) and (item.fill or item.gradient)):
            left, top, right, bottom = compute_bounds(item, matrix)
            if left - 1 < x < right + 1 and top < page.height / 2 < bottom:
                return True
    return False


def create_wraparound_cover(
    pages: Sequence[DisplayPage], spine_width: float, bleed: float, is_right_to_left: bool = False
) -> list[DisplayPage]:
    """Return the outside and the inside of the cover of `pages`, with a spine of `spine_width` and `bleed`.

    With `is_right_to_left`, the front is on the left of the outside.
    """
    front, inside_front, inside_back, back = pages[0], pages[1], pages[-2], pages[-1]
    content, behind = front.wraparound, list[DisplayItem]()
    if content:
        copy_number = back.items[len(content.back_items) + (1 if content.image else 0) :]
        front, back = (
            front._replace(items=content.front_items),
            back._replace(items=[*content.back_items, *copy_number]),
        )
    if content and content.image:
        trim = Rect(0, 0, back.width + spine_width + front.width, front.height)
        behind += extend_into_bleed(
            [_draw_cropped_image(content.image, content.focus, trim)], trim, trim.expand(bleed, bleed)
        )
    if is_right_to_left:
        front, inside_front, inside_back, back = back, inside_back, inside_front, front
    outside = _join_pages(*_extend_over_spine(back, front, spine_width, bleed), spine_width, "Outside")
    inside_halves = (
        _clip_page(inside_front, bleed, spine_width / 2, bleed),
        _clip_page(inside_back, spine_width / 2, bleed, bleed),
    )
    title = _position_spine_title(content, back, spine_width) if content else []
    return [
        outside._replace(items=[*behind, *outside.items, *title]),
        _join_pages(*inside_halves, spine_width, "Inside"),
    ]


def _position_spine_title(content: WraparoundContent, back: DisplayPage, spine_width: float) -> list[DisplayItem]:
    """Return the title, reading downward and scaled to fit, or nothing if it would be too small to read."""
    if not content.spine_title:
        return []
    length, font_size = content.spine_title_size
    scale = min(1, (spine_width - 2 * _SPINE_CLEARANCE) / font_size, (back.height - 2 * _SPINE_END_CLEARANCE) / length)
    if scale * font_size < MIN_FONT_SIZE:
        return []
    matrix = (0, scale, -scale, 0, 0, 0)
    return [GroupItem(back.width + spine_width / 2, back.height / 2, [content.spine_title], matrix=matrix)]


def _extend_over_spine(
    left: DisplayPage, right: DisplayPage, spine_width: float, bleed: float
) -> tuple[DisplayPage, DisplayPage]:
    """Return `left` and `right` with their art in the bleed. It meets mid-spine, unless only one has any."""
    has_left_art, has_right_art = _has_art_at_edge(left, left.width), _has_art_at_edge(right, 0)
    left_share = spine_width / 2 if has_left_art == has_right_art else spine_width if has_left_art else 0.0
    overlap = 1.0 if has_left_art and has_right_art else 0.0  # so that no hairline shows between them
    return (
        _clip_page(left, bleed, left_share + overlap, bleed, extend_art=True),
        _clip_page(right, spine_width - left_share, bleed, bleed, extend_art=True),
    )


def _clip_page(
    page: DisplayPage, left_bleed: float, right_bleed: float, vertical_bleed: float, *, extend_art: bool = False
) -> DisplayPage:
    box = Rect(-left_bleed, -vertical_bleed, page.width + right_bleed, page.height + vertical_bleed)
    items = extend_into_bleed(page.items, Rect(0, 0, page.width, page.height), box) if extend_art else page.items
    return page._replace(items=[GroupItem(0, 0, items, clip=create_rectangle(box.left, box.bottom, *box.size))])


def _join_pages(left: DisplayPage, right: DisplayPage, spine_width: float, label: str) -> DisplayPage:
    items = [*left.items, GroupItem(left.width + spine_width, 0, right.items)]
    return DisplayPage(left.width + spine_width + right.width, left.height, items, label)
