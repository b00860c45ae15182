"""Opens any number of input files without exceeding the operating system's limit on open files."""

import os
from collections.abc import Buffer, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from io import BufferedReader, BytesIO, RawIOBase
from pathlib import Path
from typing import BinaryIO, NamedTuple

from printkit.core.diagnostics import InputError, SourceLocation, create_input_error
from printkit.imposition.options import SheetOptions
from printkit.imposition.placement.source import SourcePdf
from printkit.runtime.dependencies import record_dependencies

_MAX_OPEN_FILE_COUNT = 32  # macOS allows a process 256 by default
_BUFFER_SIZE = 16_384


class MemoryPdf(NamedTuple):
    """A PDF in memory, called `name` in diagnostics. Its page sizes are multiplied by `scale`."""

    content: bytes
    name: str = ""
    scale: float = 1


type PdfInput = Path | bytes | MemoryPdf


@contextmanager
def open_sources(inputs: Sequence[PdfInput], options: SheetOptions) -> Iterator[list[SourcePdf]]:
    """Open each of `inputs` with the password of `options`, until the block ends. A repeated input is opened once."""
    with ExitStack() as open_files:
        sources: dict[PdfInput, SourcePdf] = {}
        for index, item in enumerate(dict.fromkeys(inputs)):
            if isinstance(item, Path):
                sources[item] = _open_file(item, options, open_files, keeps_open=index < _MAX_OPEN_FILE_COUNT)
            else:
                content, name, scale = MemoryPdf(item) if isinstance(item, bytes) else item
                sources[item] = SourcePdf(BytesIO(content), name, options, scale)
        yield [sources[item] for item in inputs]


def _open_file(path: Path, options: SheetOptions, open_files: ExitStack, keeps_open: bool) -> SourcePdf:
    record_dependencies([path])
    try:
        stream: BinaryIO = path.open("rb") if keeps_open else BufferedReader(_ReopeningFile(path), _BUFFER_SIZE)
        return SourcePdf(open_files.enter_context(stream), str(path), options)
    except OSError as error:
        raise _create_read_error(path, error) from error


def _create_read_error(path: Path, error: OSError) -> InputError:
    code = "missing-file" if isinstance(error, FileNotFoundError) else "read-failed"
    message = f"Cannot read this file: {error.strerror or error}."
    return create_input_error(message, SourceLocation(str(path)), code=code)


class _ReopeningFile(RawIOBase):
    """A seekable stream that holds `path` open only during each read."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._status = path.stat()
        self._offset = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._offset

    def seek(self, offset: int, whence: int = os.SEEK_SET, /) -> int:
        self._offset = offset + {os.SEEK_SET: 0, os.SEEK_CUR: self._offset, os.SEEK_END: self._status.st_size}[whence]
        return self._offset

    def readinto(self, buffer: Buffer, /) -> int:
        try:
            with self._path.open("rb", buffering=0) as stream:
                status = os.fstat(stream.fileno())
                if (status.st_size, status.st_mtime_ns) != (self._status.st_size, self._status.st_mtime_ns):
                    raise OSError("it changed while it was being read")
                stream.seek(self._offset)
                byte_count = stream.readinto(buffer) or 0
        except OSError as error:
            raise _create_read_error(self._path, error) from error
        self._offset += byte_count
        return byte_count
