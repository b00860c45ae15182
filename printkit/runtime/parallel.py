"""Runs independent tasks on every core. The results are the same on one core."""

import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any
lazy from multiprocessing import get_context, parent_process
lazy from shutil import rmtree
lazy from tempfile import TemporaryDirectory

from printkit.runtime.session import ProgressCallback, get_session
lazy from printkit.runtime.task_queue import TaskQueue

type _ResultCollector = Callable[[], dict[int, Any]]

_MAX_PROCESS_COUNT = 8


def map_in_processes[Task, Result](
    function: Callable[[Task], Result],
    tasks: Sequence[Task],
    progress_label: str = "Building",
    *,
    is_short: bool = False,
    nests_progress: bool = False,
) -> list[Result]:
    """Return `function` applied to each of `tasks`, in order, and report progress under `progress_label`.

    Its side effects may be lost. It is pickled with its closure, and so are its results.
    A job that `is_short` ends before a spawned worker could start, so it starts only forked ones.
    If it `nests_progress`, the job's progress is what `function` reports.
    """
    session = get_session()
    if session.is_running_workers or not tasks:
        return list(map(function, tasks))
    results: dict[int, Result] = {}

    def run_task(index: int) -> None:
        if nests_progress:
            results[index] = function(tasks[index])
            return
        session.report_progress(progress_label, index, len(tasks))
        callback = session.on_progress
        if (job_callback := callback) and len(tasks) > 1:  # the task's own steps would alternate with the job's
            callback = partial(_repeat_progress, job_callback, (progress_label, index, len(tasks)))
        with session.redirect_progress(callback):
            results[index] = function(tasks[index])

    if (worker_count := min(len(tasks), get_process_count()) - 1) > 0 and can_use_workers(is_short=is_short):
        with TemporaryDirectory(prefix="printkit-", ignore_cleanup_errors=True) as directory, ExitStack() as stack:
            session.is_running_workers = True
            stack.callback(setattr, session, "is_running_workers", False)
            queue = TaskQueue(function, tasks, Path(directory))
            collect_results = stack.enter_context((_fork_workers if can_fork() else _use_pool)(queue, worker_count))
            for index in chain([0], queue.claim_indexes()):
                run_task(index)
            results |= collect_results()
    for index in range(len(tasks)):
        if index not in results:
            run_task(index)
    session.report_progress(progress_label, len(tasks), len(tasks))
    return [results[index] for index in range(len(tasks))]


def _repeat_progress(callback: ProgressCallback, report: tuple[str, int, int], *_ignored_report: object) -> None:
    callback(*report)


def iter_in_processes[Task, Result](
    function: Callable[[Task], Result], tasks: Sequence[Task], progress_label: str, max_pending_count: int
) -> Iterator[Result]:
    """Yield what `map_in_processes` returns, with at most `max_pending_count` results in memory at once."""
    session = get_session()
    callback = session.on_progress
    for start in range(0, len(tasks), max_pending_count):

        def report_progress(task: str, completed_count: int, total_count: int, start: int = start) -> None:
            if task == progress_label:
                completed_count, total_count = start + completed_count, len(tasks)
            if callback:
                callback(task, completed_count, total_count)

        with session.redirect_progress(report_progress):
            results = map_in_processes(function, tasks[start : start + max_pending_count], progress_label)
        yield from results


def can_use_workers(*, is_short: bool = False) -> bool:
    """Return whether `map_in_processes` would share a job that `is_short`, or not, with other processes."""
    session = get_session()
    if session.is_running_workers or get_process_count() < 2:
        return False
    return not is_short or can_fork() or session.worker_pool.has_workers


def start_workers(worker_count: int, module_name: str) -> None:
    """Start up to `worker_count` workers that cannot be forked, so that they import `module_name` before a job."""
    if worker_count and can_use_workers() and not can_fork():
        get_session().worker_pool.start_workers(min(worker_count, get_process_count() - 1), module_name)


def get_process_count() -> int:
    """Return how many processes a job may use: PRINTKIT_PROCESSES, or else one for each core."""
    setting = os.environ.get("PRINTKIT_PROCESSES", "")
    return min(int(setting) if setting.isdecimal() else os.process_cpu_count() or 1, _MAX_PROCESS_COUNT)


def can_fork() -> bool:
    """Return whether fork is safe, which is only on Linux, in a process with one thread."""
    return sys.platform == "linux" and len(os.listdir("/proc/self/task")) == 1  # noqa: PTH208


@contextmanager
def _use_pool(queue: TaskQueue, worker_count: int) -> Iterator[_ResultCollector]:
    pool = get_session().worker_pool
    try:
        pool.submit_queue(queue, worker_count)
        yield lambda: pool.collect_results(queue)
    except BaseException:
        pool.stop_workers()
        raise


@contextmanager
def _fork_workers(queue: TaskQueue, worker_count: int) -> Iterator[_ResultCollector]:
    context = get_context("fork")
    workers = [context.Process(target=_run_forked_worker, args=(queue, index)) for index in range(worker_count)]

    def collect_results() -> dict[int, Any]:
        results: dict[int, Any] = {}
        for worker_id, worker in enumerate(workers):
            worker.join()
            results |= queue.read_results(worker_id)
        return results

    with ExitStack() as stack:
        for worker in workers:
            worker.start()
            stack.callback(worker.kill)
        yield collect_results


def _run_forked_worker(queue: TaskQueue, worker_id: int) -> None:
    get_session().on_progress = None
    threading.Thread(target=_exit_with_parent, args=(queue.directory,), daemon=True).start()
    try:
        queue.run_as_worker(worker_id)
    except KeyboardInterrupt:  # the parent gets it too, and reports it
        return


def _exit_with_parent(queue_directory: Path) -> None:
    if parent := parent_process():
        parent.join()
        rmtree(queue_directory, ignore_errors=True)
        os._exit(1)
