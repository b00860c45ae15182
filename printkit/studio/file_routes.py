"""The requests that edit a file: saving, resolving conflicts, undo and history."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from starlette.exceptions import HTTPException

from printkit import BuildSession, InputError
from printkit.formats.suffixes import YAML_SUFFIXES
from printkit.formats.text import read_text
from printkit.runtime.session import ReadOptions
from printkit.studio.editing.diff import diff_texts
from printkit.studio.editing.editor import compute_digest, decode_content, describe_state, encode_content
from printkit.studio.editing.form_values import describe_form
from printkit.studio.editing.history import Draft, HistoryDatabase
from printkit.studio.editing.settings import update_settings
from printkit.studio.editing.tracked_file import TrackedFile, encode_like
from printkit.studio.messages import MessageFormatter
from printkit.studio.new_files import write_new_file
from printkit.studio.payloads import Json, get_field
from printkit.studio.targets import BuildTarget, get_record_schema
from printkit.studio.workspace import Workspace

_HISTORY_PAGE_SIZE = 50
_SUMMARY_LENGTH = 60


class FileRoutes:
    """Handles requests whose body names a `file` of `workspace`. Every version goes into `database`."""

    def __init__(self, workspace: Workspace, database: HistoryDatabase) -> None:
        self._workspace = workspace
        self._database = database
        self._session = BuildSession()  # not the builds' session, so that a save never waits for a build

    @contextmanager
    def open_file(self, body: Json) -> Iterator[TrackedFile]:
        """Yield the file that `body` names, with exclusive access."""
        name, target = get_field(body, "file", str), BuildTarget.from_request(body)
        path = self._workspace.resolve_editable_path(name)
        with self._activate_session(body), self._database.open_history(path) as history:
            schema = None
            if target.kind == "record" and target.file == name and path.suffix.lower() in YAML_SUFFIXES:
                with suppress(InputError):  # while the pack has an error, the file is edited as text
                    schema = get_record_schema(self._workspace, target)
            yield TrackedFile(path, history, schema)

    @contextmanager
    def _activate_session(self, body: Json) -> Iterator[None]:
        with self._session.activate():
            self._session.read_options = ReadOptions(encoding=get_field(body, "encoding", str) or None)
            yield

    def synchronize_file(self, body: Json) -> Json:
        """Save the `content` in `body`, an edit of its `base`. Reply with the file's content if it differs."""
        editor_id, base = get_field(body, "editorId", str), get_field(body, "base", str)
        with self.open_file(body) as file:
            edit = None
            if body.get("base") is not None:
                text, is_lossy = encode_content(file, base, body["content"]) if "content" in body else (base, False)
                edit = Draft(editor_id, base, text, needs_confirmation=is_lossy)
            state = file.synchronize_file(edit)
            if state.head is None:
                read_text(file.path)  # reports the missing file
            reply = describe_state(state, editor_id) | {"base": edit and edit.text}
            if state.head and not reply["hasOwnDraft"] and (not edit or state.head.text != edit.text):
                text = state.head.text
                content = text if body.get("asText") else decode_content(file, text)
                form = describe_form(file.schema) if file.schema and isinstance(content, dict) else None
                reply["update"] = {"base": text, "content": content, "form": form}
        return reply | {"diagnostics": MessageFormatter(self._workspace).describe_diagnostics(state.diagnostics)}

    def find_unsaved_files(self, body: Json) -> Json:
        """Synchronize each of the `files` in `body` that was edited here, and list those with an unmerged draft."""
        names = []
        for name in get_field(body, "files", list):
            with suppress(InputError), self.open_file(body | {"file": name}) as file:  # the build reports the error
                if file.history.get_head() and file.synchronize_file().pending:
                    names.append(name)
        return {"files": names}

    def resolve_draft(self, body: Json) -> Json:
        """Merge the draft `id` in `body` with its `resolutions`."""
        resolutions = get_field(body, "resolutions", list)
        if not all(resolution in ("ours", "theirs", "both") for resolution in resolutions):
            raise HTTPException(400)
        with self.open_file(body) as file:
            file.resolve_draft(get_field(body, "id", str), resolutions)
        return {}

    def discard_draft(self, body: Json) -> Json:
        """Leave the draft `id` in `body` unmerged. With `saveCopy`, write its whole text to a new file."""
        copy: Path | None = None
        with self.open_file(body) as file:
            if draft := file.find_draft(get_field(body, "id", str)):
                if body.get("saveCopy"):
                    content = encode_like(file.path, draft.text)
                    copy = write_new_file(file.path.with_stem(f"{file.path.stem}-copy"), content)
                file.history.delete_draft(draft)
        return {"file": copy and self._workspace.format_path(copy)}

    def undo_change(self, body: Json) -> Json:
        """Revert the last change to the file in `body`."""
        with self.open_file(body) as file:
            file.undo_change()
        return {}

    def redo_change(self, body: Json) -> Json:
        """Apply the last undone change to the file in `body` again."""
        with self.open_file(body) as file:
            file.redo_change()
        return {}

    def restore_version(self, body: Json) -> Json:
        """Make the version `id` in `body` the file's content."""
        with self.open_file(body) as file:
            file.restore_version(get_field(body, "id", int))
        return {}

    def list_versions(self, body: Json) -> Json:
        """List the versions older than `beforeId` in `body`, each with a summary of what it changed."""
        before_id = get_field(body, "beforeId", int) or None
        with self.open_file(body) as file:
            versions = file.history.list_versions(_HISTORY_PAGE_SIZE + 1, before_id=before_id, include_drafts=True)
        texts = [version.text for version in versions]
        entries = [
            {"id": it.id, "origin": it.origin, "savedAt": it.saved_at, "summary": _summarize_change(older, text)}
            for it, text, older in zip(versions[:_HISTORY_PAGE_SIZE], texts, [*texts[1:], None], strict=False)
        ]
        return {"versions": entries, "hasMore": len(versions) > _HISTORY_PAGE_SIZE}

    def compare_version(self, body: Json) -> Json:
        """Return the text of the version `id` in `body`, and the difference that restoring it would make."""
        with self.open_file(body) as file:
            text, head = file.get_version(get_field(body, "id", int)).text, file.history.get_head()
        return {"text": text, "diff": diff_texts(head.text if head else "", text)}

    def update_settings(self, body: Json) -> Json:
        """Write the `settings` in `body` to the file's front matter, or to its top level if it is YAML."""
        with self.open_file(body) as file:
            base = file.synchronize_file().text or ""
            text = update_settings(file.path, base, get_field(body, "settings", dict))
            if diagnostics := file.synchronize_file(Draft("settings", base, text)).diagnostics:
                raise InputError(*diagnostics)
        return {}

    def has_changed(self, body: Json) -> bool:
        """Return whether the content of the file in `body` no longer has its `digest`."""
        path = self._workspace.resolve_editable_path(get_field(body, "file", str))
        with self._activate_session(body), suppress(InputError):
            return compute_digest(read_text(path) if path.exists() else None) != get_field(body, "digest", str)
        return False


def _summarize_change(old: str | None, new: str) -> list[tuple[str, str]]:
    changes = [] if old is None else [it for it in diff_texts(old, new) if it.kind != "equal" and it.text.strip()]
    return [(change.kind, " ".join(change.text.split())[:_SUMMARY_LENGTH]) for change in changes[:2]]
