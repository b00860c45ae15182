"""What a view of the page builds, and what else can be built from the same source."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Self

import printkit
from printkit import BuildResult, DocumentDescription, InputError, PackDescription
from printkit.api.detection import MARKDOWN_SUFFIXES
from printkit.config.pack import BOOK_MANIFEST_NAME
from printkit.core.diagnostics import create_input_error
from printkit.formats.data_files import DATA_SUFFIXES
from printkit.formats.suffixes import IMAGE_SUFFIXES
from printkit.runtime.dependencies import cache_by_dependencies, record_dependencies
from printkit.runtime.files import list_directory
from printkit.schema.model import Schema
from printkit.studio.payloads import Json, get_field
from printkit.studio.workspace import EDITABLE_SUFFIXES, SOURCE_SUFFIXES, Workspace, has_manifest

# The name in `printkit` of the API function that builds each kind of target.
FUNCTION_NAMES: Mapping[str, str] = frozendict(
    document="build_document",
    record="build_document",
    deck="build_document",  # a pack's deck, whose options are in its manifest
    cutout="build_document",  # likewise a pack's box or standees
    pack="build_pack",
    book="build_book",
    cards="build_cards",
    tables="roll_table",
    impose="impose_pdf",
    tile="tile_pdf",
    box="build_box",
    standees="build_standees",
    calibration="build_calibration_sheet",
)
_OFFER_LABELS = frozendict(
    book="A book",
    cards="Cards or tokens",
    tables="Random tables",
    impose="A folded booklet",
    tile="A poster or map, in tiles",
    standees="Standees",
)
_KINDS_BY_INPUT = frozendict(
    book=("book",),
    markdown=("book", "tables"),
    pdf=("impose", "tile", "cards"),
    pdfs=("impose", "tile"),
    image=("tile", "cards", "standees", "impose"),
    images=("cards", "standees", "impose"),
    cards=("cards", "tables", "standees"),
    tables=("tables", "cards"),
    record=("cards", "tables"),
)


@dataclass(frozen=True)
class BuildTarget:
    """A `kind` of output, from the `document` of the pack `game`, or from `file`, which may be a directory."""

    kind: str = ""
    game: str = ""
    document: str = ""
    file: str = ""

    @classmethod
    def from_request(cls, body: Json) -> Self:
        """Return the `target` of the request `body`."""
        target = get_field(body, "target", dict)
        return cls(**{field.name: get_field(target, field.name, str) for field in fields(cls)})

    def get_function(self) -> Callable[..., BuildResult]:
        """Return the API function that builds this target."""
        if self.kind not in FUNCTION_NAMES:
            raise create_input_error(f"The studio cannot build “{self.kind}”.", code="invalid-value")
        function: Callable[..., BuildResult] = getattr(printkit, FUNCTION_NAMES[self.kind])
        return function


def resolve_target(workspace: Workspace, target: BuildTarget) -> BuildTarget:
    """Complete `target`, a possibly partial address in `workspace`. A file is taken for its most likely kind."""
    if target.file and not target.kind:
        offers = list_offers(workspace, target.file)
        target = replace(target, kind="record") if target.game and target.document else offers[0][1]
    if target.file or not target.game or target.kind in ("tables", "pack"):
        return target
    document = find_document(workspace, target)
    kind = "document" if document is None else "cutout" if document.kind in ("box", "standees") else document.kind
    return BuildTarget(kind, target.game, document.name if document else target.document)


def list_offers(workspace: Workspace, file: str) -> list[tuple[str, BuildTarget]]:
    """Return a label and a target for each thing that can be built from `file` in `workspace`, likeliest first."""
    path = workspace.resolve_path(file)
    packs = {directory: key for directory, key in workspace.list_packs(path).items() if _describe_pack(directory)}
    records = {
        (key, name): (f"{pack.name}: {document.title}", BuildTarget("record", key, name, file))
        for directory, key in packs.items()
        if (pack := _describe_pack(directory))
        for name, document in pack.documents.items()
        if document.schema
    }
    input_kind, best_record = _classify_directory(path), None
    if input_kind is None:
        _validate_suffix(path)
        # The kind depends on the structure, so any legacy encoding will do. The build reports an ambiguous one.
        detected = printkit.detect_input(path, packs=list(packs), encoding="latin-1")
        game = packs.get(detected.pack) if detected.pack else None
        if detected.kind == "pack" or (game and detected.kind == "tables"):
            return [("A game", BuildTarget("tables" if detected.kind == "tables" else "", game or f"./{file}"))]
        input_kind, best_record = detected.kind, records.pop((game or "", detected.document), None)
    if path.suffix.lower() == ".pdf":
        input_kind = "pdf"
    elif path.suffix.lower() in MARKDOWN_SUFFIXES:
        input_kind = "markdown"
    offers = [(_OFFER_LABELS[kind], BuildTarget(kind, file=file)) for kind in _KINDS_BY_INPUT[input_kind]]
    other_records = records.values() if path.suffix.lower() in DATA_SUFFIXES else ()
    if input_kind == "pdf":  # a filled form is folded unless the user asks for its record
        return [*offers, *filter(None, [best_record])]
    return [*filter(None, [best_record]), *offers, *other_records]


def _validate_suffix(path: Path) -> None:
    if not path.is_dir() and path.suffix.lower() not in (*SOURCE_SUFFIXES, *IMAGE_SUFFIXES):
        hint = "Use Markdown, a Word file, a spreadsheet, YAML, JSON, TOML, an image, a PDF, or a folder of them."
        raise create_input_error(f"printkit cannot read “{path.name}”.", hint=hint, code="unsupported-format")


def _classify_directory(path: Path) -> str | None:
    if not path.is_dir() or has_manifest(path):
        return None
    suffixes = {Path(name).suffix.lower() for name in list_directory(path)}
    if suffixes & {".md", ".markdown", ".docx"}:
        return "book"
    return "pdfs" if ".pdf" in suffixes else "images" if suffixes & set(IMAGE_SUFFIXES) else "book"


def _describe_pack(directory: Path) -> PackDescription | None:
    def read_description() -> PackDescription:
        record_dependencies([directory / "tables"])
        return printkit.describe_pack(directory)

    with suppress(InputError):  # reported when one of its documents is built
        return cache_by_dependencies(("pack description", directory), read_description)
    return None


def find_document(workspace: Workspace, target: BuildTarget) -> DocumentDescription | None:
    """Return the document that `target` names in `workspace`, by default its pack's first, or None."""
    pack = _describe_pack(workspace.resolve_pack(target.game)) if target.game and target.kind != "tables" else None
    if pack is None:
        return None
    return pack.documents.get(target.document) if target.document else next(iter(pack.documents.values()), None)


def get_record_schema(workspace: Workspace, target: BuildTarget) -> Schema:
    """Return the schema of the records that fill the document of `target` in `workspace`."""
    document = find_document(workspace, target)
    if document is None or document.schema is None:
        raise create_input_error(f"The document “{target.document}” is not filled from a file.", code="invalid-value")
    return document.schema


def describe_game(workspace: Workspace, key: str) -> Json:
    """Return the pack with `key` in `workspace` as JSON. A pack with an error has no documents."""
    directory = workspace.resolve_pack(key)
    pack = _describe_pack(directory) or PackDescription(directory.name, {}, has_tables=False)
    documents = [
        {
            "name": name,
            "title": document.title,
            "isFillable": bool(document.schema),
            "canDeal": document.can_deal,
            "samples": [path.stem for path in document.samples],
            "files": [workspace.format_path(path) for path in document.samples if workspace.is_editable(path)],
        }
        for name, document in pack.documents.items()
    ]
    return {"key": key, "name": pack.name, "documents": documents, "hasTables": pack.has_tables}


def describe_offers(workspace: Workspace, file: str) -> list[Json]:
    """Return the offers for `file` in `workspace` as JSON."""
    return [{"label": label, "target": asdict(target)} for label, target in list_offers(workspace, file)]


def list_editable_files(workspace: Workspace, target: BuildTarget) -> list[Path]:
    """Return the source files of `target` that can be edited in `workspace`, in reading order."""
    source = workspace.resolve_path(target.file) if target.file else None
    paths = [source] if source else []
    if source and target.kind == "book":
        if source.is_dir():  # also the files that the book leaves out
            paths = workspace.find_files(source, (*MARKDOWN_SUFFIXES, BOOK_MANIFEST_NAME))
        with suppress(InputError):  # reported by the build
            book = printkit.describe_book(source, root=workspace.get_project_root(source))
            paths = list(dict.fromkeys([*book.files, *paths, book.settings_path]))
    elif not source and target.game.startswith("./"):
        paths = workspace.find_files(workspace.resolve_pack(target.game), EDITABLE_SUFFIXES)
        paths.sort(key=lambda path: (path.suffix != ".md", path))
    return list(filter(workspace.is_editable, paths))
