"""Opens a user's PDF with pypdf."""

import logging
import re
from typing import BinaryIO

from pypdf import PdfReader, apply_configuration
from pypdf.generic import NameObject, _data_structures

# pypdf logs each defect that it works around, and users cannot act on those messages.
logging.getLogger("pypdf").addHandler(logging.NullHandler())
# NUL is white space in PDF (ISO 32000-1, table 1), but pypdf reads it as part of a name, and not between the
# tokens of an indirect reference. Its tokenizer has no hook, so the two patterns are replaced for the whole process.
NameObject.delimiter_pattern = re.compile(rb"[\s\0]+|[()<>\[\]{}/%]")
_data_structures.IndirectPattern = re.compile(rb"[+-]?(\d+)[\s\0]+(\d+)[\s\0]+R[^a-zA-Z]")


def create_pdf_reader(stream: BinaryIO) -> PdfReader:
    """Return a reader for `stream` that resolves each object number to its latest revision."""
    with apply_configuration(disable_legacy_handling=True):  # its check of deprecated settings imports an XML parser
        reader = PdfReader(stream)
    # pypdf caches each cross-reference stream under its object number, which an incremental update may have reused.
    for key, value in list(reader.resolved_objects.items()):
        if isinstance(value, dict) and dict.get(value, "/Type") == "/XRef":
            del reader.resolved_objects[key]
    return reader
