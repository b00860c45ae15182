"""The requests that list and describe the sources in a workspace."""

from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

import printkit
from printkit import BuildSession, InputError
from printkit.api.parameters import list_parameters
from printkit.core.units import PAPER_SIZES, format_paper_size
from printkit.formats.data_files import DATA_SUFFIXES
from printkit.formats.suffixes import IMAGE_SUFFIXES
from printkit.formats.text import read_text
from printkit.imposition.options import FOLD_SUMMARIES
from printkit.runtime.files import list_directory, read_bytes
from printkit.studio.builds import TargetBuilder
from printkit.studio.controls import describe_control, list_control_parameters, parse_arguments
from printkit.studio.editing.settings import read_settings
from printkit.studio.page_images import render_pdf_page
from printkit.studio.payloads import Json, get_field
from printkit.studio.targets import (
    BuildTarget,
    describe_game,
    describe_offers,
    list_editable_files,
    resolve_target,
)
from printkit.studio.uploads import MAX_UPLOAD_BYTES, MAX_UPLOAD_FILES
from printkit.studio.workspace import MAX_LISTED_FILES, Workspace

_COMMON_PAPERS = ("a4", "letter", "a3", "legal", "tabloid")
_MAX_SUGGESTED_RECORDS = 40
_THEME_SAMPLE = Path(__file__).with_name("theme-sample.md")
_THEME_IMAGE_PIXELS = 400
_SOURCE_PAGE_PIXELS = 1600


class WorkspaceRoutes:
    """Describes the sources in `workspace`."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._session = BuildSession()  # not the builds' session, so that a listing never waits for a build

    def describe_workspace(self, _body: Json) -> Json:
        """List the games and files, and the defaults and limits that the page needs."""
        workspace, default_paper = self._workspace, "a4"
        with suppress(InputError):  # reported by the first build that uses the profile
            if saved := printkit.get_printer_profile():
                default_paper = format_paper_size(saved.profile.paper).lower()
        with self._session.activate():
            games = [describe_game(workspace, key) for key in workspace.list_packs().values()]
        return {
            "directory": str(workspace.root),
            "initialFile": workspace.initial_file,
            "games": games,
            "files": workspace.list_files(),
            "papers": {name: PAPER_SIZES[name] for name in _COMMON_PAPERS},
            "defaultPaper": default_paper if default_paper in PAPER_SIZES else "",
            "shops": next(
                it.option for it in list_parameters(printkit.check_input) if it.name == "shop"
            ).list_choices(),
            "foldSummaries": dict(FOLD_SUMMARIES),
            "maxUploadBytes": MAX_UPLOAD_BYTES,
            "maxUploadFiles": MAX_UPLOAD_FILES,
        }

    def open_target(self, body: Json) -> Json:
        """Complete the `target` in `body`, and list its game, its editable files and its alternatives."""
        workspace, offers = self._workspace, []
        with self._session.activate():
            target = resolve_target(workspace, BuildTarget.from_request(body))
            target.get_function()  # rejects an unknown kind
            with suppress(InputError):  # reported by the build
                offers = describe_offers(workspace, target.file) if target.file else []
            return {
                "target": asdict(target),
                "game": describe_game(workspace, target.game) if target.game else None,
                "editableFiles": list(map(workspace.format_path, list_editable_files(workspace, target))),
                "offers": offers,
            }

    def list_controls(self, body: Json) -> Json:
        """Describe the controls that apply to the `target` in `body`, given its `options`."""
        parameters = list_control_parameters(BuildTarget.from_request(body), get_field(body, "options", dict))
        return {"controls": list(map(describe_control, parameters))}

    def list_offers(self, body: Json) -> Json:
        """List what can be built from the `file` in `body`."""
        with self._session.activate():
            return {"offers": describe_offers(self._workspace, get_field(body, "file", str))}

    def suggest_files(self, body: Json) -> Json:
        """List the files beside the `target` in `body` that are records of `schemaName`, or else the images."""
        target, schema_name = BuildTarget.from_request(body), get_field(body, "schemaName", str)
        own_path = self._workspace.resolve_editable_path(target.file)
        paths = [own_path.parent / name for name in list_directory(own_path.parent) if name != own_path.name]
        if not schema_name:
            return {"names": [path.name for path in paths if path.suffix.lower() in IMAGE_SUFFIXES][:MAX_LISTED_FILES]}
        candidates = [path for path in paths if path.suffix.lower() in DATA_SUFFIXES and not path.is_symlink()]
        pack = self._workspace.resolve_pack(target.game)
        with self._session.activate():
            names = [it.name for it in candidates[:_MAX_SUGGESTED_RECORDS] if _detect_schema(it, pack) == schema_name]
        return {"names": names}

    def describe_book(self, body: Json) -> Json:
        """Return the theme and cover of the `target` in `body`, the file that sets them, and the images beside it."""
        workspace = self._workspace
        with self._session.activate():
            path = printkit.describe_book(workspace.resolve_path(BuildTarget.from_request(body).file)).settings_path
            settings = read_settings(path, read_text(path), ("theme", "cover")) if workspace.is_editable(path) else {}
        images = [
            {"name": image.relative_to(path.parent).as_posix(), "file": workspace.format_path(image)}
            for image in workspace.find_files(path.parent, IMAGE_SUFFIXES)
        ]
        settings_file, is_editable = workspace.format_path(path), workspace.is_editable(path)
        return {"settingsFile": settings_file, "isEditable": is_editable, "settings": settings, "images": images}

    def describe_deck(self, body: Json) -> Json:
        """Return the worksheets, columns and cards of the `target` in `body`, or the cuts of its PDF."""
        with self._session.activate():
            deck = TargetBuilder.from_request(self._workspace, body).describe_deck()
        return {
            "kind": deck.kind,
            "worksheets": deck.worksheets,
            "worksheet": deck.worksheet,
            "roleNames": deck.role_names,
            "columns": [{"heading": column.heading, "roles": column.roles} for column in deck.columns],
            "cards": [{"number": it.number, "title": it.title, "cells": dict(it.cells)} for it in deck.cards],
            "pages": [{"number": it.number, "size": (it.width, it.height), "cuts": it.cuts} for it in deck.pages],
        }

    def update_printer_profile(self, body: Json) -> Json:
        """Save the `readings` in `body`, or `delete` the profile, or neither. Describe the profile and its controls."""
        parameters = list_parameters(printkit.save_printer_profile)
        if body.get("delete"):
            printkit.delete_printer_profile()
        elif readings := get_field(body, "readings", dict):
            printkit.save_printer_profile(**parse_arguments(self._workspace, parameters, readings))
        saved = printkit.get_printer_profile()
        return {"summary": saved and str(saved.profile), "controls": list(map(describe_control, parameters))}

    def send_thumbnail(self, request: Request) -> Response:
        """Respond to `request` with an image of a `theme`, of an image `file`, or of one `page` of a PDF `file`."""
        theme, name, page = (request.query_params.get(key, "") for key in ("theme", "file", "page"))
        if theme.replace("-", "").isalnum():
            pdf = printkit.build_book(_THEME_SAMPLE, theme=theme, session=self._session).files[0].content
            return Response(render_pdf_page(pdf, 0, _THEME_IMAGE_PIXELS), media_type="image/bmp")
        path = self._workspace.resolve_path(name)
        if (suffix := path.suffix.lower()) in IMAGE_SUFFIXES:
            subtype = {".svg": "svg+xml", ".jpg": "jpeg"}.get(suffix, suffix[1:])
            return Response(read_bytes(path), media_type=f"image/{subtype}")
        pdf, index = read_bytes(path, limit=MAX_UPLOAD_BYTES), int(page) - 1 if page.isdecimal() else 0
        return Response(render_pdf_page(pdf, index, _SOURCE_PAGE_PIXELS), media_type="image/bmp")


def _detect_schema(path: Path, pack: Path) -> str | None:
    with suppress(InputError):
        document = printkit.describe_pack(pack).documents.get(printkit.detect_input(path, packs=[pack]).document)
        return document.schema.name if document and document.schema else None
    return None
