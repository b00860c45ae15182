"""Encodes pixels as the data of an image XObject, losslessly or as JPEG."""

import marshal
import zlib
from io import BytesIO
from typing import NamedTuple, Self

lazy import PIL
lazy from PIL import Image, ImageChops

from printkit.pdf.document_canvas import DocumentCanvas
from printkit.render.options import LOSSLESS_QUALITY, RenderOptions
lazy from printkit.render.separation import convert_to_cmyk, limit_ink, may_exceed_ink_limit

_COLOR_SPACES = {"L": "DeviceGray", "RGB": "DeviceRGB", "CMYK": "DeviceCMYK"}
_MIN_PHOTOGRAPH_PIXELS = 128 * 128
_MAX_FLAT_FRACTION = 0.6  # of a photograph's pixels, that equal their neighbour
_MAX_PALETTE_SIZE = 256
_MAX_GRAY_PALETTE_SIZE = 16
_MIN_FULL_CHROMA_QUALITY = 90
_INK_HEADROOMS = (10, 25)  # per cent below the ink limit, to absorb JPEG's errors
_PNG_SIGNATURE_LENGTH = 8
_JPEG_START_OF_SCAN, _JPEG_JFIF_SEGMENT, _JPEG_ADOBE_SEGMENT = 0xDA, 0xE0, 0xEE


class ImageStream(NamedTuple):
    """The encoded data of an image, its dictionary entries and its filter."""

    data: bytes
    entries: str
    filter_name: str = "FlateDecode"


class EncodedImage(NamedTuple):
    """An image's samples, and its mask: soft (`SMask`) or one-bit (`Mask`), as `mask_key` says."""

    samples: ImageStream
    mask: ImageStream | None = None
    mask_key: str = "SMask"

    def to_bytes(self) -> bytes:
        """Return the image serialized for the disk cache."""
        return marshal.dumps((tuple(self.samples), self.mask and tuple(self.mask), self.mask_key))

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        """Return the image that `to_bytes` serialized as `content`."""
        samples, mask, mask_key = marshal.loads(content)
        return cls(ImageStream(*samples), mask and ImageStream(*mask), mask_key)


def embed_image(canvas: DocumentCanvas, image: EncodedImage) -> str:
    """Add `image` to `canvas`, and return its reference."""
    mask_entry = f"/{image.mask_key} {canvas.add_stream(*image.mask)}" if image.mask else ""
    return canvas.add_stream(image.samples.data, image.samples.entries + mask_entry, image.samples.filter_name)


def get_cache_key(options: RenderOptions) -> bytes:
    """Return all that `encode_pixels` depends on besides the pixels, given `options`."""
    settings = (options.color_mode, options.ink_limit, options.profile, options.images, PIL.__version__)
    return repr(settings).encode()


def is_photographic(image: Image.Image, alpha: Image.Image | None = None) -> bool:
    """Return whether `image` has continuous tone where `alpha` shows it, unlike a diagram, which JPEG would blur."""
    if image.width * image.height < _MIN_PHOTOGRAPH_PIXELS:
        return False
    if image.getcolors(_MAX_GRAY_PALETTE_SIZE if image.mode == "L" else _MAX_PALETTE_SIZE):
        return False
    gray = image.convert("L")
    histogram = ImageChops.difference(gray, ImageChops.offset(gray, 2, 2)).histogram(alpha)
    return histogram[0] < _MAX_FLAT_FRACTION * sum(histogram)


def encode_pixels(image: Image.Image, options: RenderOptions, *, is_photograph: bool) -> ImageStream:
    """Return `image` in the colour space of `options`: as JPEG if `is_photograph`, or else losslessly."""
    if image.mode == "RGB" and options.color_mode == "cmyk":
        image = convert_to_cmyk(image, options.profile, has_black_grays=not is_photograph)
    quality = options.images.quality if is_photograph else LOSSLESS_QUALITY
    if image.mode == "CMYK":
        return _encode_cmyk(image, quality, options.ink_limit)
    return _encode_jpeg(image, quality) if quality < LOSSLESS_QUALITY else encode_losslessly(image)


def _encode_cmyk(image: Image.Image, quality: int, ink_limit: float) -> ImageStream:
    """JPEG is used only if every decoded pixel is within `ink_limit`."""
    for headroom in _INK_HEADROOMS if quality < LOSSLESS_QUALITY else ():
        stream = _encode_jpeg(limit_ink(image, ink_limit - headroom), quality)
        with Image.open(BytesIO(stream.data)) as decoded:
            if not may_exceed_ink_limit(decoded, ink_limit):
                return stream
    return encode_losslessly(limit_ink(image, ink_limit))


def _encode_jpeg(image: Image.Image, quality: int) -> ImageStream:
    buffer = BytesIO()
    subsampling = "4:2:0" if image.mode == "RGB" and quality < _MIN_FULL_CHROMA_QUALITY else "4:4:4"
    image.save(buffer, "JPEG", quality=quality, subsampling=subsampling)
    return wrap_jpeg(buffer.getvalue(), image)


def encode_losslessly(image: Image.Image) -> ImageStream:
    """Return `image` compressed with PNG's predictors. Four inks pass through the PNG encoder as RGBA."""
    buffer = BytesIO()
    bare_image = Image.frombytes(image.mode.replace("CMYK", "RGBA"), image.size, image.tobytes())
    bare_image.save(buffer, "PNG", compress_level=3)
    return wrap_png(buffer.getvalue(), image)


def encode_stencil(mask: Image.Image) -> ImageStream:
    """Return the one-bit `mask` as a stencil that shows an image where the mask is white."""
    entries = f"/Type/XObject/Subtype/Image/Width {mask.width}/Height {mask.height}/ImageMask true/Decode[1 0]"
    return ImageStream(zlib.compress(mask.tobytes()), entries)


def wrap_png(png: bytes, image: Image.Image) -> ImageStream:
    """Return the compressed rows of the eight-bit file `png`, which holds `image`. PDF reads them unchanged."""
    offset, chunks = _PNG_SIGNATURE_LENGTH, []
    while offset < len(png) and (chunk_type := png[offset + 4 : offset + 8]) != b"IEND":
        length = int.from_bytes(png[offset : offset + 4])
        if chunk_type == b"IDAT":
            chunks.append(png[offset + 8 : offset + 8 + length])
        offset += length + 12
    predictor = f"/DecodeParms<</Predictor 15/Colors {len(image.getbands())}/Columns {image.width}>>"
    return ImageStream(b"".join(chunks), _format_entries(image) + predictor)


def wrap_jpeg(jpeg: bytes, image: Image.Image) -> ImageStream:
    """Return the file `jpeg`, which holds `image`, without its metadata."""
    decode = "/Decode[1 0 1 0 1 0 1 0]" if image.mode == "CMYK" else ""  # Pillow inverts the inks, as Adobe does
    return ImageStream(_strip_jpeg_metadata(jpeg), _format_entries(image) + decode, "DCTDecode")


def _format_entries(image: Image.Image) -> str:
    size = f"/Width {image.width}/Height {image.height}"
    return f"/Type/XObject/Subtype/Image{size}/ColorSpace/{_COLOR_SPACES[image.mode]}/BitsPerComponent 8"


def _strip_jpeg_metadata(jpeg: bytes) -> bytes:
    """A photo's EXIF data can give its owner's address, and phones append videos after its end."""
    segments, offset = [jpeg[:2]], 2
    while (offset := jpeg.index(b"\xff", offset)) and (marker := jpeg[offset + 1]) != _JPEG_START_OF_SCAN:
        if marker in (0x00, 0xFF):  # padding
            offset += 1
            continue
        end = offset + 2 + int.from_bytes(jpeg[offset + 2 : offset + 4])
        if marker <= _JPEG_JFIF_SEGMENT or marker == _JPEG_ADOBE_SEGMENT:  # these two affect the colours
            segments.append(jpeg[offset:end])
        offset = end
    return b"".join([*segments, jpeg[offset:].partition(b"\xff\xd9")[0], b"\xff\xd9"])
