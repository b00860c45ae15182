"""Reads the colours and graphics features of pages through pypdf, since PDFium reports only RGB."""

import re
from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import Any, Literal, NamedTuple

lazy from PIL import Image, ImageChops, ImageMath

from printkit.formats.pdf_objects import get_entry, resolve_object

_NUMBER = rb"([-+]?[\d.]{1,20})\s+"
# Strings and inline images are matched only so that their content is skipped.
_COLOR_OPERATOR = re.compile(
    rb"\((?:[^\\()]|\\.)*+\)|\sID\s.*?(?:\sEI\s|\Z)"
    rb"|(?<![\w./])(?:" + _NUMBER * 4 + rb"(?:k|K|scn?|SCN?)|" + _NUMBER * 3 + rb"(?:rg|RG|scn?|SCN?))\b",
    re.DOTALL,
)
_NAME = re.compile(rb"/[^\s/\[\]<>()]+")
_COMPONENT_COUNTS = {"/DeviceCMYK": 4, "/DeviceRGB": 3, "/CalRGB": 3, "/Lab": 3}
_NON_PRESS_COLOR_SPACES = ("/DeviceRGB", "/CalRGB", "/CalGray", "/Lab", "/ICCBased")
_NON_PRESS_FILTERS = {"/LZWDecode", "/JBIG2Decode", "/JPXDecode"}
_IGNORED_PIXEL_FRACTION = 0.001  # the heaviest specks, such as JPEG's ringing

type GraphicsFeature = Literal[
    "rgb", "non-press color", "transparency", "transparency group", "transfer function", "non-press filter"
]


class GraphicsSummary(NamedTuple):
    """The highest ink total of some graphics, per cent, and the features that they use."""

    max_ink: float = 0
    features: frozenset[GraphicsFeature] = frozenset()


def _summarize_features(max_ink: float = 0, features: dict[GraphicsFeature, object] | None = None) -> GraphicsSummary:
    return GraphicsSummary(max_ink, frozenset(feature for feature, is_used in (features or {}).items() if is_used))


def _merge_summaries(summaries: Iterable[GraphicsSummary]) -> GraphicsSummary:
    distinct = {GraphicsSummary(), *summaries}
    features = frozenset(feature for summary in distinct for feature in summary.features)
    return GraphicsSummary(max(summary.max_ink for summary in distinct), features)


class GraphicsInspector:
    """Summarizes pages, and each shared XObject once. Images are decoded only if it `measures_ink`."""

    def __init__(self, *, measures_ink: bool) -> None:
        self._measures_ink = measures_ink
        self._summaries: dict[int, GraphicsSummary] = {}

    def inspect_page(self, page: Any) -> GraphicsSummary:
        """Return the summary of all that the pypdf `page` draws."""
        contents = page.get_contents()
        return _merge_summaries(self._inspect_content(b"" if contents is None else contents.get_data(), page))

    def _inspect_content(self, code: bytes, owner: Any) -> Iterator[GraphicsSummary]:
        is_group = get_entry(get_entry(owner, "/Group"), "/S") == "/Transparency"
        yield _summarize_features(0, {"transparency group": is_group, "non-press filter": _has_non_press_filter(owner)})
        for operands in set(_COLOR_OPERATOR.findall(code)):
            cmyk, rgb = [value for value in operands[:4] if value], [value for value in operands[4:] if value]
            yield _summarize_features(100 * sum(map(float, cmyk)), {"rgb": len(set(rgb)) > 1, "non-press color": rgb})
        names = {name.decode("latin-1") for name in set(_NAME.findall(code))}
        yield from map(_inspect_color_space, _iter_used_resources(owner, "/ColorSpace", names))
        yield from map(_inspect_graphics_state, _iter_used_resources(owner, "/ExtGState", names))
        yield from map(_inspect_shading, _iter_used_resources(owner, "/Shading", names))
        for pattern in _iter_used_resources(owner, "/Pattern", names):
            shading = get_entry(pattern, "/Shading")
            yield _inspect_shading(shading) if shading else self._inspect_stream(pattern)
        yield from map(self._inspect_stream, _iter_used_resources(owner, "/XObject", names))

    def _inspect_stream(self, stream: Any) -> GraphicsSummary:
        if id(stream) not in self._summaries:
            self._summaries[id(stream)] = GraphicsSummary()  # in case a form contains itself
            is_image = get_entry(stream, "/Subtype") == "/Image"
            parts = self._inspect_image(stream) if is_image else self._inspect_content(stream.get_data(), stream)
            self._summaries[id(stream)] = _merge_summaries(parts)
        return self._summaries[id(stream)]

    def _inspect_image(self, image: Any) -> Iterator[GraphicsSummary]:
        color_space = get_entry(image, "/ColorSpace")
        component_count = _count_components(color_space)
        yield _inspect_color_space(color_space)
        yield _summarize_features(
            _measure_image_ink(image, color_space) if component_count == 4 and self._measures_ink else 0,
            {
                "rgb": component_count == 3,
                "transparency": get_entry(image, "/SMask") or get_entry(image, "/SMaskInData"),
                "non-press filter": _has_non_press_filter(image),
            },
        )


def _iter_used_resources(owner: Any, category: str, names: set[str]) -> Iterator[Any]:
    resources = get_entry(get_entry(owner, "/Resources"), category, {})
    return (resource for name in resources if name in names and (resource := get_entry(resources, name)) is not None)


def _list_filters(stream: Any) -> set[str]:
    filters = get_entry(stream, "/Filter", [])
    return set(map(resolve_object, filters)) if isinstance(filters, list) else {filters}


def _has_non_press_filter(stream: Any) -> bool:
    return not _NON_PRESS_FILTERS.isdisjoint(_list_filters(stream))


def _inspect_graphics_state(state: Any) -> GraphicsSummary:
    is_transparent = (
        any(get_entry(state, key, 1) < 1 for key in ("/ca", "/CA"))
        or get_entry(state, "/SMask", "/None") != "/None"
        or get_entry(state, "/BM", "/Normal") not in ("/Normal", "/Compatible")
    )
    has_transfer = any(get_entry(state, key, "/Default") not in ("/Default", "/Identity") for key in ("/TR", "/TR2"))
    return _summarize_features(0, {"transparency": is_transparent, "transfer function": has_transfer})


def _get_base_color_space(color_space: Any) -> list[Any]:
    """Return the family and parameters of `color_space`, or of the space that it indexes."""
    family, *parameters = map(resolve_object, color_space) if isinstance(color_space, list) else [color_space]
    return _get_base_color_space(parameters[0]) if family == "/Indexed" else [family, *parameters]


def _count_components(color_space: Any) -> int:
    family, *parameters = _get_base_color_space(color_space)
    return int(get_entry(parameters[0], "/N")) if family == "/ICCBased" else _COMPONENT_COUNTS.get(family, 1)


def _inspect_color_space(color_space: Any) -> GraphicsSummary:
    family, *_ = _get_base_color_space(color_space)
    return _summarize_features(0, {"non-press color": family in _NON_PRESS_COLOR_SPACES})


def _inspect_shading(shading: Any) -> GraphicsSummary:
    color_space, function = get_entry(shading, "/ColorSpace"), get_entry(shading, "/Function")
    component_count = _count_components(color_space)
    segments = get_entry(function, "/Functions", [function]) if component_count == 4 else []
    totals = [100 * sum(get_entry(resolve_object(segment), key, [])) for segment in segments for key in ("/C0", "/C1")]
    ink = _summarize_features(max(totals, default=0), {"rgb": component_count == 3})
    return _merge_summaries([ink, _inspect_color_space(color_space)])


def _measure_image_ink(image: Any, color_space: Any) -> float:
    plates = dict(zip("cmyk", _decode_cmyk_image(image, color_space).split(), strict=True))
    quarter_totals = ImageMath.lambda_eval(
        lambda args: args["convert"]((args["c"] + args["m"] + args["y"] + args["k"]) / 4, "L"), **plates
    )
    histogram = quarter_totals.histogram()
    ignored_count = int(sum(histogram) * _IGNORED_PIXEL_FRACTION)
    return next((level * 400 / 255 for level in range(255, 0, -1) if sum(histogram[level:]) > ignored_count), 0)


def _decode_cmyk_image(image: Any, color_space: Any) -> Image.Image:
    size, samples, bit_depth = (image["/Width"], image["/Height"]), image.get_data(), image.get("/BitsPerComponent", 8)
    if color_space[0] == "/Indexed":
        table = resolve_object(color_space[3])
        palette = table.get_data() if hasattr(table, "get_data") else table.original_bytes
        indexed = Image.frombytes("P", size, samples, "raw", "P" if bit_depth == 8 else f"P;{bit_depth}")
        indexed.putpalette(palette[:1024], "RGBA")  # Pillow has no CMYK palette, but RGBA also has four channels
        return indexed.convert("RGBA")
    filters = _list_filters(image)
    if filters & {"/DCTDecode", "/JPXDecode"}:
        pixels: Image.Image = Image.open(BytesIO(samples))
    else:
        pixels = Image.frombytes("CMYK", size, samples[:: bit_depth // 8])
    # Pillow inverts every CMYK JPEG, whereas a PDF's Decode array says whether to.
    is_inverted = get_entry(image, "/Decode", [0])[0] == 1
    return ImageChops.invert(pixels) if ("/DCTDecode" in filters) != is_inverted else pixels
