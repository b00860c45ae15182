"""Holds dropped files in a temporary directory, so that printing one leaves nothing in the user's own."""

import re
import shutil
from collections import deque
from collections.abc import AsyncIterable
from pathlib import Path

from printkit.core.diagnostics import create_input_error
from printkit.studio.workspace import Workspace

MAX_UPLOAD_BYTES = 200_000_000
MAX_UPLOAD_FILES = 2000
_MAX_DROPS = 3
_DROP_ID = re.compile(r"[0-9a-f-]{1,40}")
_UNSAFE_CHARACTERS = re.compile(r'[\x00-\x1f<>:"|?*]')
_MAX_NAME_LENGTH = 120


class UploadStore:
    """Keeps the most recent drops in the upload directory of `workspace`, each in a subdirectory."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._drop_ids: deque[str] = deque()

    async def store_file(self, drop_id: str, name: str, chunks: AsyncIterable[bytes]) -> str:
        """Write `chunks` as the file with the relative path `name` in the drop `drop_id`. Return the page's name."""
        parts = [_UNSAFE_CHARACTERS.sub("-", part)[-_MAX_NAME_LENGTH:] for part in re.split(r"[/\\]", name)]
        if not _DROP_ID.fullmatch(drop_id) or not all(part.strip(". ") for part in parts):
            raise create_input_error(f"“{name}” is not a valid file name.", code="invalid-value")
        self._register_drop(drop_id)
        path = Path(self._workspace.upload_directory, drop_id, *parts)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("wb") as stream:
                async for chunk in chunks:
                    stream.write(chunk)
        except OSError as error:
            raise create_input_error(f"Cannot store “{name}”: {error.strerror}.", code="write-failed") from error
        return self._workspace.format_path(path)

    def _register_drop(self, drop_id: str) -> None:
        if drop_id not in self._drop_ids:
            self._drop_ids.append(drop_id)
        if len(self._drop_ids) > _MAX_DROPS:
            shutil.rmtree(self._workspace.upload_directory / self._drop_ids.popleft(), ignore_errors=True)
