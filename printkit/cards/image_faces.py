"""Lays out a finished image as a card's face: edge to edge, with any missing bleed generated."""

import pickle
from itertools import product
from pathlib import Path
from typing import NamedTuple

from PIL import ImageOps

from printkit.cards.edge_bleed import RoundedCorners, find_rounded_corners, iter_reflections
from printkit.cards.image_formats import ImageMetrics, infer_source_bleed
from printkit.cards.sizes import CardSize
from printkit.core.diagnostics import SourceLocation
from printkit.core.geometry import Rect
from printkit.core.units import INCH
from printkit.display.items import DisplayItem, DisplayPage, GroupItem, ImageItem, PathItem, PathSegment
from printkit.display.paths import create_rectangle
from printkit.formats.images import ImageAsset, load_image, open_raster
from printkit.runtime.disk_cache import cache_on_disk

_SVG_RESOLUTION = 300
_CORNER_SAMPLE_SIZE = (500, 500)


class FaceImage(NamedTuple):
    """An image file, and its dimensions."""

    asset: ImageAsset
    metrics: ImageMetrics


class FittedImage(NamedTuple):
    """An `image` on a card of `size`, with `source_bleed` around it, after a clockwise `rotation` of 0 or ±90°."""

    image: FaceImage
    size: CardSize
    source_bleed: float
    rotation: int

    @property
    def metrics(self) -> ImageMetrics:
        """The image's dimensions after rotation."""
        return self.image.metrics.orient_like(self.size.dimensions)

    @property
    def aspect_error(self) -> float:
        """The fraction of the image's width or height that is cropped, besides its bleed."""
        return self.metrics.compute_aspect_error(self.size.dimensions, self.source_bleed)

    @property
    def resolution(self) -> float:
        """The printed resolution, in pixels per inch."""
        metrics, margin = self.metrics, 2 * self.source_bleed
        return INCH * min(metrics.width / (self.size.width + margin), metrics.height / (self.size.height + margin))


def load_face_image(path: Path, location: SourceLocation) -> FaceImage:
    """Load the image at `path`, which was named at `location`."""
    asset = load_image(path, location)
    if asset.is_svg:
        scale = _SVG_RESOLUTION / INCH
        return FaceImage(asset, ImageMetrics(asset.width * scale, asset.height * scale, 0))
    width, height = asset.pixel_size
    return FaceImage(asset, ImageMetrics(width, height, round(width * INCH / asset.width)))


def fit_image(image: FaceImage, size: CardSize, source_bleed: float | None, is_back: bool) -> FittedImage:
    """Fit `image` to `size`, inferring `source_bleed` if it is None. If `is_back`, any rotation is reversed."""
    metrics = image.metrics.orient_like(size.dimensions)
    rotation = 0 if metrics == image.metrics else -90 if is_back else 90
    bleed = infer_source_bleed(metrics, size.dimensions) if source_bleed is None else source_bleed
    return FittedImage(image, size, bleed, rotation)


def layout_image_face(fitted: FittedImage, bleed: float, corners: RoundedCorners | None) -> DisplayPage:
    """Return the page for `fitted`, covered out to `bleed`, with the `corners` that `detect_corners` found filled."""
    trim = Rect(0, 0, *fitted.size.dimensions)
    content, target = trim.expand(fitted.source_bleed, fitted.source_bleed), trim.expand(bleed, bleed)
    image = _place_image(fitted, content)
    items: list[DisplayItem] = []
    for clip, x_sign, x_offset, y_sign, y_offset in iter_reflections(content, target):
        reflected = GroupItem(0, 0, [image], (x_sign, 0, 0, y_sign, x_offset, y_offset))
        items.append(GroupItem(0, 0, [reflected], clip=_create_path(clip)))
    radius = corners.radius * min(trim.size) if corners else 0
    if corners:
        items += _create_corner_patches(corners, target, radius + bleed + 0.5)
    items.append(GroupItem(0, 0, [image], clip=_create_path(content.intersect(target), radius)))
    return DisplayPage(trim.width, trim.height, items)


def _place_image(fitted: FittedImage, box: Rect) -> DisplayItem:
    """Scale the image to cover `box`, about its center."""
    width, height = fitted.image.metrics.get_size(fitted.resolution)
    item = ImageItem(-width / 2, -height / 2, width, height, fitted.image.asset)
    sine = fitted.rotation // 90
    return GroupItem(*box.center, [item], (0, sine, -sine, 0, 0, 0) if sine else None)


def detect_corners(fitted: FittedImage) -> RoundedCorners | None:
    """Return the corners of `fitted`, if it is a rectangular card with no bleed whose corners are already rounded."""
    asset = fitted.image.asset
    if asset.is_vector or fitted.source_bleed or fitted.size.outline != "rectangle":
        return None

    def find_corners() -> bytes:
        with open_raster(asset) as raster:
            raster.draft(None, _CORNER_SAMPLE_SIZE)
            ImageOps.exif_transpose(raster, in_place=True)
            pixels = raster.rotate(-fitted.rotation, expand=True) if fitted.rotation else raster
            return pickle.dumps(find_rounded_corners(pixels))

    key = b"%d %b" % (fitted.rotation, asset.cache_key)
    corners: RoundedCorners | None = pickle.loads(cache_on_disk("card-corners", key, find_corners))
    return corners


def _create_corner_patches(corners: RoundedCorners, box: Rect, side: float) -> list[DisplayItem]:
    origins = product((box.bottom, box.top - side), (box.left, box.right - side))  # display y increases downward
    return [
        PathItem(create_rectangle(x, y, side, side), color)
        for (y, x), color in zip(origins, corners.colors, strict=True)
    ]


def _create_path(box: Rect, radius: float = 0) -> list[PathSegment]:
    return create_rectangle(box.left, box.bottom, box.width, box.height, radius)
