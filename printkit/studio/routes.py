"""The studio's URLs."""

import asyncio
from asyncio import FIRST_COMPLETED
from collections.abc import Awaitable, Callable
from functools import partial
from os import PathLike, stat_result
from pathlib import Path
from threading import Event
from typing import Any, override

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from printkit import InputError
from printkit.core import limits
from printkit.runtime.files import BUNDLED_DIRECTORY
from printkit.runtime.watching import wait_for_change
from printkit.studio.build_routes import BuildRoutes
from printkit.studio.creation_routes import CreationRoutes
from printkit.studio.editing.history import HistoryDatabase
from printkit.studio.file_routes import FileRoutes
from printkit.studio.messages import MessageFormatter
from printkit.studio.payloads import Json, get_field
from printkit.studio.streams import ReplyStream, stream_reply
from printkit.studio.uploads import MAX_UPLOAD_BYTES
from printkit.studio.workspace import Workspace
from printkit.studio.workspace_routes import WorkspaceRoutes

type Endpoint = Callable[[Request], Awaitable[Response]]

_MAX_JSON_BYTES = 4 * limits.MAX_TEXT_BYTES
_STOP_POLL_SECONDS = 0.1
_MEDIA_TYPES = frozendict(
    {".css": "text/css", ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml", ".ttf": "font/ttf"}
)


class _StaticFiles(StaticFiles):
    """Does not use the system's media types: the Windows registry can map .js to text/plain, which browsers reject."""

    @override
    def file_response(
        self, full_path: str | PathLike[str], stat_result: stat_result, scope: Scope, status_code: int = 200
    ) -> Response:
        media_type = _MEDIA_TYPES.get(Path(full_path).suffix, "application/octet-stream")
        return Response(Path(full_path).read_bytes(), status_code, media_type=media_type)  # the files are small


def create_app(
    workspace: Workspace, history: HistoryDatabase, token: str, is_stopping: Callable[[], bool]
) -> Starlette:
    """Return the application for `workspace` and `history` under /`token`/. Long polls end once `is_stopping()`."""
    builds, files = BuildRoutes(workspace), FileRoutes(workspace, history)
    listings, creations = WorkspaceRoutes(workspace), CreationRoutes(workspace, files)
    handlers: dict[str, Callable[[Json], Json]] = {
        "workspace": listings.describe_workspace,
        "open": listings.open_target,
        "controls": listings.list_controls,
        "create": creations.create_source,
        "offers": listings.list_offers,
        "import": creations.import_upload,
        "suggestions": listings.suggest_files,
        "book": listings.describe_book,
        "deck": listings.describe_deck,
        "profile": listings.update_printer_profile,
        "folds": builds.find_unusable_folds,
        "locate": builds.locate_text,
        "file/sync": files.synchronize_file,
        "file/unsaved": files.find_unsaved_files,
        "file/resolve": files.resolve_draft,
        "file/discard": files.discard_draft,
        "file/undo": files.undo_change,
        "file/redo": files.redo_change,
        "file/restore": files.restore_version,
        "file/versions": files.list_versions,
        "file/compare": files.compare_version,
        "file/settings": files.update_settings,
    }

    def save_and_build(body: Json, stream: ReplyStream) -> None:
        if edit := get_field(body, "edit", dict):  # a keystroke then costs one round trip
            stream.send_message({"saved": files.synchronize_file(edit)})
        builds.build_target(body, stream)

    stream_handlers = {"build": save_and_build, "check": builds.check_target, "page": builds.send_page_image}
    endpoints = {name: _create_json_endpoint(handler) for name, handler in handlers.items()}
    endpoints |= {name: _create_stream_endpoint(handler, workspace) for name, handler in stream_handlers.items()}
    endpoints["watch"] = _create_watch_endpoint(builds, files, is_stopping)
    routes = [
        *(Route(f"/{name}", it, methods=["POST"], max_body_size=_MAX_JSON_BYTES) for name, it in endpoints.items()),
        Route("/upload", creations.receive_upload, methods=["POST"], max_body_size=MAX_UPLOAD_BYTES),
        Route("/attach", creations.receive_image, methods=["POST"], max_body_size=limits.MAX_BINARY_BYTES),
        Route("/thumbnail", listings.send_thumbnail),
        Route("/download/{view}/{digest}", builds.send_file),
        Route("/sources/{view}/{digest}/{index:int}", builds.send_text_sources),
        Mount("/fonts", _StaticFiles(directory=BUNDLED_DIRECTORY / "fonts")),
        Mount("/", _StaticFiles(directory=Path(__file__).parent / "static", html=True)),
    ]

    def report_input_error(_request: Request, error: InputError) -> Response:
        return JSONResponse({"diagnostics": MessageFormatter(workspace).describe_diagnostics(error.diagnostics)}, 422)

    error_handlers: dict[Any, Any] = {InputError: report_input_error, ClientDisconnect: lambda *_: Response(None, 400)}
    return Starlette(routes=[Mount(f"/{token}", routes=routes)], exception_handlers=error_handlers)


def _create_json_endpoint(handler: Callable[[Json], Json]) -> Endpoint:
    async def handle_request(request: Request) -> Response:
        return JSONResponse(await run_in_threadpool(handler, await _read_json(request)))

    return handle_request


def _create_stream_endpoint(handler: Callable[[Json, ReplyStream], None], workspace: Workspace) -> Endpoint:
    def run_handler(body: Json, stream: ReplyStream) -> None:
        try:
            handler(body, stream)
        except InputError as error:  # the status may have been sent already
            stream.send_message({"errors": MessageFormatter(workspace).describe_diagnostics(error.diagnostics)})

    async def handle_request(request: Request) -> Response:
        return await stream_reply(partial(run_handler, await _read_json(request)))

    return handle_request


def _create_watch_endpoint(builds: BuildRoutes, files: FileRoutes, is_stopping: Callable[[], bool]) -> Endpoint:
    async def respond_on_change(request: Request) -> Response:
        body, stop_event = await _read_json(request), Event()
        view = builds.get_view(get_field(body, "view", str))
        # The edited file may have changed between the page's last save and its last build.
        if view is None or (body.get("file") and await run_in_threadpool(files.has_changed, body)):
            return JSONResponse({})
        task = asyncio.create_task(run_in_threadpool(wait_for_change, view.dependencies, stop_event))
        disconnection = asyncio.ensure_future(request.receive())  # the body has been read, so nothing else can come
        try:
            while not task.done():
                if is_stopping() or disconnection.done():
                    return Response(status_code=503)
                await asyncio.wait([task, disconnection], timeout=_STOP_POLL_SECONDS, return_when=FIRST_COMPLETED)
        finally:
            stop_event.set()
            disconnection.cancel()
        return JSONResponse({})

    return respond_on_change


async def _read_json(request: Request) -> Json:
    try:
        body = await request.json()
    except ValueError, RecursionError:
        raise HTTPException(400) from None
    if not isinstance(body, dict):
        raise HTTPException(400)
    return body
