"""What a build returns."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Self

from printkit.core.diagnostics import Diagnostic

if TYPE_CHECKING:  # dataclass evaluates annotations, which would resolve a lazy import
    from printkit.display.items import DisplayDocument
    from printkit.imposition.options import ImpositionResult


@dataclass(frozen=True)
class OutputFile:
    """One file of a build: in memory as `content`, or, if the call had a destination, on disk at `path`."""

    name: str  # without the suffix; may start with a subdirectory
    content: bytes = field(default=b"", repr=False)
    print_instructions: str = ""
    notes: tuple[str, ...] = ()
    document: DisplayDocument | None = field(default=None, repr=False)  # the laid-out pages, unless imposed
    imposition: ImpositionResult | None = field(default=None, repr=False)  # the sheets, if imposed
    suffix: str = ".pdf"
    series: str = ""  # the same for all the files of a numbered series, such as page images
    path: Path | None = None
    page_image_dpi: int = 0  # of the image of each page that must be delivered with this PDF, if any

    def read_bytes(self) -> bytes:
        """Return the file's content, from memory or from `path`."""
        return self.path.read_bytes() if self.path else self.content


@dataclass
class BuildResult:
    """The `files` of a build, and its warnings and notes. The names of a file's companions start with its name."""

    files: list[OutputFile] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)

    def drop_documents(self) -> Self:
        """Return a copy without the laid-out pages, which are slow to pickle."""
        return replace(self, files=[replace(file, document=None) for file in self.files])

    def rename_for_fold(self, name: str, fold: str | None) -> Self:
        """Return a copy whose main file is called `name`, with -print added if there is a `fold`."""
        return self.rename_files(f"{name}-print" if fold else name)

    def rename_files(self, name: str) -> Self:
        """Return a copy whose first file is called `name`, with the companion files renamed to match."""
        prefix = self.files[0].name
        return replace(self, files=[replace(file, name=name + file.name.removeprefix(prefix)) for file in self.files])
