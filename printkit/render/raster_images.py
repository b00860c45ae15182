"""Prepares raster images: upright, cropped to what is visible, no finer than needed, and in the edition's colours."""

import math
import os
import warnings
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from contextvars import copy_context
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageOps
lazy from PIL import ImageCms
lazy from PIL.ImageFile import ImageFile

from printkit.formats.images import ImageAsset, open_raster, validate_pixels
from printkit.pdf.content_canvas import ContentCanvas
from printkit.pdf.document_canvas import DocumentCanvas
from printkit.render.image_encoding import (
    EncodedImage,
    embed_image,
    encode_losslessly,
    encode_pixels,
    get_cache_key,
    is_photographic,
    wrap_jpeg,
    wrap_png,
)
from printkit.render.options import RenderOptions
from printkit.render.page_content import ImageUsage
from printkit.runtime.disk_cache import cache_on_disk
from printkit.runtime.session import cache_in_session, get_session
lazy from printkit.render.line_art import convert_raster_to_line_art

PRINT_PPI = 300
_BILEVEL_PPI = 1200
_PROBE_SIZE = 72  # points at which an SVG is rendered to test it for transparency
_PROGRESS_INTERVAL = 0.25  # seconds
_MAX_THREADS = 4  # each image may be hundreds of megabytes when decoded
_MAX_EXCESS_RESOLUTION = 1.5  # an image only this much finer than needed is not resampled
_MAX_CROPPED_FRACTION = 0.8  # an image of which more is visible is not cropped
_CROP_MARGIN = 4  # pixels, so that a viewer can interpolate up to the clipping path
_JPEG_SCALES = (1 / 8, 1 / 4, 1 / 2)
_MAX_SNAPPED_EXCESS = 1.1
_JPEG_FORMATS = ("JPEG", "MPO")
_NATIVE_MODES = (("L", "rgb"), ("L", "cmyk"), ("RGB", "rgb"))  # an image's mode, and an edition's colour mode
_PNG_BIT_DEPTH_OFFSET, _PNG_INTERLACE_OFFSET = 24, 28


class _CropBox(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int


class _RasterRequest(NamedTuple):
    image: ImageAsset
    ppi: float
    crop_box: _CropBox | None  # in the upright image's pixels


def embed_raster_images(canvas: DocumentCanvas, usages: Sequence[ImageUsage], options: RenderOptions) -> list[str]:
    """Add an XObject for each of `usages` to `canvas`, prepared for `options`, and return their references."""
    requests, references = [_create_request(usage, options) for usage in usages], list[str]()
    # Pillow releases the GIL. The threads change the warning filters, and may restore them in any order.
    with warnings.catch_warnings(), ThreadPoolExecutor(min(_MAX_THREADS, os.process_cpu_count() or 1)) as pool:
        futures = [pool.submit(copy_context().run, _prepare_image, request, options) for request in requests]
        for request, future in zip(requests, futures, strict=True):
            while not wait([future], _PROGRESS_INTERVAL).done:  # one large image may take seconds
                get_session().report_progress("Preparing images", len(references), len(requests))
            reference = embed_image(canvas, future.result())
            references.append(_position_crop(canvas, reference, request) if request.crop_box else reference)
            get_session().report_progress("Preparing images", len(references), len(requests))
    return references


def _create_request(usage: ImageUsage, options: RenderOptions) -> _RasterRequest:
    image = usage.image.at_print_size(usage.width, usage.height)
    (pixel_width, pixel_height), visible = image.pixel_size, usage.visible
    ppi = round(min(pixel_width / usage.width, pixel_height / usage.height) * 72, 3)
    is_croppable = options.images.is_cropped and not options.images.preserves_jpegs
    if not is_croppable or visible.width * visible.height > _MAX_CROPPED_FRACTION:
        return _RasterRequest(image, ppi, None)
    margin = math.ceil(_CROP_MARGIN * max(1, ppi / PRINT_PPI))
    crop_box = _CropBox(
        left=max(0, math.floor(visible.left * pixel_width) - margin),
        top=max(0, math.floor((1 - visible.top) * pixel_height) - margin),
        right=min(pixel_width, math.ceil(visible.right * pixel_width) + margin),
        bottom=min(pixel_height, math.ceil((1 - visible.bottom) * pixel_height) + margin),
    )
    return _RasterRequest(image, ppi, crop_box)


def _position_crop(canvas: DocumentCanvas, reference: str, request: _RasterRequest) -> str:
    """Wrap the cropped image in a form of the whole image's size, so that no page's content depends on the crop."""
    assert request.crop_box
    (left, top, right, bottom), (width, height) = request.crop_box, request.image.pixel_size
    form_canvas = ContentCanvas()
    form_canvas.transform((right - left) / width, 0, 0, (bottom - top) / height, left / width, 1 - bottom / height)
    form_canvas.doForm("Crop")
    return canvas.add_form(form_canvas.finish_stream("/BBox[0 0 1 1]"), {}, {"Crop": reference})


@cache_in_session(max_entries=512)
def _prepare_image(request: _RasterRequest, options: RenderOptions) -> EncodedImage:
    needed_ppi = math.inf if options.images.preserves_jpegs else options.images.ppi
    with open_raster(request.image) as source:
        if source.format in _JPEG_FORMATS and _can_pass_through(source, request, options, needed_ppi):
            content = request.image.read_raster_bytes()
            if 8 * len(content) <= options.images.max_passthrough_bits * source.width * source.height:
                encoded = EncodedImage(wrap_jpeg(content, source))
                cache_on_disk("valid-images", request.image.cache_key, lambda: _validate_source(source))
                return encoded
    key = request.image.cache_key + repr((request.ppi, request.crop_box)).encode()
    return EncodedImage.from_bytes(
        cache_on_disk("images", key + get_cache_key(options), lambda: _convert_image(request, options).to_bytes())
    )


def _validate_source(source: ImageFile) -> bytes:
    validate_pixels(source)
    return b""


def _can_pass_through(source: ImageFile, request: _RasterRequest, options: RenderOptions, needed_ppi: float) -> bool:
    return (
        (source.mode, options.color_mode) in _NATIVE_MODES
        and not (request.crop_box or _get_source_profile(source) or source.has_transparency_data)
        and request.image.is_stored_upright
        and _choose_scale(request.ppi, needed_ppi) == 1
    )


def _choose_scale(ppi: float, needed_ppi: float) -> float:
    return needed_ppi / ppi if ppi > needed_ppi * _MAX_EXCESS_RESOLUTION else 1


def _snap_to_decoder_scale(scale: float) -> float:
    """A JPEG decoder reduces by a power of two at no cost, whereas resampling takes longer than decoding."""
    return next((step for step in _JPEG_SCALES if scale <= step <= scale * _MAX_SNAPPED_EXCESS), scale)


def _get_source_profile(source: ImageFile) -> bytes | None:
    profile: bytes | None = source.info.get("icc_profile")
    return None if profile and b"sRGB" in profile else profile


def _convert_image(request: _RasterRequest, options: RenderOptions) -> EncodedImage:
    with open_raster(request.image) as source:
        is_jpeg, profile = source.format in _JPEG_FORMATS, _get_source_profile(source)
        is_reusable_png = source.format == "PNG" and _can_pass_through(source, request, options, PRINT_PPI)
        needed_ppi = options.images.ppi if is_jpeg else _BILEVEL_PPI if source.mode == "1" else PRINT_PPI
        scale = _choose_scale(request.ppi, needed_ppi)
        scale = _snap_to_decoder_scale(scale) if is_jpeg else scale
        pixels, alpha = _split_alpha(_decode_image(source, request, scale))
    pixels, ppi = _convert_colors(pixels, profile, options), request.ppi * scale
    if options.color_mode == "black":
        samples = encode_losslessly(convert_raster_to_line_art(pixels, alpha, ppi))
        return EncodedImage(samples, encode_losslessly(alpha) if alpha else None)
    is_photograph = is_jpeg or is_photographic(pixels, alpha)
    if is_reusable_png and not is_photograph:
        png = request.image.read_raster_bytes()
        if png[_PNG_BIT_DEPTH_OFFSET] == 8 and not png[_PNG_INTERLACE_OFFSET]:
            return EncodedImage(wrap_png(png, pixels))
    if is_photograph and (scale := _choose_scale(ppi, options.images.ppi)) < 1:
        size = math.ceil(pixels.width * scale), math.ceil(pixels.height * scale)
        pixels, alpha = pixels.resize(size), alpha.resize(size) if alpha else None
    samples = encode_pixels(pixels, options, is_photograph=is_photograph)
    return EncodedImage(samples, encode_losslessly(alpha) if alpha else None)


def _decode_image(source: ImageFile, request: _RasterRequest, scale: float) -> Image.Image:
    """Return the requested part of `source`, upright and at `scale`. A JPEG is decoded at a reduced size."""
    full_width, full_height = request.image.pixel_size
    left, top, right, bottom = request.crop_box or (0, 0, full_width, full_height)
    source.draft(None, (math.ceil(source.width * scale), math.ceil(source.height * scale)))
    if not request.image.is_stored_upright:
        ImageOps.exif_transpose(source, in_place=True)
    box = (
        left * source.width / full_width,
        top * source.height / full_height,
        right * source.width / full_width,
        bottom * source.height / full_height,
    )
    size = math.ceil((right - left) * scale), math.ceil((bottom - top) * scale)
    return _convert_to_eight_bits(source).resize(size, Image.Resampling.LANCZOS, box, reducing_gap=2)


def _convert_to_eight_bits(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        return image.point(lambda level: level / 257).convert("L")
    mode = "CMYK" if image.mode == "CMYK" else "L" if image.mode in ("1", "L", "LA") else "RGB"
    mode += "A" if image.has_transparency_data else ""
    return image if image.mode == mode else image.convert(mode)


def _split_alpha(image: Image.Image) -> tuple[Image.Image, Image.Image | None]:
    if image.mode not in ("LA", "RGBA"):
        return image, None
    alpha = image.getchannel("A")
    return image.convert(image.mode.removesuffix("A")), None if alpha.getextrema() == (255, 255) else alpha


def _convert_colors(image: Image.Image, profile: bytes | None, options: RenderOptions) -> Image.Image:
    """Return `image` in gray or sRGB, unless it is CMYK for a CMYK press."""
    if image.mode == "L" or (image.mode, options.color_mode) == ("CMYK", "cmyk"):
        return image
    if profile:
        with suppress(ImageCms.PyCMSError):  # like a browser, ignore a profile that does not fit its image
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode="RGB") or image
    return image.convert("L" if options.color_mode == "black" else "RGB")


@cache_in_session(max_entries=4096)
def has_raster_transparency(image: ImageAsset) -> bool:
    """Return whether any pixel of the raster `image` is not opaque."""
    with open_raster(image.at_print_size(_PROBE_SIZE, _PROBE_SIZE)) as source:
        return source.has_transparency_data and _split_alpha(_convert_to_eight_bits(source))[1] is not None
