"""Records an SVG drawing as a form XObject. Its currentColor is the colour in force where it is placed."""

from itertools import pairwise

from printkit.core.geometry import IDENTITY, Matrix, multiply_matrices
from printkit.pdf.content_canvas import ContentCanvas, RecordedStream, SoftMask
from printkit.pdf.syntax import format_number, format_numbers
from printkit.render.colors import NEAR_BLACK_LEVEL, convert_gradient_stops, format_fill_color, get_svg_color
from printkit.render.options import RenderOptions
from printkit.runtime.session import cache_in_session
lazy from printkit.formats.images import ImageAsset
lazy from printkit.formats.svg.model import SvgGradient, SvgGroup, SvgPath
lazy from printkit.render.line_art import convert_drawing_to_line_art

_OFFSET_PRECISION = 5


def record_drawing(image: ImageAsset, scale: float, options: RenderOptions) -> RecordedStream:
    """Return the SVG `image` as a form in the colours of `options`. `scale` is its largest enlargement."""
    color_options = RenderOptions(color_mode=options.color_mode, ink_limit=options.ink_limit, profile=options.profile)
    return _record_drawing(image, scale if options.color_mode == "black" else 1, color_options)


@cache_in_session(max_entries=256)
def _record_drawing(image: ImageAsset, scale: float, options: RenderOptions) -> RecordedStream:
    assert image.drawing
    width, height, root = image.drawing["width"], image.drawing["height"], image.drawing["root"]
    if options.color_mode == "black":
        root = convert_drawing_to_line_art(root, scale)
    canvas = ContentCanvas()
    flipped_root: SvgGroup = {**root, "matrix": multiply_matrices(root["matrix"], (1, 0, 0, -1, 0, height))}
    _SvgPainter(canvas, options).draw_nodes([flipped_root], IDENTITY)
    return canvas.finish_stream(f"/BBox[0 0 {format_numbers((width, height), 5)}]")


def has_svg_transparency(node: SvgPath | SvgGroup) -> bool:
    """Return whether `node` or any of its descendants has an opacity or a mask."""
    if node["kind"] == "path":
        return node["alpha"] != [1, 1]
    return node["opacity"] < 1 or node["mask"] is not None or any(map(has_svg_transparency, node["children"]))


class _SvgPainter:
    """Passes paths as prepared operators, which is the form in which the SVG converter caches them."""

    def __init__(self, canvas: ContentCanvas, options: RenderOptions) -> None:
        self._canvas = canvas
        self._options = options

    def draw_nodes(self, nodes: list[SvgPath | SvgGroup], matrix: Matrix) -> None:
        """Draw `nodes`, which `matrix` maps to the coordinates of the enclosing form."""
        for node in nodes:
            if node["kind"] != "path":
                self._draw_group(node, matrix)
            elif node["alpha"] == [1, 1]:
                self._draw_path(node, matrix)
            else:
                self._canvas.saveState()
                self._canvas.setFillAlpha(node["alpha"][0])
                self._canvas.setStrokeAlpha(node["alpha"][1])
                self._draw_path(node, matrix)
                self._canvas.restoreState()

    def _draw_group(self, group: SvgGroup, outer: Matrix) -> None:
        canvas, mask = self._canvas, group["mask"]
        canvas.saveState()
        # Canvas.transform rounds to six decimal places, which distorts a drawing with a very large viewBox.
        canvas.addLiteral(f"{format_numbers(group['matrix'], 9)} cm {group['clip']}")
        if group["opacity"] == 1 and not mask:
            self.draw_nodes(group["children"], multiply_matrices(group["matrix"], outer))
        else:
            if mask:
                with canvas.record_group("DeviceRGB") as mask_name:
                    _SvgPainter(canvas, RenderOptions()).draw_nodes(mask["children"], IDENTITY)
                canvas.set_soft_mask(SoftMask(mask["source"], mask_name))
            with canvas.draw_group(group["opacity"]):
                self.draw_nodes(group["children"], IDENTITY)
        canvas.restoreState()

    def _draw_path(self, path: SvgPath, matrix: Matrix) -> None:
        fill, stroke, (fill_gradient, stroke_gradient) = path["fill"], path["stroke"], path["gradients"]
        if not fill and not stroke:
            return
        state = f"{format_number(path['stroke_width'], 7)} w {path['stroke_operators']}" if stroke else ""
        if fill_gradient:
            state += f"/Pattern cs/{self._add_pattern(fill_gradient, matrix)} scn "
        elif isinstance(fill, list):
            state += format_fill_color(get_svg_color(fill), self._options, max(fill) < NEAR_BLACK_LEVEL) + " "
        if stroke_gradient:
            state += f"/Pattern CS/{self._add_pattern(stroke_gradient, matrix)} SCN "
        elif isinstance(stroke, list):
            state += format_fill_color(get_svg_color(stroke), self._options, True).upper() + " "
        operator = ("B" if stroke else "f") + ("*" if path["even_odd"] else "") if fill else "S"
        self._canvas.addLiteral(f"q {state}{path['path']}{operator} Q")

    def _add_pattern(self, gradient: SvgGradient, matrix: Matrix) -> str:
        """A pattern is positioned in the form's own coordinates, whatever matrix is in force."""
        pattern_matrix = format_numbers(multiply_matrices(gradient["matrix"], matrix), 9)
        shading = _format_shading(gradient, self._options)
        return self._canvas.add_resource("Pattern", f"<</PatternType 2/Shading{shading}/Matrix[{pattern_matrix}]>>")


def _format_shading(gradient: SvgGradient, options: RenderOptions) -> str:
    """Canvas's gradients cannot paint a stroke or have a focal point, as SVG's can."""
    rgb_stops = [(offset, (red, green, blue)) for offset, red, green, blue, _ in gradient["stops"]]
    functions, end_offsets = [], []
    for (start, start_color), (end, end_color) in pairwise(convert_gradient_stops(rgb_stops, options)):
        if round(start, _OFFSET_PRECISION) < round(end, _OFFSET_PRECISION):
            colors = f"/C0[{format_numbers(start_color)}]/C1[{format_numbers(end_color)}]"
            functions.append(f"<</FunctionType 2/Domain[0 1]/N 1{colors}>>")
            end_offsets.append(end)
    intervals = f"/Bounds[{format_numbers(end_offsets[:-1], _OFFSET_PRECISION)}]/Encode[{'0 1 ' * len(functions)}]"
    function = f"<</FunctionType 3/Domain[0 1]/Functions[{''.join(functions)}]{intervals}>>"
    coordinates = gradient["coordinates"]
    geometry = f"/ShadingType {len(coordinates) // 2}/Coords[{format_numbers(coordinates, 6)}]"
    color_space = "DeviceCMYK" if options.color_mode == "cmyk" else "DeviceRGB"
    return f"<<{geometry}/ColorSpace/{color_space}/Extend[true true]/Function{function}>>"
