"""Converts records from any input format to YAML, for further editing."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from printkit.config.pack import Pack
from printkit.core.diagnostics import SourceLocation, create_input_error, mark_command, mark_option
from printkit.core.located import ImageReference, LinkedRecord, LocatedDict
from printkit.pipeline.results import OutputFile
from printkit.runtime.output import write_atomically
from printkit.schema.yaml_writer import format_record_yaml


def convert_to_yaml(pack: Pack, name: str, records: Sequence[LocatedDict], path: Path) -> OutputFile:
    """Write the `records` for the document `name` of `pack` to the new YAML file `path`."""
    location = SourceLocation(str(path))
    if not records:
        hint = f"For a starter file, use {mark_command('new')}."
        raise create_input_error("There is nothing to convert.", hint=hint, code="empty-document")
    if os.path.lexists(path):
        raise create_input_error("This file already exists.", location, "Choose another name.", code="would-overwrite")
    for record in records:
        is_moved = Path(record.location.file).parent.resolve() != path.parent.resolve()
        if is_moved and (file_name := next(_iter_file_references(record), None)):
            hint = f"Set {mark_option('output')} to a name beside the original."
            raise create_input_error(
                f"From there, “{file_name}” could not be found.", location, hint, code="invalid-output"
            )
    schema = pack.get_schema(pack.get_document(name).schema_name)
    write_atomically(path, "---\n".join(format_record_yaml(record, schema) for record in records).encode())
    return OutputFile(path.stem, suffix=path.suffix, path=path)


def _iter_file_references(value: Any) -> Iterator[str]:
    if isinstance(value, ImageReference | LinkedRecord):
        yield value if isinstance(value, str) else value.file_name
    elif isinstance(value, dict | list):
        for child in value.values() if isinstance(value, dict) else value:
            yield from _iter_file_references(child)
