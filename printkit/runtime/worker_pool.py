"""Worker processes that a session keeps, for where fork is unavailable: Windows, macOS, and threaded programs.

A worker runs this module. Unlike multiprocessing's spawn, that does not import the calling program's main module.
"""

import gc
import os
import pickle
import shutil
import subprocess
import sys
import threading
import weakref
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from operator import itemgetter
from pathlib import Path
from queue import SimpleQueue
from types import LazyImportType
from typing import Any

import cloudpickle

from printkit.runtime.imports import defer_imports
from printkit.runtime.session import BuildSession, get_session
from printkit.runtime.task_queue import TaskQueue

_JOB_FILE_NAME = "job"


class WorkerPool:
    """Starts workers on first use. They exit when the pool is collected, or when its process ends."""

    def __init__(self) -> None:
        self._workers: list[subprocess.Popen[bytes]] = []
        weakref.finalize(self, _stop_workers, self._workers)

    @property
    def has_workers(self) -> bool:
        """Whether any worker has been started."""
        return bool(self._workers)

    def start_workers(self, worker_count: int, *module_names: str) -> None:
        """Make sure that `worker_count` workers are running. A new one first imports `module_names`."""
        if any(worker.poll() is not None for worker in self._workers):
            self.stop_workers()
        self._workers += [_start_worker(module_names) for _ in range(worker_count - len(self._workers))]

    def submit_queue(self, queue: TaskQueue, worker_count: int) -> None:
        """Make `worker_count` workers start on `queue`."""
        self.start_workers(worker_count)
        with (queue.directory / _JOB_FILE_NAME).open("wb") as stream:
            pickle.dump((Path.cwd(), dict(os.environ), get_session().read_options), stream)
            _ClosurePickler(stream).dump(queue)
        for worker_id, worker in enumerate(self._workers[:worker_count]):
            assert worker.stdin
            with suppress(OSError):  # the parent runs the tasks of a worker that has died
                worker.stdin.write(_format_message(queue.directory, worker_id))

    def collect_results(self, queue: TaskQueue) -> dict[int, Any]:
        """Wait for the workers that started on `queue`, all of whose tasks are claimed, and return their results."""
        results: dict[int, Any] = {}
        for worker_id, worker in enumerate(self._workers):
            if queue.has_worker_started(worker_id):
                assert worker.stdout
                # A worker echoes each message when it is done, including those of queues that it was too late for.
                while worker.stdout.readline() not in (_format_message(queue.directory, worker_id), b""):
                    pass
                results |= queue.read_results(worker_id)
        return results

    def stop_workers(self) -> None:
        """Kill the workers. The next queue starts new ones."""
        _stop_workers(self._workers)


class _ClosurePickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: object) -> Any:
        """Reduce `value` as cloudpickle does, after resolving it if it is a closure's lazy import."""
        if isinstance(value, LazyImportType):
            return itemgetter(0), ([value.resolve()],)
        return super().reducer_override(value)


def _format_message(directory: Path, worker_id: int) -> bytes:
    return b"%d %s\n" % (worker_id, os.fsencode(directory))


def _start_worker(module_names: Sequence[str]) -> subprocess.Popen[bytes]:
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    command = [sys.executable, "-P", "-m", __name__, *module_names]
    return subprocess.Popen(
        command, bufsize=0, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=environment
    )


def _stop_workers(workers: list[subprocess.Popen[bytes]]) -> None:
    while workers:
        with workers.pop() as worker:
            worker.kill()


def _read_messages(messages: SimpleQueue[bytes]) -> None:
    """End of input means that the parent has died, perhaps during a task."""
    message = b""
    for message in sys.stdin.buffer:
        messages.put(message)
    if message:
        shutil.rmtree(_parse_message(message)[1], ignore_errors=True)
    os._exit(0)


def _parse_message(message: bytes) -> tuple[int, Path]:
    worker_id, _, directory = message.rstrip(b"\n").partition(b" ")
    return int(worker_id), Path(os.fsdecode(directory))


def _run_job(session: BuildSession, worker_id: int, directory: Path) -> None:
    with suppress(FileNotFoundError), (directory / _JOB_FILE_NAME).open("rb") as stream:  # it may be over already
        working_directory, environment, session.read_options = pickle.load(stream)
        os.chdir(working_directory)
        os.environ.update(environment)
        pickle.load(stream).run_as_worker(worker_id)


def _serve_parent() -> None:
    messages: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_read_messages, args=(messages,), daemon=True).start()
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    gc.disable()
    for module_name in sys.argv[1:]:
        import_module(module_name)
    defer_imports()
    with BuildSession().activate() as session:
        session.is_running_workers = True
        while message := messages.get():
            _run_job(session, *_parse_message(message))
            replies.write(message)
            replies.flush()
            gc.collect()


if __name__ == "__main__":
    _serve_parent()
