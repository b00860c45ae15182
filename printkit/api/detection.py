"""`detect_input`: what a file or directory is, for the commands that take any input."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple, Unpack

from printkit.api.options import InputOptions
from printkit.api.parameters import StrPath, api_function, to_optional_path
from printkit.core.diagnostics import DiagnosticCollector, InputError, find_close_match
from printkit.formats.suffixes import IMAGE_SUFFIXES, SPREADSHEET_SUFFIXES
lazy from printkit.config.pack import Pack, is_pack, open_pack
lazy from printkit.formats.data_files import read_data
lazy from printkit.formats.pdf_form import is_filled_form
lazy from printkit.pipeline.book_files import is_book_source
lazy from printkit.pipeline.documents import read_document_records
lazy from printkit.schema.model import Schema
lazy from printkit.schema.records import find_pack_root

type InputKind = Literal["pack", "book", "record", "cards", "tables", "pdf", "image"]

MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdx", ".txt")
UNKNOWN_KEY_PENALTY = 100  # against 1 for a misspelled key or an invalid value
_MISMATCH_CODES = ("unknown-key", "wrong-form")
_PACK_ENTRIES = ("data", "layouts", "shapes.yaml")


class DetectedInput(NamedTuple):
    """The `kind` of an input. A record, or a file of a pack, also has its `pack`; a record has its `document`."""

    kind: InputKind
    pack: Path | None = None  # None is the bundled game
    document: str = ""


class DetectionOptions(InputOptions, total=False):
    """The options of `detect_input`: the `packs` whose records the input may be. None is the bundled game."""

    packs: Sequence[StrPath | None] | None


@api_function
def detect_input(source: StrPath, **options: Unpack[DetectionOptions]) -> DetectedInput:
    """Return the most likely kind of the file or directory `source`, given `options`."""
    path = Path(source)
    return classify_input(path, [to_optional_path(pack) for pack in options.get("packs") or [None]])


def classify_input(path: Path, pack_paths: Sequence[Path | None]) -> DetectedInput:
    """Return the most likely kind of `path`, which may be a record of one of the packs at `pack_paths`."""
    suffix = path.suffix.lower()
    if is_book_source(path):
        return DetectedInput("book")
    if is_pack(path):
        return DetectedInput("pack", path)
    if suffix in IMAGE_SUFFIXES:
        return DetectedInput("image")
    if suffix == ".pdf" and not is_filled_form(path):
        return DetectedInput("pdf")
    packs = _open_candidate_packs(path, pack_paths)
    for pack_path, pack in packs.items():
        root = pack.directory.root.absolute()
        entry_name = path.absolute().relative_to(root).parts[0] if path.absolute().is_relative_to(root) else ""
        if entry_name in ("tables", *_PACK_ENTRIES):
            return DetectedInput("tables" if entry_name == "tables" else "pack", pack_path)
    scores = dict(_score_candidates(path, packs))
    return min(scores, key=scores.__getitem__, default=DetectedInput("pdf" if suffix == ".pdf" else "tables"))


def _open_candidate_packs(path: Path, pack_paths: Sequence[Path | None]) -> dict[Path | None, Pack]:
    """The pack that contains `path` comes first, so that it wins a tie."""
    packs = {pack_path: open_pack(pack_path) for pack_path in pack_paths}
    root = find_pack_root(path.parent)
    for pack_path, pack in packs.items():
        if pack.directory.root.resolve() == root.resolve():
            return {pack_path: pack} | packs
    with suppress(InputError):  # there is no such pack, or its errors are reported when it is built
        return {root: open_pack(root)} | packs
    return packs


def _score_candidates(path: Path, packs: dict[Path | None, Pack]) -> Iterator[tuple[DetectedInput, int]]:
    """A lower score is a better match."""
    is_pdf = path.suffix.lower() == ".pdf"
    value: Any = [] if path.suffix.lower() in SPREADSHEET_SUFFIXES else None
    if value is None and not is_pdf:
        with suppress(InputError):  # reported when the file is built
            value = read_data(path, diagnostics=DiagnosticCollector(), allow_multiple_documents=True)
    for pack_path, pack in packs.items():
        for name, entry in pack.documents.items():
            if entry.schema_name and _has_known_keys(pack.get_schema(entry.schema_name), value):
                diagnostics = DiagnosticCollector()
                if read_document_records(pack, name, [path], diagnostics) or not is_pdf:
                    yield DetectedInput("record", pack_path, name), _score_diagnostics(diagnostics)
    if isinstance(value, list):
        yield DetectedInput("cards"), UNKNOWN_KEY_PENALTY - 1


def _has_known_keys(schema: Schema, value: Any) -> bool:
    """Whether at least half of the keys of a mapping are fields of `schema`, or misspellings of them."""
    if not isinstance(value, dict):
        return True
    exact_keys = set(filter(schema.resolve_alias, value))
    # With no exact key, only text counts: a table file's “settings” is not a misspelled “setting”.
    candidates = (key for key, item in value.items() if exact_keys or isinstance(item, str))
    close_keys = {key for key in candidates if find_close_match(key, schema.fields, 0.75)}
    return 2 * len(exact_keys | close_keys) >= len(value)


def _score_diagnostics(collector: DiagnosticCollector) -> int:
    problems = (diagnostic for diagnostic in collector.diagnostics if diagnostic.severity != "note")
    return sum(UNKNOWN_KEY_PENALTY if problem.code in _MISMATCH_CODES else 1 for problem in problems)
