"""The requests that build a target, and that fetch the files and page images of a build."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from hashlib import sha256
from io import BytesIO
from threading import Lock
from zipfile import ZipFile

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

import printkit
from printkit import BuildResult, BuildSession, InputError, OutputFile, RollResult
from printkit.config.editions import get_edition
from printkit.core.diagnostics import DiagnosticCollector, mark_option
from printkit.formats.prose import parse_prose
from printkit.layout.fill_ratios import track_fill_ratios
from printkit.runtime.dependencies import record_dependencies, track_dependencies
from printkit.runtime.file_state import FileDependencies
from printkit.studio.builds import BuildMode, TargetBuilder
from printkit.studio.messages import MessageFormatter
from printkit.studio.page_geometry import PdfPreview, find_text_position, list_card_faces, list_pages, map_text_boxes
from printkit.studio.page_images import PageImageRenderer
from printkit.studio.payloads import Json, get_field
from printkit.studio.streams import ReplyStream
from printkit.studio.targets import find_document
from printkit.studio.workspace import Workspace

_NO_STORE = frozendict({"Cache-Control": "no-store"})
_MAX_VIEWS = 12
_MAX_CARD_FACES = 4
_MODES: frozendict[str, BuildMode] = frozendict(pages="pages", sheets="sheets", card="sheets", download="download")


@dataclass
class ViewState:
    """The builds of one view: a tab's preview, its download or its thumbnails."""

    dependencies: FileDependencies = field(default_factory=FileDependencies)
    previews: dict[str, PdfPreview] = field(default_factory=dict)  # of the last successful build, by digest
    previous_previews: dict[str, PdfPreview] = field(default_factory=dict)  # the page may still be showing these


class BuildRoutes:
    """Builds the targets of `workspace` in one session."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._session = BuildSession()
        self._views: dict[str, ViewState] = {}
        self._views_lock = Lock()
        self._renderer = PageImageRenderer()

    def get_view(self, view_id: str) -> ViewState | None:
        """Return the state of the view `view_id`, or None if it was evicted."""
        return self._views.get(view_id)

    @contextmanager
    def _activate_session(self, stream: ReplyStream) -> Iterator[None]:
        with self._session.activate():
            self._session.on_progress = stream.send_progress
            try:
                yield
            finally:
                self._session.on_progress = None

    def build_target(self, body: Json, stream: ReplyStream) -> None:
        """Build the `target` in `body` for its `view`, in its `mode`. Send the result, then the requested `images`."""
        result, previews = self._build_previews(body, stream)
        stream.send_message({"result": result})
        for request in get_field(body, "images", list):
            if 0 <= (file_index := get_field(request, "fileIndex", int)) < len(previews):
                self._send_image(stream, previews[file_index], request)

    def _build_previews(self, body: Json, stream: ReplyStream) -> tuple[Json, list[PdfPreview]]:
        builder, mode = TargetBuilder.from_request(self._workspace, body), get_field(body, "mode", str)
        if mode not in _MODES:
            raise HTTPException(400)
        edited_name = get_field(body, "file", str)
        edited_path = self._workspace.resolve_path(edited_name) if edited_name else None
        diagnostics = DiagnosticCollector()
        previews: dict[str, PdfPreview] = {}
        reply: Json = {}
        with self._activate_session(stream), track_dependencies() as dependencies, track_fill_ratios() as fill_ratios:
            record_dependencies([edited_path] if edited_path else [])
            with diagnostics.collect_errors():
                if builder.target.kind == "tables":
                    reply["tables"] = _describe_tables(builder)
                result = builder.build_target(_MODES[mode])
                diagnostics.extend(result.diagnostics)
                previews = _create_previews(builder, result, mode)
                reply["hasOtherFiles"] = any(file.suffix != ".pdf" for file in result.files)  # as some shops take
                if isinstance(result, RollResult):
                    reply["results"] = list(map(_describe_prose, result.results))
            document, formatter = find_document(self._workspace, builder.target), builder.create_formatter()
        self._update_view(get_field(body, "view", str), dependencies, previews)
        fold = document.fold if document else ""
        return reply | {
            "files": [_describe_file(digest, preview, formatter, fold) for digest, preview in previews.items()],
            "diagnostics": formatter.describe_diagnostics(diagnostics.diagnostics),
            "fillRatios": {it.field: ratio for it, ratio in fill_ratios.items() if it.file == str(edited_path)},
        }, list(previews.values())

    def _update_view(self, view_id: str, dependencies: FileDependencies, previews: dict[str, PdfPreview]) -> None:
        with self._views_lock:
            view = self._views.pop(view_id, None) or ViewState()
            if previews:
                view = ViewState(dependencies, previews, view.previews)
            self._views[view_id] = replace(view, dependencies=dependencies)
            if len(self._views) > _MAX_VIEWS:
                del self._views[next(iter(self._views))]

    def find_unusable_folds(self, body: Json) -> Json:
        """Return the reason for each fold that cannot be used for the `target` in `body`."""
        builder, view = (
            TargetBuilder.from_request(self._workspace, body),
            self.get_view(get_field(body, "view", str)) or ViewState(),
        )
        shown = next(iter(view.previews.values()), None)
        is_current = shown and shown.file.document and shown.style_key == repr(builder.options)
        with self._session.activate(), suppress(InputError):  # the preview reports the error
            formatter = builder.create_formatter()
            errors = builder.find_fold_errors(shown.file if shown and is_current else None)
            return {"reasons": {fold: formatter.format_text(error.message) for fold, error in errors.items()}}
        return {}

    def check_target(self, body: Json, stream: ReplyStream) -> None:
        """Run the print checks on the `target` in `body`, and send their diagnostics to `stream`."""
        builder = TargetBuilder.from_request(self._workspace, body)
        with self._activate_session(stream):
            diagnostics = builder.create_formatter().describe_diagnostics(builder.check_output())
        stream.send_message({"result": {"diagnostics": diagnostics}})

    def locate_text(self, body: Json) -> Json:
        """Return the position in the `view` in `body` of the text from its `file` and `field` or `line`."""
        view = self.get_view(get_field(body, "view", str)) or ViewState()
        path = self._workspace.resolve_path(get_field(body, "file", str))
        field_path, line = get_field(body, "field", str), get_field(body, "line", int)
        return {"position": find_text_position(view.previews.values(), path, field_path, line)}

    def send_file(self, request: Request) -> Response:
        """Respond to `request` with a built file."""
        file = self._find_preview(request.path_params).file
        media_type = "application/pdf" if file.suffix == ".pdf" else "application/zip"
        return Response(file.content, media_type=media_type, headers=_NO_STORE | {"Content-Disposition": "attachment"})

    def send_page_image(self, body: Json, stream: ReplyStream) -> None:
        """Send to `stream` the image that `body` requests of the build with its `view` and `digest`."""
        self._send_image(stream, self._find_preview(body), body)

    def _send_image(self, stream: ReplyStream, preview: PdfPreview, request: Json) -> None:
        index, width = get_field(request, "index", int), get_field(request, "width", int)
        if 0 <= index < len(preview.pages) and width > 0:
            self._renderer.send_page(stream, preview, index, width, get_field(request, "baseId", str))

    def send_text_sources(self, request: Request) -> Response:
        """Respond to `request` with the source and the boxes of each text on a page."""
        formatter = MessageFormatter(self._workspace)
        texts = map_text_boxes(self._find_preview(request.path_params), request.path_params["index"])
        return JSONResponse([formatter.describe_location(source) | {"boxes": boxes} for source, boxes in texts.items()])

    def _find_preview(self, parameters: Json) -> PdfPreview:
        view, digest = self.get_view(get_field(parameters, "view", str)), get_field(parameters, "digest", str)
        preview = view and (view.previews.get(digest) or view.previous_previews.get(digest))
        if not preview or ("index" in parameters and get_field(parameters, "index", int) >= len(preview.pages)):
            raise HTTPException(404)
        return preview


def _create_previews(builder: TargetBuilder, result: BuildResult, mode: str) -> dict[str, PdfPreview]:
    pdfs = [file for file in result.files if file.suffix == ".pdf" and builder.target.kind != "pack"]
    if mode == "download":
        others = [file for file in result.files if file.suffix != ".pdf" or not pdfs]
        archives = [_create_archive(pdfs[0].name if pdfs else builder.get_source().stem, others)] if others else []
        previews = [PdfPreview(file, []) for file in (*pdfs, *archives)]
    elif mode == "card":
        previews = [PdfPreview(file, list_card_faces(file, _MAX_CARD_FACES)) for file in pdfs[:1]]
    else:
        edition_name, shop = (str(builder.options.get(name) or "") for name in ("edition", "shop"))
        margin = get_edition("press" if shop else edition_name or "home", shop or None).safe_margin
        previews = [PdfPreview(file, list_pages(file, margin), repr(builder.options)) for file in pdfs]
    digests = [sha256(it.file.content + f"{it.file.name} {mode}".encode()).hexdigest()[:24] for it in previews]
    return {digest: preview._replace(digest=digest) for digest, preview in zip(digests, previews, strict=True)}


def _create_archive(name: str, files: list[OutputFile]) -> OutputFile:
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for file in files:
            archive.writestr(file.name + file.suffix, file.content)
    instructions = dict.fromkeys(file.print_instructions for file in files if file.suffix != ".pdf")
    return OutputFile(name, buffer.getvalue(), " ".join(instructions), suffix=".zip")


def _describe_file(digest: str, preview: PdfPreview, formatter: MessageFormatter, intended_fold: str) -> Json:
    file, instructions = preview.file, preview.file.print_instructions
    if intended_fold:
        instructions = instructions.replace(mark_option("fold", "saddle"), mark_option("fold", intended_fold))
    return {
        "digest": digest,
        "name": file.name + file.suffix,
        "instructions": formatter.format_text(instructions),
        "notes": list(map(formatter.format_text, file.notes)),
        "isFacing": bool(file.document and file.document.facing),
        "isImposed": file.imposition is not None,
        "pages": [page.describe_page() for page in preview.pages],
    }


def _describe_prose(text: str) -> list[object]:
    return [(span.text, span.styles) for span in parse_prose(text)]


def _describe_tables(builder: TargetBuilder) -> Json:
    """Also drop a table or a setting that the file no longer has from the options of `builder`."""
    arguments = builder.parse_arguments()
    input_options = {name: arguments[name] for name in ("encoding", "include_hidden", "root") if name in arguments}
    description = printkit.describe_tables(builder.get_source(), **input_options)
    if (name := str(builder.options.get("table"))) in description.titles and name != description.name:
        description = printkit.describe_tables(builder.get_source(), name, **input_options)
    requested = arguments.get("settings", {})
    settings = [setting for setting in description.settings if setting.is_relevant]
    values = {it.name: requested[it.name] if requested.get(it.name) in it.choices else it.default for it in settings}
    builder.options = {**builder.options, "table": description.name, "settings": values}
    table = printkit.describe_tables(builder.get_source(), description.name, settings=values, **input_options).table
    title_counts = Counter(description.titles.values())
    return {
        "titles": [
            (name, f"{title} ({name})" if title_counts[title] > 1 else title)
            for name, title in description.titles.items()
        ],
        "name": description.name,
        "rows": [(row["range"], _describe_prose(row["text"]), row["odds"]) for row in table["rows"]],
        "settings": [{"name": it.name, "choices": it.choices, "value": values[it.name]} for it in settings],
    }
