"""Reads the field values of a filled PDF form, however the viewer saved it."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pypdf import PdfReader
from pypdf.errors import FileNotDecryptedError
from pypdf.generic import ArrayObject, DictionaryObject, StreamObject, create_string_object

from printkit.core import limits
from printkit.core.diagnostics import DiagnosticCollector, InputError, SourceLocation, create_input_error
from printkit.core.form_binding import INITIAL_VALUE_KEY
from printkit.core.scalars import describe_value, normalize_text
from printkit.formats.pdf_objects import get_entry, get_inherited_entry, iter_ancestors
from printkit.formats.pdf_reader import create_pdf_reader
from printkit.runtime.files import read_bytes


def read_form_fields(path: Path, diagnostics: DiagnosticCollector) -> dict[str, str | bool]:
    """Return each field's text or checked state in the PDF at `path`. Stray annotations go to `diagnostics`."""
    return _read_form(path, diagnostics)[0]


def _read_form(path: Path, diagnostics: DiagnosticCollector) -> tuple[dict[str, str | bool], dict[str, str | bool]]:
    """Return the current values, and those that printkit wrote."""
    content, location = read_bytes(path), SourceLocation(str(path))
    try:
        reader = create_pdf_reader(io.BytesIO(content))
        # Some viewers update only the pages' widgets, and others only the field tree, so both are read.
        widgets = _list_widgets(reader, location, diagnostics)
        fields = widgets + _list_terminal_fields(reader, len(widgets), location)
        values, initial_values = _read_values(fields, "/V", "/AS"), _read_values(fields, INITIAL_VALUE_KEY)
    except InputError:
        raise
    except FileNotDecryptedError:
        hint = "Save a copy without one."
        raise create_input_error("This PDF has a password.", location, hint, code="password-required") from None
    except Exception as error:  # a corrupt file can make pypdf raise almost any exception
        message = f"This file is not a readable PDF ({error})."
        raise create_input_error(message, location, "Save the form again.", code="invalid-pdf") from None
    if not values:
        hint = "Fill in a blank sheet and use Save or Download. “Print to PDF” removes the fields."
        raise create_input_error("This PDF has no form fields.", location, hint, code="not-a-form")
    return values, initial_values


def is_filled_form(path: Path) -> bool:
    """Return whether the file at `path` is a PDF form with at least one value."""
    try:
        return any(read_form_fields(path, DiagnosticCollector()).values())
    except InputError:
        return False


def is_edited_form(path: Path) -> bool:
    """Return whether the file at `path` is a PDF form with a value that printkit did not write."""
    try:
        values, initial_values = _read_form(path, DiagnosticCollector())
    except InputError:
        return False
    return values != initial_values


def _list_widgets(
    reader: PdfReader, location: SourceLocation, diagnostics: DiagnosticCollector
) -> list[DictionaryObject]:
    widgets = []
    for page_number, page in enumerate(reader.pages, 1):
        for annotation in _iter_dictionaries(get_entry(page, "/Annots")):
            subtype = get_entry(annotation, "/Subtype")
            if subtype == "/Widget":
                widgets.append(annotation)
            elif subtype == "/FreeText" and (text := _decode_text(get_entry(annotation, "/Contents"))):
                message = f"{describe_value(text)} is an annotation on page {page_number}, and is not in a field."
                hint = "Type it into one of the form's fields, and delete the annotation."
                diagnostics.add_error(message, location, hint, code="stray-annotation")
    return widgets


def _list_terminal_fields(reader: PdfReader, widget_count: int, location: SourceLocation) -> list[DictionaryObject]:
    fields = list(_iter_dictionaries(get_entry(get_entry(reader.root_object, "/AcroForm"), "/Fields")))
    for field in fields:
        if widget_count + len(fields) > 2 * limits.MAX_FORM_FIELDS:
            message = f"This form has more than the limit of {limits.MAX_FORM_FIELDS:,} fields."
            raise create_input_error(message, location, code="limit-exceeded")
        fields.extend(_iter_dictionaries(get_entry(field, "/Kids")))
    return [field for field in fields if "/Kids" not in field]


def _read_values(fields: list[DictionaryObject], value_key: str, state_key: str = "") -> dict[str, str | bool]:
    values: dict[str, str | bool] = {}
    for field in fields:
        ancestors = list(iter_ancestors(field))
        name = ".".join(_decode_text(get_entry(node, "/T")) for node in reversed(ancestors) if "/T" in node)
        value = get_inherited_entry(field, value_key)
        if get_inherited_entry(field, "/FT") == "/Btn":
            states = (_decode_text(state).lstrip("/").lower() for state in (value, get_entry(field, state_key)))
            values[name] = values.get(name) or any(state not in ("", "off") for state in states)
        elif name:
            values[name] = values.get(name) or _decode_text(value)
    return values


def _iter_dictionaries(array: Any) -> Iterator[DictionaryObject]:
    for reference in array if isinstance(array, ArrayObject) else ():
        if isinstance(entry := reference.get_object(), DictionaryObject):
            yield entry


def _decode_text(value: Any) -> str:
    if isinstance(value, StreamObject):
        value = create_string_object(value.get_data())
    if isinstance(value, bytes):  # pypdf leaves a string undecoded if it has a code that PDFDocEncoding lacks
        value = value.decode("latin-1")
    return normalize_text(value) if isinstance(value, str) else ""
