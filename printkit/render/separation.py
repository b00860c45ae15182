"""Converts pixels between sRGB and CMYK through an ICC profile, within an ink limit."""

from io import BytesIO
from typing import Any

from PIL import Image, ImageChops, ImageCms, ImageMath

from printkit.formats.icc import OutputProfile, load_bundled_profile
from printkit.runtime.session import cache_in_session

_STRIP_HEIGHT = 256  # exact arithmetic takes 32 bits for each sample, so it runs on strips
_ROUNDING_ERROR = 3  # the most by which an ink total from `_compute_quarter_totals` is too low


@cache_in_session(max_entries=8)
def _build_transform(profile: OutputProfile | None, input_mode: str) -> ImageCms.ImageCmsTransform:
    profiles = {"RGB": ImageCms.createProfile("sRGB"), "CMYK": BytesIO((profile or load_bundled_profile()).content)}
    output_mode = "CMYK" if input_mode == "RGB" else "RGB"
    return ImageCms.buildTransform(
        profiles[input_mode],  # type: ignore[arg-type]
        profiles[output_mode],  # type: ignore[arg-type]
        input_mode,
        output_mode,
        ImageCms.Intent.RELATIVE_COLORIMETRIC,
        ImageCms.Flags.BLACKPOINTCOMPENSATION,
    )


def convert_to_rgb(image: Image.Image, profile: OutputProfile | None) -> Image.Image:
    """Return the CMYK `image` as it prints under `profile`, in sRGB."""
    return _build_transform(profile, "CMYK").apply(image)


def convert_to_cmyk(image: Image.Image, profile: OutputProfile | None, *, has_black_grays: bool) -> Image.Image:
    """Return the sRGB `image` separated by `profile`. With `has_black_grays`, neutral pixels use only black ink."""
    separated = _build_transform(profile, "RGB").apply(image)
    if has_black_grays:
        red, green, blue = image.split()
        chroma = ImageChops.lighter(ImageChops.difference(red, green), ImageChops.difference(green, blue))
        no_ink = Image.new("L", image.size)
        grays = Image.merge("CMYK", [no_ink, no_ink, no_ink, green.point(_compute_black_curve(profile))])
        separated.paste(grays, mask=chroma.point([255] + [0] * 255))
    return separated


@cache_in_session(max_entries=4)
def _compute_black_curve(profile: OutputProfile | None) -> list[int]:
    """Return the amount of black ink that prints closest to each gray level."""
    ramp = Image.frombytes("CMYK", (256, 1), b"".join(bytes((0, 0, 0, amount)) for amount in range(256)))
    levels = convert_to_rgb(ramp, profile).convert("L").tobytes()
    return [255, *(sum(printed > level for printed in levels[1:]) for level in range(1, 255)), 0]


def may_exceed_ink_limit(image: Image.Image, ink_limit: float) -> bool:
    """Return whether a pixel of the CMYK `image` has more than `ink_limit` per cent of ink, or within 1.2% of it."""
    highest_quarter: Any = _compute_quarter_totals(image).getextrema()[1]
    return bool(4 * highest_quarter + _ROUNDING_ERROR > ink_limit * 2.55)


def _compute_quarter_totals(image: Image.Image) -> Image.Image:
    cyan, magenta, yellow, black = image.split()
    return ImageChops.add(ImageChops.add(cyan, magenta, 2), ImageChops.add(yellow, black, 2), 2)


def limit_ink(image: Image.Image, ink_limit: float) -> Image.Image:
    """Return the CMYK `image` with cyan, magenta and yellow reduced wherever the total exceeds `ink_limit` per cent."""
    if not may_exceed_ink_limit(image, ink_limit):
        return image
    limited = Image.new("CMYK", image.size)
    for top in range(0, image.height, _STRIP_HEIGHT):
        strip = image.crop((0, top, image.width, min(top + _STRIP_HEIGHT, image.height)))
        limited.paste(_limit_strip(strip, int(ink_limit * 2.55)), (0, top))
    return limited


def _limit_strip(strip: Image.Image, max_total: int) -> Image.Image:
    cyan, magenta, yellow, black = strip.split()
    total = ImageMath.lambda_eval(lambda args: args["c"] + args["m"] + args["y"], c=cyan, m=magenta, y=yellow)
    allowed = ImageMath.lambda_eval(
        lambda args: args["min"](args["max"](max_total - args["k"], 0), args["total"]), k=black, total=total
    )
    plates = [
        ImageMath.lambda_eval(
            lambda args: args["plate"] * args["allowed"] / args["total"], plate=plate, allowed=allowed, total=total
        ).convert("L")
        for plate in (cyan, magenta, yellow)
    ]
    return Image.merge("CMYK", [*plates, black])
