"""Draws a page's items on a canvas, and records what the resulting stream needs from the rest of the file."""

import math
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from printkit.core.geometry import IDENTITY, Matrix, Rect, invert_matrix, multiply_matrices, transform_point
from printkit.display.fonts import Font
from printkit.display.items import (
    AnchorItem,
    DisplayItem,
    FormFieldItem,
    GlyphRun,
    GroupItem,
    ImageItem,
    LinkItem,
    PathItem,
    StructureTag,
)
from printkit.display.paints import Color, blend_colors, get_alpha
from printkit.display.paths import compute_path_bounds
from printkit.pdf.content_canvas import ContentCanvas
from printkit.pdf.syntax import format_number
from printkit.render.colors import convert_color, format_fill_color
from printkit.render.glyph_encoding import (
    SOFT_HYPHEN,
    FontEncodings,
    split_hyphen,
)
from printkit.render.options import RenderOptions
from printkit.render.page_content import (
    FontUsage,
    ImageUsage,
    ImageVariant,
    MediaGeometry,
    PageContent,
    PositionedItem,
    StructureEntry,
    TagPath,
)
from printkit.render.paths import clip_to_path, draw_path, set_colors
lazy from printkit.render.flattening import FlattenedPatch

_UNIT_SQUARE = Rect(0, 0, 1, 1)
_CELL_ROLES = ("TD", "TH")


class _GroupScope(NamedTuple):
    """What enclosing groups contribute: the matrix to the PDF page, the clipping bounds on it, and the tags."""

    matrix: Matrix
    clip: Rect
    tags: TagPath


class ContentStreamBuilder:
    """Draws pages. Translations accumulate in an origin (left, top); only a matrix or a clip saves the state."""

    def __init__(self, options: RenderOptions, encodings: FontEncodings, name_prefix: str = "") -> None:
        self._name_prefix = name_prefix
        self._options = options
        self._encodings = encodings
        self._canvas = ContentCanvas()
        self._is_marking = options.tagged
        self._marked_tags: TagPath | None = None
        self._font_names: dict[Font, str] = {}
        self._text_states: dict[tuple[float, Color], tuple[str, float]] = {}  # the operators and the alpha

    def build_content(self, items: Sequence[DisplayItem | FlattenedPatch], media: MediaGeometry) -> PageContent:
        """Return the content of the page `media` that shows `items`."""
        self._content = PageContent()
        self._image_names: dict[ImageVariant, str] = {}
        self._text_style: tuple[Font, float, Color] | None = None
        self._content_id_count = 0
        canvas, tint = self._canvas, self._options.paper_tint
        if tint and self._options.color_mode != "black":
            self._begin_marked_content(())
            canvas.saveState()
            set_colors(canvas, fill=convert_color(blend_colors(tint), self._options))
            canvas.rect(0, 0, media.width, media.height, stroke=0, fill=1)
            canvas.restoreState()
        scope = _GroupScope(IDENTITY, Rect(0, 0, media.width, media.height), ())
        self._draw_items(items, float(media.left), float(media.top), scope)
        self._end_marked_content()
        self._content.stream = canvas.finish_stream()
        return self._content

    def _draw_items(
        self, items: Sequence[DisplayItem | FlattenedPatch], left: float, top: float, scope: _GroupScope
    ) -> None:
        for item in items:
            if type(item) is GlyphRun:
                if not item.words or item.size <= 0.0:
                    continue
                if self._is_marking:
                    self._draw_tagged_run(item, left, top, scope.tags)
                else:
                    self._draw_run(item, left, top)
            elif type(item) is GroupItem:
                inner = self._enter_tags(item, scope) if item.tags and self._is_marking else scope
                if item.matrix is None and item.clip is None and item.opacity == 1:
                    self._draw_items(item.items, left + item.x, top - item.y, inner)
                else:
                    self._draw_isolated_group(item, left + item.x, top - item.y, inner)
            elif type(item) is PathItem:
                if item.path and (item.fill or item.stroke or item.gradient):
                    self._begin_marked_content(_select_figure_tags(scope.tags))
                    draw_path(self._canvas, item, left, top, self._options)
            elif type(item) is ImageItem:
                self._draw_image(item, left, top, scope)
            elif type(item) is AnchorItem:
                x, y = transform_point(scope.matrix, left + item.x, top - item.y)
                self._content.anchors.append(PositionedItem(item, Rect(x, y, x, y)))
            elif isinstance(item, (LinkItem, FormFieldItem)):
                self._record_annotation(item, left, top, scope)
            elif isinstance(item, FlattenedPatch):
                self._draw_patch(item, left, top)

    def _draw_run(self, run: GlyphRun, left: float, top: float) -> None:
        """Canvas cannot show glyphs that are already shaped, so it is given the whole text object."""
        style = run.words[0].font, run.size, run.color
        state = "" if style == self._text_style else self._set_text_style(style)
        _, encoding, used_words = self._font_usage
        code = f"BT {state}{left + run.x:.2f} {top - run.y:.2f} Td{encoding.format_run(run, used_words)} ET"
        if self._text_alpha == 1:
            self._canvas.add_operators(code)
            return
        self._canvas.saveState()
        self._canvas.setFillAlpha(self._text_alpha)
        self._canvas.add_operators(code)
        self._canvas.restoreState()
        self._text_style = None

    def _draw_tagged_run(self, run: GlyphRun, left: float, top: float, tags: TagPath) -> None:
        """An inserted hyphen gets its own tag, which tells a screen reader to skip it."""
        self._begin_marked_content(tags)
        if run.ending != "hyphen" or not run.words[-1].glyphs:
            self._draw_run(run, left, top)
            return
        stem, hyphen = split_hyphen(run.words[-1])
        letters = run._replace(words=[*run.words[:-1], stem], ending="")
        self._draw_run(letters, left, top)
        self._begin_marked_content(tags and (*tags, StructureTag("Span", hyphen.text[:-1] + SOFT_HYPHEN)))
        self._draw_run(run._replace(x=run.x + letters.width, words=[hyphen], ending=""), left, top)

    def _set_text_style(self, style: tuple[Font, float, Color]) -> str:
        font, size, color = self._text_style = style
        fonts = self._content.fonts
        if font not in fonts:
            fonts[font] = FontUsage(self._choose_font_name(font), self._encodings[font], [])
        self._font_usage: FontUsage = fonts[font]
        if (state := self._text_states.get((size, color))) is None:
            operators = f" {format_number(size)} Tf {format_fill_color(color, self._options, True)} "
            state = self._text_states[size, color] = operators, get_alpha(color)
        self._text_alpha: float = state[1]
        return f"/{self._font_usage.name}{state[0]}"

    def _choose_font_name(self, font: Font) -> str:
        """A font has the same name on most pages, so that they can share a resource dictionary."""
        if (name := self._font_names.get(font)) is None:
            font_hash = zlib.crc32(ascii((font.path.name, font.axes)).encode()) % 0x1000
            name = self._font_names[font] = f"{self._name_prefix}F{font_hash:x}"
        is_used = name in [usage.name for usage in self._content.fonts.values()]
        return f"{name}.{len(self._content.fonts)}" if is_used else name

    def _draw_isolated_group(self, group: GroupItem, left: float, top: float, scope: _GroupScope) -> None:
        canvas, outer_style = self._canvas, self._text_style
        self._end_marked_content()
        canvas.saveState()
        if group.matrix:
            a, b, c, d, e, f = group.matrix
            upright_matrix = (a, -b, -c, d, left + e, top - f)
            canvas.transform(*upright_matrix)
            left = top = 0.0
            scope = _GroupScope(multiply_matrices(upright_matrix, scope.matrix), scope.clip, scope.tags)
        if group.clip is not None:
            clip_to_path(canvas, group.clip, left, top)
            bounds = compute_path_bounds(group.clip).transform(
                multiply_matrices((1, 0, 0, -1, left, top), scope.matrix)
            )
            scope = scope._replace(clip=scope.clip.intersect(bounds))
        if group.opacity < 1:
            self._draw_translucent_group(group, left, top, scope)
        else:
            self._draw_items(group.items, left, top, scope)
        self._end_marked_content()
        canvas.restoreState()
        if self._text_style != outer_style:
            self._text_style = None

    def _draw_translucent_group(self, group: GroupItem, left: float, top: float, scope: _GroupScope) -> None:
        """In a tagged page the group contains no text, and is marked as a whole."""
        self._begin_marked_content(_find_figure_tags(group.items, scope.tags))
        outer_state = self._is_marking, self._marked_tags
        self._is_marking, self._marked_tags, self._text_style = False, None, None
        with self._canvas.draw_group(group.opacity):
            self._draw_items(group.items, left, top, scope)
        (self._is_marking, self._marked_tags), self._text_style = outer_state, None

    def _draw_image(self, item: ImageItem, left: float, top: float, scope: _GroupScope) -> None:
        image, content, canvas = item.image, self._content, self._canvas
        x, y = left + item.x, top - item.y - item.height
        to_page = a, b, c, d, _, _ = multiply_matrices((item.width, 0, 0, item.height, x, y), scope.matrix)
        if a * d == b * c or scope.clip.is_empty:
            return
        visible = scope.clip.transform(invert_matrix(to_page)).intersect(_UNIT_SQUARE)
        if visible.is_empty:
            return
        usage = ImageUsage(image, math.hypot(a, b), math.hypot(c, d), visible)
        is_line_art, svg = self._options.color_mode == "black", image.standalone_svg
        current_color = tuple(blend_colors(item.color)) if svg and svg.uses_current_color and not is_line_art else None
        variant = ImageVariant(image, math.frexp(usage.width)[1] if is_line_art else 0, current_color)
        content.image_usages[variant] = usage.merge_usage(content.image_usages.get(variant))
        self._begin_marked_content(_select_figure_tags(scope.tags))
        canvas.saveState()
        if image.is_vector:  # it inherits these colours as its currentColor
            color = convert_color(blend_colors(item.color), self._options, True)
            set_colors(canvas, fill=color, stroke=color)
            canvas.transform(item.width / image.width, 0, 0, item.height / image.height, x, y)
        else:
            canvas.transform(item.width, 0, 0, item.height, x, y)
        name = self._image_names.setdefault(variant, f"{self._name_prefix}I{len(self._image_names)}")
        content.image_names[name] = variant
        canvas.doForm(name)
        canvas.restoreState()

    def _draw_patch(self, patch: FlattenedPatch, left: float, top: float) -> None:
        bounds, names = patch.bounds.transform((1, 0, 0, -1, left, top)), self._content.patch_names
        self._canvas.saveState()
        self._canvas.transform(bounds.width, 0, 0, bounds.height, bounds.left, bounds.bottom)
        self._canvas.doForm(names.setdefault(patch.image, f"P{len(names)}"))
        self._canvas.restoreState()

    def _record_annotation(self, item: LinkItem | FormFieldItem, left: float, top: float, scope: _GroupScope) -> None:
        x, y = left + item.x, top - item.y
        bounds = Rect.from_corners(x, y, x + item.width, y - item.height).transform(scope.matrix)
        annotation: PositionedItem[LinkItem] | PositionedItem[FormFieldItem]
        if isinstance(item, LinkItem):
            self._content.links.append(annotation := PositionedItem(item, bounds))
        else:
            cosine, sine, *_ = scope.matrix
            rotation = round(math.degrees(math.atan2(sine, cosine)) / 90) % 4 * 90
            self._content.fields.append(annotation := PositionedItem(item, bounds, rotation))
        if self._is_marking:
            self._end_marked_content()
            self._content.structure.append(StructureEntry(_drop_artifact(scope.tags), annotation=annotation))

    def _enter_tags(self, group: GroupItem, scope: _GroupScope) -> _GroupScope:
        """A table cell is recorded even if it is empty, so that the later cells stay under their own headers."""
        tags = (*scope.tags, *group.tags)
        if tags[-1].role in _CELL_ROLES and _drop_artifact(tags):
            self._content.structure.append(StructureEntry(tags))
        return _GroupScope(scope.matrix, scope.clip, tags)

    def _begin_marked_content(self, tags: TagPath) -> None:
        """Make what is drawn next the content of the innermost of `tags`, or an artifact if there are none."""
        if not self._is_marking or (tags := _drop_artifact(tags)) == self._marked_tags:
            return
        self._end_marked_content()
        self._marked_tags = tags
        if tags:
            self._canvas.add_operators(f"/{tags[-1].role}<</MCID {self._content_id_count}>>BDC")
            self._content.structure.append(StructureEntry(tags, self._content_id_count))
            self._content_id_count += 1
        else:
            self._canvas.add_operators("/Artifact BMC")

    def _end_marked_content(self) -> None:
        if self._marked_tags is not None:
            self._canvas.add_operators("EMC")
            self._marked_tags = None


def _drop_artifact(tags: TagPath) -> TagPath:
    return () if any(tag.role == "Artifact" for tag in tags) else tags


def _select_figure_tags(tags: TagPath) -> TagPath:
    """Rules and ornaments inside a paragraph or a table are artifacts, unless a tag describes them."""
    return tags if tags and any(tag.role == "Figure" or tag.alt for tag in tags) else ()


def _find_figure_tags(items: Sequence[DisplayItem], tags: TagPath) -> TagPath:
    """Return `tags` if they describe a figure, or else the tags of the first figure under `items`."""
    groups = (item for item in items if type(item) is GroupItem)
    nested = (_find_figure_tags(group.items, (*tags, *group.tags)) for group in groups)
    return _select_figure_tags(tags) or next(filter(None, nested), ())
