"""Validates a .docx archive, and prepares its XML for mammoth, which would print hidden text and drop sizes."""

import zipfile
from io import BytesIO
from xml.etree import ElementTree

from printkit.core.diagnostics import DiagnosticCollector, SourceLocation, create_input_error
from printkit.core.limits import MEGABYTE
from printkit.formats.word.numbering import WORD_NAMESPACE, ListNumbering, get_child_value

MAX_XML_BYTES = 30 * MEGABYTE
MAX_EXPANDED_BYTES = 300 * MEGABYTE
MAX_ARCHIVE_ENTRIES = 10_000
MAX_XML_DEPTH = 100
ANNOTATION_MARKER = "\ufdd7"  # a noncharacter, around a paragraph's number and before an image's width in points

_DRAWING_NAMESPACE = "{http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing}"
_EMU_PER_POINT = 12_700
_TEXT_PART_PREFIXES = ("word/document", "word/footnotes", "word/endnotes")


def prepare_package(content: bytes, location: SourceLocation, diagnostics: DiagnosticCollector) -> BytesIO:
    """Return the archive `content`, from `location`, without hidden text and with numbers and widths annotated.

    Objects that cannot be printed are reported to `diagnostics`.
    """
    result = BytesIO()
    with zipfile.ZipFile(BytesIO(content)) as archive, zipfile.ZipFile(result, "w") as output:
        _validate_sizes(archive, location)
        parts = {name: archive.read(name) for name in archive.namelist()}
        styles, numbering = (_parse_part(parts.get(f"word/{name}.xml", b"<none/>")) for name in ("styles", "numbering"))
        hidden_styles = {style.get(f"{WORD_NAMESPACE}styleId") for style in styles if _is_hidden(style, set())}
        for name, part in parts.items():
            if name.startswith(_TEXT_PART_PREFIXES) and name.endswith(".xml"):
                root = _parse_part(part)
                _validate_depth(root, location)
                _remove_hidden_runs(root, hidden_styles - {None})
                _annotate_numbers(root, ListNumbering(numbering, styles))
                _annotate_image_widths(root)
                _report_unsupported_objects(root, location, diagnostics)
                part = ElementTree.tostring(root, encoding="utf-8")
            output.writestr(name, part)
    return result


def _validate_sizes(archive: zipfile.ZipFile, location: SourceLocation) -> None:
    entries = archive.infolist()
    xml_size = sum(entry.file_size for entry in entries if not entry.filename.startswith(("word/media", "word/fonts")))
    total_size = sum(entry.file_size for entry in entries)
    if xml_size > MAX_XML_BYTES or total_size > MAX_EXPANDED_BYTES or len(entries) > MAX_ARCHIVE_ENTRIES:
        message = (
            f"This document expands to over {MAX_XML_BYTES // MEGABYTE} MB of text, "
            f"{MAX_EXPANDED_BYTES // MEGABYTE} MB in all, or {MAX_ARCHIVE_ENTRIES:,} parts."
        )
        raise create_input_error(message, location, "Split it into several files.", code="limit-exceeded")


def _validate_depth(root: ElementTree.Element, location: SourceLocation) -> None:
    elements = [root]
    for _ in range(MAX_XML_DEPTH):
        elements = [child for element in elements for child in element]
    if elements:
        message = f"This document's content is nested over {MAX_XML_DEPTH} deep."
        raise create_input_error(message, location, "Put fewer tables inside one another.", code="limit-exceeded")


def _parse_part(content: bytes) -> ElementTree.Element:
    return ElementTree.fromstring(content)  # expat loads no external entity, and bounds the expansion of the others


def _is_hidden(element: ElementTree.Element, hidden_styles: set[str | None]) -> bool:
    """`element` is a run or a style."""
    if (vanish := element.find(f"{WORD_NAMESPACE}rPr/{WORD_NAMESPACE}vanish")) is not None:
        return vanish.get(f"{WORD_NAMESPACE}val") not in ("0", "false")
    return get_child_value(element, "rPr/rStyle") in hidden_styles


def _remove_hidden_runs(root: ElementTree.Element, hidden_styles: set[str | None]) -> None:
    for parent in list(root.iter()):
        is_hidden_paragraph = bool(hidden_styles) and get_child_value(parent, "pPr/pStyle") in hidden_styles
        parent[:] = [
            child
            for child in parent
            if not (is_hidden_paragraph and child.tag != f"{WORD_NAMESPACE}pPr")
            and not (child.tag == f"{WORD_NAMESPACE}r" and _is_hidden(child, hidden_styles))
        ]


def _annotate_numbers(root: ElementTree.Element, numbering: ListNumbering) -> None:
    for paragraph in root.iter(f"{WORD_NAMESPACE}p"):
        is_deleted = paragraph.find(f"{WORD_NAMESPACE}pPr/{WORD_NAMESPACE}rPr/{WORD_NAMESPACE}del") is not None
        if not is_deleted and (label := numbering.create_label(paragraph)):
            run = ElementTree.Element(f"{WORD_NAMESPACE}r")
            ElementTree.SubElement(run, f"{WORD_NAMESPACE}t").text = ANNOTATION_MARKER + label + ANNOTATION_MARKER
            paragraph.insert(0, run)


def _report_unsupported_objects(
    root: ElementTree.Element, location: SourceLocation, diagnostics: DiagnosticCollector
) -> None:
    for number, paragraph in enumerate(root.iter(f"{WORD_NAMESPACE}p"), 1):
        graphics = paragraph.findall(".//{*}graphicData")
        has_drawing = any(graphic.find(".//{*}blip") is graphic.find(".//{*}txbx") is None for graphic in graphics)
        if has_drawing or paragraph.find(".//{*}oMath") is not None:
            message = f"{'A chart, diagram or shape' if has_drawing else 'An equation'} is left out."
            paragraph_location = location._replace(field=f"paragraph {number}")
            diagnostics.add_warning(message, paragraph_location, "Insert it as an image.", code="unsupported-markup")


def _annotate_image_widths(root: ElementTree.Element) -> None:
    for drawing in (*root.iter(f"{_DRAWING_NAMESPACE}inline"), *root.iter(f"{_DRAWING_NAMESPACE}anchor")):
        extent, properties = drawing.find(f"{_DRAWING_NAMESPACE}extent"), drawing.find(f"{_DRAWING_NAMESPACE}docPr")
        if extent is not None and properties is not None and (width := int(extent.get("cx", "0")) / _EMU_PER_POINT) > 0:
            description = properties.get("descr") or properties.get("title") or ""
            properties.set("descr", f"{description}{ANNOTATION_MARKER}{width:.1f}")
