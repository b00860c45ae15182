"""A queue of tasks that several processes share through a temporary directory."""

import os
import pickle
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from printkit.runtime.dependencies import replay_dependencies, track_dependencies


class TaskQueue(NamedTuple):
    """The `tasks` to apply `function` to. Claims and workers' results are files in `directory`."""

    function: Callable[[Any], Any]
    tasks: Sequence[Any]
    directory: Path

    def claim_indexes(self) -> Iterator[int]:
        """Yield the index of each task that no other process has claimed. The first task is the parent's."""
        for index in range(1, len(self.tasks)):
            try:
                (self.directory / str(index)).touch(exist_ok=False)
            except OSError:
                continue
            yield index

    def run_as_worker(self, worker_id: int) -> None:
        """Run unclaimed tasks, and write their results under `worker_id`."""
        # After a failure the parent repeats the task, and so raises its exception.
        with suppress(Exception), self._get_result_path(worker_id).open("wb") as stream:
            pickler = pickle.Pickler(stream, pickle.HIGHEST_PROTOCOL)  # one for all, so shared objects are sent once
            for index in self.claim_indexes():
                with track_dependencies() as dependencies:
                    result = self.function(self.tasks[index])
                pickler.dump((index, result, dependencies))
                stream.flush()

    def has_worker_started(self, worker_id: int) -> bool:
        """Return whether the worker `worker_id` may have claimed a task."""
        return os.path.isfile(self._get_result_path(worker_id))

    def read_results(self, worker_id: int) -> dict[int, Any]:
        """Return the results of the finished worker `worker_id` by task index, and record their dependencies."""
        results = {}
        with suppress(OSError, EOFError, pickle.UnpicklingError), self._get_result_path(worker_id).open("rb") as stream:
            unpickler = pickle.Unpickler(stream)
            while True:
                index, result, dependencies = unpickler.load()
                results[index] = result
                replay_dependencies(dependencies)
        return results

    def _get_result_path(self, worker_id: int) -> Path:
        return self.directory / f"results-{worker_id}"
