"""Connects one editor in the page to a tracked file: decodes its edits, and describes the file's state."""

from hashlib import sha256
from typing import Any
from unicodedata import normalize

from printkit.core.diagnostics import InputError, create_input_error
from printkit.formats.spreadsheet.delimited import detect_delimiter
from printkit.formats.suffixes import CSV_SUFFIXES
from printkit.studio.editing.csv_editing import parse_rows, update_csv
from printkit.studio.editing.diff import diff_texts
from printkit.studio.editing.form_values import to_form_values
from printkit.studio.editing.tracked_file import FileState, PendingDraft, TrackedFile
from printkit.studio.editing.yaml_editing import parse_form_values, update_yaml
from printkit.studio.payloads import Json

# The file's text, the values of its form (a dict), or the rows of its grid (a list).
type EditorContent = Any


def encode_content(file: TrackedFile, base: str, content: EditorContent) -> tuple[str, bool]:
    """Return `base`, a text of `file`, changed to hold `content`, and whether the rest of it had to be dropped."""
    if isinstance(content, str):
        return _normalize_text(content), False
    if isinstance(content, dict) and file.schema:
        values = to_form_values(content, file.schema)
        try:
            return update_yaml(base, values, file.schema), False
        except InputError:
            return update_yaml("", values, file.schema), True
    if _is_rows(content) and _decode_rows(file, base) is not None:
        return _normalize_text(update_csv(base, content, detect_delimiter(base, file.path.suffix.lower()))), False
    raise create_input_error("This file can only be edited as text.", code="unsupported-edit")


def decode_content(file: TrackedFile, text: str) -> EditorContent:
    """Return the form values or the rows in `text`, a text of `file`, or `text` itself if it has neither."""
    content = parse_form_values(text, file.schema) if file.schema else _decode_rows(file, text)
    return text if content is None else content


def describe_state(state: FileState, editor_id: str) -> Json:
    """Return `state` as JSON for the editor with `editor_id`."""
    head = state.head
    return {
        "digest": compute_digest(state.text),
        "isMissing": state.text is None,
        "headId": head and head.id,
        "wasRestored": bool(head and head.origin == "merge"),
        "canUndo": bool(head and head.undo_id and not state.pending),
        "canRedo": bool(head and head.redo_id and not state.pending),
        "hasOwnDraft": any(pending.draft.owner == editor_id for pending in state.pending),
        "pending": [_describe_pending(pending) for pending in state.pending],
    }


def compute_digest(text: str | None) -> str:
    """Return a digest of `text`, which is empty for None."""
    return "" if text is None else sha256(text.encode(errors="replace")).hexdigest()


def _describe_pending(pending: PendingDraft) -> Json:
    conflicts = [
        {"fieldPath": conflict.field_path, "line": conflict.line, "diff": diff_texts(conflict.theirs, conflict.ours)}
        for conflict in pending.conflicts
    ]
    return {"id": pending.id, "isOverwritten": pending.draft.is_overwritten, "conflicts": conflicts}


def _decode_rows(file: TrackedFile, text: str) -> list[list[str]] | None:
    suffix = file.path.suffix.lower()
    if suffix not in CSV_SUFFIXES or text.lstrip('"').lower().startswith("sep="):
        return None
    return parse_rows(text, detect_delimiter(text, suffix))


def _is_rows(content: EditorContent) -> bool:
    return isinstance(content, list) and all(
        isinstance(row, list) and all(isinstance(cell, str) for cell in row) for row in content
    )


def _normalize_text(text: str) -> str:
    """Return `text` as it will be read back, so that the studio's own write does not look like an external one."""
    text = normalize("NFC", text.encode(errors="replace").decode()).lstrip("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n")
