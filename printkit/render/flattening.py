"""Removes transparency from a page, leaving text as text.

Each transparent item is replaced by a patch: an opaque image of that item over whatever lies under it, with a one-bit
mask in the item's shape. Everything outside the mask stays as it was.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

lazy from PIL import Image, ImageStat

from printkit.core.geometry import IDENTITY, Matrix, Rect
from printkit.display.items import (
    DisplayItem,
    DisplayPage,
    GlyphRun,
    GroupItem,
    ImageItem,
    PathItem,
    compute_group_matrix,
    iter_leaf_items,
)
from printkit.display.paints import WHITE, Color, blend_colors, get_alpha
from printkit.display.paths import compute_path_bounds
from printkit.render.bounds import compute_painted_bounds
from printkit.render.image_encoding import EncodedImage, encode_pixels, encode_stencil, get_cache_key, is_photographic
from printkit.render.options import RenderOptions
from printkit.render.paths import get_path_colors
from printkit.render.vector_images import has_svg_transparency
from printkit.runtime.disk_cache import cache_on_disk
lazy from printkit.pdf.rasterizer import open_pdfium_document, render_page_bitmap
lazy from printkit.render.raster_images import has_raster_transparency

_PATCH_PPI = 300
_VECTOR_PATCH_PPI = 600  # for a patch that contains no raster image
_MAX_VECTOR_PATCH_PIXELS = 20_000_000
_MAX_PATCH_PIXELS = 120_000_000
_THUMBNAIL_SIZE = 256
_MAX_WATERMARK_OPACITY = 0.5  # text under anything this faint is moved on top of it, so that it stays sharp
_MIN_VISIBLE_ALPHA = 2

type PdfRenderer = Callable[[list[DisplayPage]], bytes]


class FlattenedPatch(NamedTuple):
    """An opaque `image` that fills `bounds`, in page coordinates."""

    bounds: Rect
    image: EncodedImage


@dataclass(eq=False)
class _Leaf:
    """A painted item or a translucent group, with the groups that position and clip it."""

    item: DisplayItem
    ancestors: tuple[GroupItem, ...]
    bounds: Rect

    def wrap_item(self, item: DisplayItem) -> DisplayItem:
        """Return `item` in this leaf's position on the page."""
        for group in reversed(self.ancestors):
            item = GroupItem(group.x, group.y, [item], group.matrix, group.clip)
        return item

    def overlaps(self, bounds: Rect) -> bool:
        """Return whether the leaf may paint inside `bounds`."""
        return not self.bounds.intersect(bounds).is_empty


def flatten_page(
    items: Sequence[DisplayItem], page_bounds: Rect, options: RenderOptions, render_pdf: PdfRenderer
) -> Sequence[DisplayItem | FlattenedPatch]:
    """Return `items` with no transparency inside `page_bounds`. Patches are rendered from PDFs by `render_pdf`.

    Translucent groups must contain no text. The patches are encoded for `options`.
    """
    if not _contains_transparency(items):
        return items
    leaves = list(_iter_leaves(items, (), IDENTITY, page_bounds))
    return _PageFlattener(leaves, page_bounds, options, render_pdf).flatten_leaves()


def _contains_transparency(items: Sequence[DisplayItem]) -> bool:
    return any(
        _is_transparent(item) or (type(item) is GroupItem and _contains_transparency(item.items)) for item in items
    )


def _is_transparent(item: DisplayItem) -> bool:
    if type(item) is GlyphRun:
        return get_alpha(item.color) < 1
    if type(item) is PathItem:
        return any(get_alpha(color) < 1 for color in get_path_colors(item))
    if type(item) is ImageItem:
        drawing = item.image.drawing
        return has_svg_transparency(drawing["root"]) if drawing else has_raster_transparency(item.image)
    return type(item) is GroupItem and item.opacity < 1


def _get_max_opacity(item: DisplayItem) -> float:
    if type(item) is PathItem:
        return max(map(get_alpha, get_path_colors(item)))
    return item.opacity if type(item) is GroupItem else 1


def _iter_leaves(
    items: Sequence[DisplayItem], ancestors: tuple[GroupItem, ...], matrix: Matrix, clip: Rect
) -> Iterator[_Leaf]:
    for item in items:
        if type(item) is GroupItem and item.opacity == 1:
            inner = compute_group_matrix(item, matrix)
            inner_clip = clip if item.clip is None else clip.intersect(compute_path_bounds(item.clip).transform(inner))
            yield from _iter_leaves(item.items, (*ancestors, item), inner, inner_clip)
        else:
            yield _Leaf(item, ancestors, compute_painted_bounds(item, matrix).intersect(clip))


class _PageFlattener:
    def __init__(self, leaves: list[_Leaf], page_bounds: Rect, options: RenderOptions, render_pdf: PdfRenderer) -> None:
        self._leaves = leaves
        self._page_bounds = page_bounds
        self._options = options
        self._render_pdf = render_pdf
        self._output: dict[_Leaf, DisplayItem | FlattenedPatch] = {}  # in painting order
        self._thumbnail: Image.Image | None = None

    def flatten_leaves(self) -> list[DisplayItem | FlattenedPatch]:
        """Return the opaque replacements of all the leaves, in painting order."""
        index = 0
        while index < len(self._leaves):
            leaf, end = self._leaves[index], index + 1
            if not _is_transparent(leaf.item):
                self._output[leaf] = leaf.wrap_item(leaf.item)
            elif leaf.bounds.is_empty:
                pass
            elif blended := self._blend_item(index):
                self._output[leaf] = leaf.wrap_item(blended)
            else:
                end = self._find_batch_end(index)
                self._add_patch(index, end)
            index = end
        return list(self._output.values())

    def _blend_item(self, index: int) -> DisplayItem | None:
        """Return the leaf at `index` in opaque colours, if it is text or a flat path over blank paper."""
        leaf = self._leaves[index]
        item = leaf.item
        if not isinstance(item, (GlyphRun, PathItem)):
            return None
        is_on_paper = not any(other.overlaps(leaf.bounds) for other in self._leaves[:index])
        if isinstance(item, GlyphRun):
            return item._replace(color=blend_colors(item.color, WHITE if is_on_paper else self._sample_backdrop(leaf)))
        if not is_on_paper or item.gradient:
            return None
        return item._replace(
            fill=item.fill and blend_colors(item.fill), stroke=item.stroke and blend_colors(item.stroke)
        )

    def _sample_backdrop(self, leaf: _Leaf) -> Color:
        """Return the mean colour of the page's graphics within the bounds of `leaf`."""
        page = self._page_bounds
        if self._thumbnail is None:
            graphics = [other for other in self._leaves if type(other.item) is not GlyphRun]
            with open_pdfium_document(self._render_pdf([_create_page(graphics, page)])) as document:
                self._thumbnail = render_page_bitmap(document, document[0], _THUMBNAIL_SIZE, _THUMBNAIL_SIZE)
        x_scale, y_scale = _THUMBNAIL_SIZE / page.width, _THUMBNAIL_SIZE / page.height
        x0, y0, x1, y1 = leaf.bounds.transform((x_scale, 0, 0, y_scale, -page.left * x_scale, -page.bottom * y_scale))
        box = max(0, math.floor(x0)), max(0, math.floor(y0)), math.ceil(x1 - 1e-6), math.ceil(y1 - 1e-6)
        red, green, blue = (level / 255 for level in ImageStat.Stat(self._thumbnail.crop(box)).mean)
        return red, green, blue

    def _find_batch_end(self, start: int) -> int:
        """Consecutive transparent paths, such as a grid, and overlapping graphics share one patch."""
        first = self._leaves[start]
        for index in range(start + 1, len(self._leaves)):
            leaf = self._leaves[index]
            is_related = leaf.overlaps(first.bounds) or (type(leaf.item) is type(first.item) is PathItem)
            if type(leaf.item) is GlyphRun or not is_related or not _is_transparent(leaf.item):
                return index
        return len(self._leaves)

    def _add_patch(self, start: int, end: int) -> None:
        batch = self._leaves[start:end]
        bounds = Rect.from_union(leaf.bounds for leaf in batch if not leaf.bounds.is_empty)
        backdrop = [leaf for leaf in self._leaves[:start] if leaf.overlaps(bounds)]
        is_watermark = all(_get_max_opacity(leaf.item) <= _MAX_WATERMARK_OPACITY for leaf in batch)
        raised_text = _find_uncovered_text(backdrop) if is_watermark else []
        layers = [*(leaf for leaf in backdrop if leaf not in raised_text), *batch]
        pdf = self._render_pdf([_create_page(layers, bounds), _create_page(batch, bounds)])
        size, options = _choose_patch_size(layers, bounds), self._options
        key = pdf + repr(size).encode() + get_cache_key(options)
        content = cache_on_disk("images", key, lambda: _render_patch(pdf, size, options).to_bytes())
        self._output[batch[0]] = FlattenedPatch(bounds, EncodedImage.from_bytes(content))
        for leaf in raised_text:
            self._output[leaf] = self._output.pop(leaf)


def _find_uncovered_text(leaves: list[_Leaf]) -> list[_Leaf]:
    """Return the glyph runs among `leaves` that no later graphic overlaps, apart from watermarks."""
    runs: list[_Leaf] = []
    for leaf in leaves:
        if type(leaf.item) is GlyphRun:
            runs.append(leaf)
        elif not _is_transparent(leaf.item) or _get_max_opacity(leaf.item) > _MAX_WATERMARK_OPACITY:
            runs = [run for run in runs if not run.overlaps(leaf.bounds)]
    return runs


def _create_page(leaves: Sequence[_Leaf], bounds: Rect) -> DisplayPage:
    items = [leaf.wrap_item(leaf.item) for leaf in leaves]
    return DisplayPage(bounds.width, bounds.height, [GroupItem(-bounds.left, -bounds.bottom, items)])


def _choose_patch_size(layers: Sequence[_Leaf], bounds: Rect) -> tuple[int, int]:
    items = [item for item, _, _ in iter_leaf_items([leaf.item for leaf in layers])]
    area = bounds.width * bounds.height / 72**2
    has_raster = any(type(item) is ImageItem and not item.image.is_vector for item in items)
    is_fine = not has_raster and area * _VECTOR_PATCH_PPI**2 <= _MAX_VECTOR_PATCH_PIXELS
    ppi = min(_VECTOR_PATCH_PPI if is_fine else _PATCH_PPI, math.sqrt(_MAX_PATCH_PIXELS / area))
    return math.ceil(bounds.width * ppi / 72), math.ceil(bounds.height * ppi / 72)


def _render_patch(pdf: bytes, size: tuple[int, int], options: RenderOptions) -> EncodedImage:
    """The first page of `pdf` is the composite, and the second is the transparent items alone."""
    with open_pdfium_document(pdf) as document:
        composite = render_page_bitmap(document, document[0], *size)
        alpha = render_page_bitmap(document, document[1], *size, is_transparent=True).getchannel("A")
    mask = alpha.point(lambda level: 255 if level >= _MIN_VISIBLE_ALPHA else 0, "1")
    samples = encode_pixels(composite, options, is_photograph=is_photographic(composite, mask))
    return EncodedImage(samples, None if mask.getextrema()[0] else encode_stencil(mask), "Mask")
