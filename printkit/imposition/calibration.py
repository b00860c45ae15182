"""The test sheet from which a user reads a printer's flip edge, scale error and back offset."""

from printkit.core.diagnostics import OptionFormatter, create_input_error, format_options, mark_command, mark_option
from printkit.core.units import MM, PAPER_SIZES, Size, format_paper_size
from printkit.imposition.printer_profile import MAX_OFFSET_MM, REFERENCE_LINE_LENGTH
from printkit.pdf.text_canvas import TextCanvas

_MARGIN = 18 * MM
_RULER_OFFSET = 32 * MM  # of each ruler from the sheet's center
_BODY_FONT_SIZE = 10.5


def render_calibration_sheet(paper: Size, option_formatter: OptionFormatter) -> bytes:
    """Return the two-page calibration PDF for `paper`, with its example worded by `option_formatter`."""
    width, height = sorted(paper)
    if width < 200 * MM or height < 270 * MM:
        message = f"The test sheet needs A4, Letter or larger paper, not {format_paper_size(paper)}."
        raise create_input_error(message, code="does-not-fit")
    canvas = TextCanvas((width, height))
    canvas.setViewerPreference("PrintScaling", "None")  # no duplex preference: the printer's own setting is measured
    canvas.setTitle("Printer test sheet")
    _draw_measurement_steps(canvas, width, height)
    _draw_rulers(canvas, width / 2, height / 2)
    _draw_saving_step(canvas, width, height, option_formatter)
    canvas.showPage()
    _draw_back(canvas, width, height)
    return canvas.to_bytes()


def _draw_step(canvas: TextCanvas, y: float, page_width: float, heading: str, text: str) -> float:
    """Draw `heading` at `y` with `text` below it, and return the baseline for the next step."""
    canvas.draw_heading(_MARGIN, y, heading, 11)
    width = page_width - 2 * _MARGIN
    return canvas.draw_paragraph(_MARGIN, y, text, width=width, font_size=_BODY_FONT_SIZE, leading=14) - 24


def _draw_measurement_steps(canvas: TextCanvas, width: float, height: float) -> None:
    steps = {
        "Printer test sheet": "Print this two-sided at actual size (100%), with the settings that you will use again.",
        "1  Flip": "Turn the sheet over like the page of a book. Note the word that is now at the top.",
        "2  Line": "Measure this line from end to end, in millimetres.",
    }
    y = height - _MARGIN - 10
    for heading, text in steps.items():
        y = _draw_step(canvas, y, width, heading, text)
    canvas.setLineWidth(0.4)
    canvas.line(_MARGIN, y, _MARGIN + REFERENCE_LINE_LENGTH, y)
    for x in (_MARGIN, _MARGIN + REFERENCE_LINE_LENGTH):
        canvas.line(x, y - 2 * MM, x, y + 2 * MM)
    text = "Hold this side towards you, against a light. Read where the lines on the back cross these two rulers."
    _draw_step(canvas, y - 30, width, "3  Right and 4  Up", text)


def _draw_rulers(canvas: TextCanvas, center_x: float, center_y: float) -> None:
    ruler_x, ruler_y = center_x + _RULER_OFFSET, center_y - _RULER_OFFSET
    for offset_mm in range(-MAX_OFFSET_MM, MAX_OFFSET_MM + 1):
        is_major = offset_mm % 5 == 0
        tick_length = (5 if is_major else 2.5) * MM
        x, y = center_x + offset_mm * MM, center_y + offset_mm * MM
        canvas.line(x, ruler_y, x, ruler_y + tick_length)
        canvas.line(ruler_x, y, ruler_x - tick_length, y)
        if is_major:
            canvas.draw_text(x, ruler_y - 7, str(offset_mm), 7.5, is_centered=True)
            canvas.draw_text(ruler_x + 10, y, str(offset_mm), 7.5, is_centered=True)
    canvas.draw_text(center_x - 28 * MM, ruler_y, "3  Right", _BODY_FONT_SIZE)
    canvas.draw_text(ruler_x - 4 * MM, center_y + 14 * MM, "4  Up", _BODY_FONT_SIZE)


def _draw_saving_step(canvas: TextCanvas, width: float, height: float, option_formatter: OptionFormatter) -> None:
    name = format_paper_size((width, height)).lower()
    paper = name if name in PAPER_SIZES else f"{width / MM:.0f}x{height / MM:.0f}mm"
    readings = {"paper": paper, "flip": "long", "line": 100, "right": 0, "up": 0}
    example = " ".join([mark_command("calibrate"), *(mark_option(key, value) for key, value in readings.items())])
    remark = f"Halves and minus signs are fine, as in {mark_option('right', -1.5)}."
    prompt = "Enter them like this, with your own word and numbers:"
    y = _draw_step(canvas, height / 2 - 60 * MM, width, "Save your readings", prompt) + 24
    for text, font_size in ((example, 12), (remark, _BODY_FONT_SIZE)):
        line = format_options(text, option_formatter)
        y = canvas.draw_paragraph(_MARGIN, y, line, width=width - 2 * _MARGIN, font_size=font_size, leading=24)


def _draw_back(canvas: TextCanvas, width: float, height: float) -> None:
    """Draw the back. Its lines are symmetric under a 180° rotation, so the rulers work for either flip edge."""
    x, y, arm_length = width / 2, height / 2, _RULER_OFFSET + 15 * MM
    canvas.setLineWidth(0.7)
    canvas.line(x - arm_length, y, x + arm_length, y)
    canvas.line(x, y - arm_length, x, y + arm_length)
    canvas.draw_text(x, height - _MARGIN - 6, "long", 28, is_centered=True)
    canvas.draw_text(x, _MARGIN + 6, "short", 28, rotation=180, is_centered=True)
