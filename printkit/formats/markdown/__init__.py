"""Parses Markdown, in any dialect, into elements and spans, with no word dropped.

`reader` joins a book's files. For each, `dialects` translates other tools' syntax, `source` masks printkit's own,
`events` walks the parser's output, and `tree` builds the elements.
"""

from pathlib import Path

from printkit.core.diagnostics import DiagnosticCollector
from printkit.formats.markdown.front_matter import split_front_matter
from printkit.formats.markdown.project_files import ProjectFiles
from printkit.formats.markdown.reader import Manuscript, ManuscriptFile, ManuscriptOptions, ManuscriptReader
from printkit.formats.text import read_text
from printkit.runtime.files import SandboxedDirectory, open_project_directory


def read_markdown(
    path: Path,
    diagnostics: DiagnosticCollector,
    *,
    directory: SandboxedDirectory | None = None,
    expressions: bool = False,
) -> Manuscript:
    """Read the file at `path` as `parse_markdown` does. `directory` defaults to the file's project."""
    directory = directory or open_project_directory(path.parent)
    text = read_text(path, diagnostics=diagnostics)
    return parse_markdown(text, str(path), diagnostics, directory=directory, expressions=expressions)


def parse_markdown(
    text: str,
    file: str,
    diagnostics: DiagnosticCollector,
    *,
    directory: SandboxedDirectory | None = None,
    expressions: bool = False,
) -> Manuscript:
    """Parse `text` from `file`, with the images and includes in `directory`. Problems go to `diagnostics`.

    `expressions` is for a pack's own prose: `{{ … }}` is a value, and a `#link` may lead into another file.
    """
    source = ManuscriptFile(Path(file), *split_front_matter(text, file, diagnostics))
    options = ManuscriptOptions(has_expressions=expressions, is_pack_prose=expressions)
    return ManuscriptReader(ProjectFiles(directory) if directory else None, diagnostics, options).read_files([source])
