"""Replies in several messages, so that one request can report a save, a build's progress, its result and its images.

A message is two big-endian 32-bit lengths, followed by that much JSON and that much binary payload.
"""

import asyncio
import json
import struct
import time
from collections.abc import AsyncIterator, Callable

from starlette.concurrency import run_in_threadpool
from starlette.responses import Response, StreamingResponse

from printkit.studio.payloads import Json

_PROGRESS_INTERVAL_SECONDS = 0.2


class ReplyStream:
    """Passes the encoded messages of one reply to `write`."""

    def __init__(self, write: Callable[[bytes], object]) -> None:
        self._write = write
        self._last_progress_time = time.monotonic()

    def send_message(self, message: Json, payload: bytes = b"") -> None:
        """Send `message` with its binary `payload`."""
        header = json.dumps(message, separators=(",", ":"), allow_nan=False).encode()
        self._write(struct.pack(">II", len(header), len(payload)) + header + payload)

    def send_progress(self, task: str, completed_count: int, total_count: int) -> None:
        """Report `completed_count` of the `total_count` steps of `task`, unless a report was sent recently."""
        if (now := time.monotonic()) - self._last_progress_time >= _PROGRESS_INTERVAL_SECONDS:
            self._last_progress_time = now
            self.send_message({"progress": {"task": task, "completed": completed_count, "total": total_count}})


async def stream_reply(handler: Callable[[ReplyStream], None]) -> Response:
    """Run `handler` in a thread, and stream what it sends. An exception before its first message is raised here."""
    loop, chunks = asyncio.get_running_loop(), asyncio.Queue[bytes]()
    stream = ReplyStream(lambda chunk: loop.call_soon_threadsafe(chunks.put_nowait, chunk))
    task = asyncio.create_task(run_in_threadpool(handler, stream))
    task.add_done_callback(lambda _: chunks.put_nowait(b""))

    async def iter_chunks(chunk: bytes) -> AsyncIterator[bytes]:
        while chunk:
            yield chunk
            chunk = await chunks.get()
        await task

    if not (first_chunk := await chunks.get()):
        await task
    return StreamingResponse(iter_chunks(first_chunk), media_type="application/octet-stream")
