"""A page's content stream, with the fonts, images, annotations and tags that it needs."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from printkit.core.geometry import Rect
from printkit.display.fonts import Font, ShapedWord
from printkit.display.items import (
    AnchorItem,
    FormFieldItem,
    LinkItem,
    StructureTag,
)
from printkit.pdf.content_canvas import RecordedStream
from printkit.render.glyph_encoding import (
    CodeTable,
    FontEncoding,
    FontEncodings,
)
lazy from printkit.formats.images import ImageAsset
lazy from printkit.render.image_encoding import EncodedImage

type TagPath = tuple[StructureTag, ...]


class MediaGeometry(NamedTuple):
    """A PDF page's size with its bleed, and the position of the trimmed page's top left corner on it."""

    width: float
    height: float
    left: float
    top: float


class ImageVariant(NamedTuple):
    """One copy of an image in the file. Line art depends on the printed size, so it has a copy for each doubling."""

    image: ImageAsset
    size_class: int
    current_color: tuple[float, ...] | None = None  # of a rasterized SVG that uses it


class ImageUsage(NamedTuple):
    """How large `image` is printed, in points, and the part that is `visible`, in the unit square with y upward."""

    image: ImageAsset
    width: float
    height: float
    visible: Rect

    def merge_usage(self, other: ImageUsage | None) -> ImageUsage:
        """Return the usage that covers both this one and `other`."""
        if other is None:
            return self
        visible = Rect.from_union([self.visible, other.visible])
        return ImageUsage(self.image, max(self.width, other.width), max(self.height, other.height), visible)


@dataclass(eq=False)
class PositionedItem[Item]:
    """A link, anchor or form field, with its bounds on the PDF page."""

    item: Item
    bounds: Rect
    rotation: int = 0  # degrees anticlockwise


class StructureEntry(NamedTuple):
    """A marked-content sequence, an annotation or (with neither) a table cell, in reading order."""

    tags: TagPath
    content_id: int | None = None
    annotation: PositionedItem[LinkItem] | PositionedItem[FormFieldItem] | None = None


class FontUsage(NamedTuple):
    """The resource `name` of a font on one page, and the `words` that the page shows in its `encoding`."""

    name: str
    encoding: FontEncoding
    words: list[ShapedWord]


@dataclass(eq=False)
class PageContent:
    """A page's content stream, which does not depend on the page's position or on object numbers."""

    stream: RecordedStream = field(default_factory=RecordedStream)
    fonts: dict[Font, FontUsage] = field(default_factory=dict)
    own_fonts: dict[str, tuple[Font, CodeTable]] = field(default_factory=dict)  # by name, if not encoded with the file
    image_names: dict[str, ImageVariant] = field(default_factory=dict)
    image_usages: dict[ImageVariant, ImageUsage] = field(default_factory=dict)
    patch_names: dict[EncodedImage, str] = field(default_factory=dict)
    links: list[PositionedItem[LinkItem]] = field(default_factory=list)
    anchors: list[PositionedItem[AnchorItem]] = field(default_factory=list)
    fields: list[PositionedItem[FormFieldItem]] = field(default_factory=list)
    structure: list[StructureEntry] = field(default_factory=list)

    def detach_fonts(self, tables: dict[Font, CodeTable]) -> None:
        """Take this content's codes from `tables`, so that it is picklable, and can go into any file."""
        self.own_fonts = {usage.name: (font, tables[font]) for font, usage in self.fonts.items()}
        self.fonts = {}

    def add_overlay(self, overlay: PageContent) -> PageContent:
        """Return this detached content under `overlay`, which has other resource names, no tags and no patches."""
        usages = {key: usage.merge_usage(self.image_usages.get(key)) for key, usage in overlay.image_usages.items()}
        return replace(
            self,
            stream=self.stream.add_overlay(overlay.stream),
            fonts=overlay.fonts,
            image_names=self.image_names | overlay.image_names,
            image_usages=self.image_usages | usages,
            links=self.links + overlay.links,
            anchors=self.anchors + overlay.anchors,
            fields=self.fields + overlay.fields,
            structure=self.structure + overlay.structure,
        )

    def is_encoded_with(self, encodings: FontEncodings) -> bool:
        """Return whether the stream has the codes of `encodings`."""
        return all([usage.encoding is encodings[font] for font, usage in self.fonts.items()])  # noqa: C419
