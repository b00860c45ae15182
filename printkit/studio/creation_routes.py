"""The requests that add files to a workspace: starters, copies, dropped files and images."""

from dataclasses import asdict
from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

import printkit
from printkit import BuildSession
from printkit.formats.text import read_text
from printkit.studio import new_files
from printkit.studio.builds import TargetBuilder
from printkit.studio.editing.settings import read_settings
from printkit.studio.file_routes import FileRoutes
from printkit.studio.payloads import Json, get_field
from printkit.studio.targets import (
    BuildTarget,
    get_record_schema,
    list_editable_files,
)
from printkit.studio.uploads import UploadStore
from printkit.studio.workspace import Workspace


class CreationRoutes:
    """Creates sources in `workspace`. Existing files are changed only through `files`."""

    def __init__(self, workspace: Workspace, files: FileRoutes) -> None:
        self._workspace = workspace
        self._files = files
        self._uploads = UploadStore(workspace)
        self._session = BuildSession()

    def create_source(self, body: Json) -> Json:
        """Create a source with the `title` in `body` for its `target`, and return the target that builds it."""
        workspace, target, title = self._workspace, BuildTarget.from_request(body), get_field(body, "title", str)
        with self._session.activate():
            match target.kind:
                case "record":
                    schema, with_example = get_record_schema(workspace, target), bool(body.get("withExample"))
                    path = new_files.create_record(workspace.root, schema, title, with_example=with_example)
                case "book" if target.file:
                    path = self._create_chapter(workspace.resolve_path(target.file), title)
                    return {"target": asdict(target), "file": workspace.format_path(path)}
                case "book":
                    path = new_files.create_book(workspace.root, title)
                case "cards" if target.file:
                    deck = TargetBuilder.from_request(workspace, body).describe_deck()
                    path = new_files.copy_deck(workspace.root, Path(target.file).stem, deck)
                case "cards":
                    path = new_files.create_deck(workspace.root, title)
                case "pack":
                    target = BuildTarget("document", f"./{new_files.create_pack(workspace.root, title).name}")
                    first_file = workspace.format_path(list_editable_files(workspace, target)[0])
                    return {"target": asdict(target), "file": first_file}
                case _:
                    raise HTTPException(400)
        return {"target": asdict(target) | {"file": workspace.format_path(path)}}

    def _create_chapter(self, source: Path, title: str) -> Path:
        book = printkit.describe_book(source)
        directory = source if source.is_dir() else source.parent
        settings_file = self._workspace.format_path(book.settings_path)
        self._workspace.resolve_editable_path(self._workspace.format_path(directory / "chapter.md"))
        path = new_files.create_chapter(directory, title, len(book.files))
        if names := read_settings(book.settings_path, read_text(book.settings_path), ["files"]).get("files"):
            self._files.update_settings({"file": settings_file, "settings": {"files": [*names, path.name]}})
        return path

    def import_upload(self, body: Json) -> Json:
        """Copy the dropped `file` in `body` into the workspace, where it can be edited."""
        upload = self._workspace.resolve_path(get_field(body, "file", str))
        if not (upload.parent.is_relative_to(self._workspace.upload_directory) and upload.exists()):
            raise HTTPException(404)
        with self._session.activate():
            return {"file": self._workspace.format_path(new_files.import_upload(self._workspace.root, upload))}

    async def receive_upload(self, request: Request) -> Response:
        """Store the dropped file in the body of `request`."""
        drop_id, name = (request.query_params.get(key, "") for key in ("drop", "name"))
        return JSONResponse({"file": await self._uploads.store_file(drop_id, name, request.stream())})

    async def receive_image(self, request: Request) -> Response:
        """Save the image in the body of `request` beside the file that will use it, or else in the root."""
        beside, name = (request.query_params.get(key, "") for key in ("beside", "name"))
        directory = self._workspace.resolve_editable_path(beside).parent if beside else self._workspace.root
        path = await run_in_threadpool(new_files.add_image, directory, name, await request.body())
        return JSONResponse({"name": path.name})
