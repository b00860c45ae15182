"""Form fields, as an AcroForm. A widget draws only its value; the page draws its rules and boxes."""

import math
from collections.abc import Mapping
from itertools import chain
from typing import NamedTuple

from printkit.core.form_binding import INITIAL_VALUE_KEY
from printkit.display.fonts import Font
from printkit.display.items import FormFieldItem
from printkit.pdf.document_canvas import DocumentCanvas
from printkit.pdf.syntax import (
    compress_content,
    format_array,
    format_dictionary,
    format_number,
    format_numbers,
    format_string,
)
from printkit.render.font_embedding import embed_font
from printkit.render.glyph_encoding import FontEncoding
from printkit.render.page_content import PositionedItem

_INPUT_RANGES = (
    range(0x20, 0x7F),
    range(0xA0, 0x180),  # accented Latin
    range(0x1A0, 0x1B1),  # Vietnamese
    range(0x218, 0x21C),  # Romanian
    range(0x384, 0x3CF),  # Greek
    range(0x400, 0x460),  # Cyrillic
    range(0x490, 0x492),
    range(0x1EA0, 0x1EFA),  # Vietnamese
)
_INPUT_PUNCTUATION = "–—‘’‚“”„†‡•…‹›€№−"
_MULTILINE_FLAG = 1 << 12
_PUSH_BUTTON_FLAG = 1 << 16
_COMBO_FLAG = 1 << 17
_QUADDINGS = frozendict(centre=1, right=2)
# PDFium replaces a field's font outside Western European text, unless its resource has a symbol font's name.
_FIRST_FONT_NAME = "Webdings"
_IMPORT_IMAGE_ACTION = "/A<</S/JavaScript/JS(event.target.buttonImportIcon\\(\\);)>>"


class _Widget(NamedTuple):
    field: FormFieldItem
    reference: str
    entries: str


class AcroFormBuilder:
    """Collects a document's widgets into fields. Canvas.acroForm is not used, since it accepts only Latin-1."""

    def __init__(self, canvas: DocumentCanvas, value_appearances: Mapping[PositionedItem[FormFieldItem], str]) -> None:
        self._value_appearances = value_appearances
        self._canvas = canvas
        self._font_names: dict[Font, str] = {}
        self._appearances: dict[tuple[str, str], str] = {}
        self._widgets: dict[str, list[_Widget]] = {}  # by field name

    def add_widget(self, positioned: PositionedItem[FormFieldItem], reference: str, entries: str) -> None:
        """Define the reserved object `reference` as the widget of `positioned`, with the extra `entries`."""
        field, (width, height) = positioned.item, positioned.bounds.size
        empty_appearance = self._add_appearance(width, height, "")
        if field.kind == "tick":
            checked_appearance = self._add_appearance(width, height, _format_check_mark(width, height))
            entries += f"/AS{_format_state(field)}/AP<</N<</Yes {checked_appearance}/Off {empty_appearance}>>>>"
        else:
            entries += f"/AP<</N {self._value_appearances.get(positioned, empty_appearance)}>>"
        characteristics = f"/R {positioned.rotation}" if positioned.rotation else ""
        if field.kind == "image":
            entries, characteristics = entries + _IMPORT_IMAGE_ACTION, characteristics + "/TP 1"
        entries += f"/Type/Annot/Subtype/Widget/F 4/Rect[{format_numbers(positioned.bounds, 2)}]"
        entries += f"/BS<</W 0>>/MK<<{characteristics}>>"
        self._widgets.setdefault(field.name, []).append(_Widget(field, reference, entries))

    def write_form(self) -> None:
        """Write the fields and their fonts, and add the form to the document catalog if it has any."""
        if not self._widgets:
            return
        fields = format_array([self._write_field(widgets) for widgets in self._widgets.values()])
        fonts = format_dictionary({name: self._embed_input_font(font) for font, name in self._font_names.items()})
        default_appearance = f"/DA(/{_FIRST_FONT_NAME} 0 Tf 0 g)" if self._font_names else ""
        form = self._canvas.add_object(f"<</Fields{fields}/DR<</Font{fonts}>>{default_appearance}>>")
        self._canvas.set_catalog_entries({"AcroForm": form})

    def _write_field(self, widgets: list[_Widget]) -> str:
        first = widgets[0]
        field_entries = self._format_field_entries(first.field)
        if len(widgets) == 1:
            self._canvas.set_object(first.reference, f"<<{field_entries}{first.entries}>>")
            return first.reference
        kids = format_array(widget.reference for widget in widgets)
        parent = self._canvas.add_object(f"<<{field_entries}/Kids{kids}>>")
        for widget in widgets:
            self._canvas.set_object(widget.reference, f"<</Parent {parent}{widget.entries}>>")
        return parent

    def _format_field_entries(self, field: FormFieldItem) -> str:
        entries = f"/T{format_string(field.name)}/TU{format_string(field.help or field.name)}"
        if field.kind == "tick":
            return f"{entries}/FT/Btn/V{_format_state(field)}{INITIAL_VALUE_KEY}{_format_state(field)}"
        if field.kind == "image":
            return f"{entries}/FT/Btn/Ff {_PUSH_BUTTON_FLAG}"
        new_name = f"Field{len(self._font_names)}" if self._font_names else _FIRST_FONT_NAME
        font_name = self._font_names.setdefault(field.font, new_name)
        entries += f"/DA(/{font_name} {format_number(field.size)} Tf 0 g)/Q {_QUADDINGS.get(field.align, 0)}"
        if field.value:
            entries += f"/V{format_string(field.value)}{INITIAL_VALUE_KEY}{format_string(field.value)}"
        if field.kind == "choice":
            return f"{entries}/FT/Ch/Ff {_COMBO_FLAG}/Opt{format_array(map(format_string, ('', *field.choices)))}"
        return f"{entries}/FT/Tx/Ff {_MULTILINE_FLAG if field.kind == 'lines' else 0}"

    def _add_appearance(self, width: float, height: float, code: str) -> str:
        entries = f"/Type/XObject/Subtype/Form/BBox[0 0 {format_numbers((width, height), 2)}]/Resources<<>>"
        if (entries, code) not in self._appearances:
            self._appearances[entries, code] = self._canvas.add_stream(compress_content(code), entries)
        return self._appearances[entries, code]

    def _embed_input_font(self, font: Font) -> str:
        encoding = FontEncoding(font)
        for code_point in chain(*_INPUT_RANGES, map(ord, _INPUT_PUNCTUATION)):
            if glyph_id := font.hb_font.get_nominal_glyph(code_point):
                width = font.hb_font.get_glyph_h_advance(glyph_id)
                encoding.assign_code((glyph_id, chr(code_point), width))
        return embed_font(self._canvas, font, [encoding.characters], keep_cmap=True)[0]


def format_appearance_entries(positioned: PositionedItem[FormFieldItem]) -> str:
    """Return the form XObject entries of the appearance of the field `positioned`."""
    angle = math.radians(positioned.rotation)
    matrix = format_numbers((math.cos(angle), math.sin(angle), -math.sin(angle), math.cos(angle), 0, 0))
    return f"/BBox[0 0 {format_numbers((positioned.item.width, positioned.item.height), 2)}]/Matrix[{matrix}]"


def _format_state(field: FormFieldItem) -> str:
    return "/Yes" if field.value else "/Off"


def _format_check_mark(width: float, height: float) -> str:
    side = min(width, height)
    matrix = format_numbers((side, 0, 0, side, (width - side) / 2, (height - side) / 2))
    return f"{matrix} cm 0 G 0.13 w 1 J 1 j 0.18 0.5 m 0.42 0.22 l 0.84 0.82 l S"
