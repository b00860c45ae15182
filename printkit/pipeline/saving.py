"""Delivers a build's files: in memory, or on disk, where all of them are replaced or none."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from printkit.core.diagnostics import SourceLocation, create_input_error, mark_option
from printkit.pipeline.overwrite import is_generated_file, validate_replaceable
from printkit.pipeline.results import BuildResult, OutputFile
from printkit.runtime.output import FileTransaction, reject_input_overwrite, validate_pdf_suffix
from printkit.runtime.session import get_session
lazy from printkit.pdf.rasterizer import rasterize_pages


@dataclass(frozen=True)
class Destination:
    """Where files go: the main PDF to `path` with its companions beside it, or all into `directory`, or to memory."""

    path: Path | None = None
    directory: Path | None = None

    def __post_init__(self) -> None:
        if self.path and os.path.isdir(self.path):
            hint = f"Set {mark_option('output')} to the name of a PDF file."
            raise create_input_error(
                "This is a directory.", SourceLocation(str(self.path)), hint, code="invalid-output"
            )
        if self.path:
            validate_pdf_suffix(self.path)
        elif self.directory and os.path.isfile(self.directory):
            location = SourceLocation(str(self.directory))
            raise create_input_error(
                "This is a file.", location, "Name a directory for the output.", code="invalid-output"
            )


class OutputWriter:
    """Collects one build's `files`. Get one from `open_output`."""

    def __init__(self, destination: Destination, main_name: str, transaction: FileTransaction) -> None:
        self.files: list[OutputFile] = []
        self._destination = destination
        self._main_name = main_name
        self._transaction = transaction
        self._series_patterns: list[tuple[Path, re.Pattern[str]]] = []

    def get_path(self, name: str, suffix: str = ".pdf") -> Path | None:
        """Return the path of the file called `name` with `suffix`, or None if files stay in memory."""
        if path := self._destination.path:
            ending = name.removeprefix(self._main_name)
            return path if (ending, suffix) == ("", ".pdf") else path.parent / f"{path.stem}{ending}{suffix}"
        return self._destination.directory / f"{name}{suffix}" if self._destination.directory else None

    def add_file(self, file: OutputFile) -> None:
        """Deliver `file`."""
        with self.open_file(file) as stream:
            stream.write(file.content)

    @contextmanager
    def open_file(self, file: OutputFile) -> Iterator[BinaryIO]:
        """Return a stream for the content of `file`, so that a large file need not be held in memory."""
        path = self.get_path(file.name, file.suffix)
        if path is None:
            buffer = BytesIO()
            yield buffer
            self.files.append(replace(file, content=buffer.getvalue()))
            return
        with self._transaction.open_file(path) as stream:
            yield stream
        self.files.append(replace(file, content=b"", path=path))

    def declare_series(self, name_prefix: str, pattern: str) -> None:
        """Delete an earlier build's surplus files, named `name_prefix` and then the regular expression `pattern`."""
        if path := self.get_path(f"{name_prefix}_", ""):
            self._series_patterns.append((path.parent, re.compile(re.escape(path.name[:-1]) + pattern)))

    def validate_paths(self) -> None:
        """Reject the build if one of its files would replace an input or a user's work."""
        paths = [file.path for file in self.files if file.path]
        reject_input_overwrite(paths, _get_input_paths())
        for path in paths:
            if not self._transaction.is_unchanged(path):
                validate_replaceable(path, is_user_named=path == self._destination.path)

    def delete_surplus_files(self) -> None:
        """Delete the generated files of each declared series that this build neither wrote nor read."""
        if not self._series_patterns:
            return
        used_paths = {path.resolve() for path in (*(file.path for file in self.files), *_get_input_paths()) if path}
        for directory, pattern in self._series_patterns:
            for path in directory.glob("*"):
                if pattern.fullmatch(path.name) and path.resolve() not in used_paths and is_generated_file(path):
                    with suppress(OSError):
                        path.unlink()


@contextmanager
def open_output(destination: Destination, main_name: str) -> Iterator[OutputWriter]:
    """Return a writer to `destination` for the file `main_name` and its companions, committed when the block ends."""
    with FileTransaction() as transaction:
        writer = OutputWriter(destination, main_name, transaction)
        yield writer
        writer.validate_paths()
    writer.delete_surplus_files()


def save_result(result: BuildResult, destination: Destination, png_dpi: int = 0) -> BuildResult:
    """Deliver the files of `result` to `destination`, with an image of each page if `png_dpi` is not 0."""
    with open_output(destination, result.files[0].name if result.files else "") as writer:
        for file in result.files:
            writer.add_file(file)
            if dpi := png_dpi or file.page_image_dpi:
                _add_page_images(writer, file, dpi)
    return replace(result, files=writer.files)


def _add_page_images(writer: OutputWriter, pdf: OutputFile, dpi: int) -> None:
    images = rasterize_pages(pdf.content, dpi=dpi)
    digit_count = len(str(len(images)))
    writer.declare_series(f"{pdf.name}-", r"\d+\.png")
    for number, image in enumerate(images, 1):
        name = f"{pdf.name}-{number:0{digit_count}}"
        writer.add_file(OutputFile(name, image, f"Each page at {dpi} dpi.", suffix=".png", series=pdf.name))


def _get_input_paths() -> set[Path]:
    trackers = get_session().dependency_trackers
    return trackers[-1] if trackers else set()
