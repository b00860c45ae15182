"""The build session, which owns every in-memory cache and the dependency trackers."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Collection, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property, lru_cache, wraps
from pathlib import Path
from typing import Any, NamedTuple, Self

from printkit.core.diagnostics import SourceLocation
from printkit.runtime.file_state import FileDependencies
lazy from printkit.runtime.watching import wait_for_change
lazy from printkit.runtime.worker_pool import WorkerPool

type ProgressCallback = Callable[[str, int, int], None]


class ReadOptions(NamedTuple):
    """The options of the current API call that affect how files are read."""

    encoding: str | None = None
    include_hidden: bool = False
    root: Path | None = None


class BoundedCache[Value]:
    """A mapping that evicts its least recently used entry when it exceeds `max_entries`."""

    def __init__(self, max_entries: int) -> None:
        self._max_entries = max_entries
        self._entries: OrderedDict[Hashable, Value] = OrderedDict()

    def get_value(self, key: Hashable) -> Value | None:
        """Return the value cached under `key`, or None."""
        if key not in self._entries:
            return None
        self._entries.move_to_end(key)
        return self._entries[key]

    def set_value(self, key: Hashable, value: Value) -> None:
        """Cache `value` under `key`."""
        self._entries[key] = value
        self._entries.move_to_end(key)
        if len(self._entries) > self._max_entries:
            self._entries.popitem(last=False)


class BuildSession:
    """Caches parsed files, layouts and pages, so that a later build repeats only the work that changed.

    Sessions share no state. Builds that use the same session from several threads run one at a time.
    `on_progress(task, completed_count, total_count)` is called during long tasks.
    """

    def __init__(self, *, on_progress: ProgressCallback | None = None) -> None:
        self.on_progress = on_progress
        self.read_options = ReadOptions()
        self.dependencies = FileDependencies()  # of the latest API call, even if it failed
        self.dependency_trackers: list[FileDependencies] = []
        self.is_running_workers = False
        self.fill_ratios: dict[SourceLocation, float] | None = None  # while layout.fill_ratios tracks them
        self._caches: dict[Hashable, BoundedCache[Any]] = {}
        self._cached_functions: dict[Callable[..., Any], Callable[..., Any]] = {}
        self._lock = threading.RLock()

    def __reduce__(self) -> tuple[Callable[[], BuildSession], tuple[()]]:
        return get_session, ()  # a worker process uses its own

    @cached_property
    def worker_pool(self) -> WorkerPool:
        """The worker processes, where fork is unavailable."""
        return WorkerPool()

    def close(self) -> None:
        """Stop the worker processes, if there are any. A later build starts new ones."""
        if "worker_pool" in vars(self):
            self.worker_pool.stop_workers()

    @contextmanager
    def activate(self) -> Iterator[Self]:
        """Make this the session that `get_session` returns in the calling thread, until the block ends."""
        with self._lock, _ACTIVE_SESSION.set(self):
            yield self

    def get_cache(self, name: Hashable, max_entries: int) -> BoundedCache[Any]:
        """Return the cache called `name`, created with a bound of `max_entries` on first use."""
        if name not in self._caches:
            self._caches[name] = BoundedCache(max_entries)
        return self._caches[name]

    def wait_for_change(self, stop_event: threading.Event | None = None) -> bool:
        """Block until a file that the latest build read changes. Return False if `stop_event` is set first."""
        return wait_for_change(self.dependencies, stop_event)

    def report_progress(self, task: str, completed_count: int, total_count: int) -> None:
        """Tell `on_progress` that `completed_count` of the `total_count` steps of `task` are done."""
        if self.on_progress:
            self.on_progress(task, completed_count, total_count)

    @contextmanager
    def redirect_progress(self, callback: ProgressCallback | None) -> Iterator[None]:
        """Send the progress of the block to `callback` in place of `on_progress`."""
        original, self.on_progress = self.on_progress, callback
        try:
            yield
        finally:
            self.on_progress = original

    def iter_with_progress[Item](self, task: str, items: Collection[Item], min_count: int = 0) -> Iterator[Item]:
        """Iterate over `items`, and report each as a step of `task` if there are at least `min_count`."""
        return iter(items) if len(items) < min_count else self._iter_steps(task, items)

    def _iter_steps[Item](self, task: str, items: Collection[Item]) -> Iterator[Item]:
        try:
            for index, item in enumerate(items):
                self.report_progress(task, index, len(items))
                yield item
        finally:
            self.report_progress(task, len(items), len(items))


_ACTIVE_SESSION: ContextVar[BuildSession | None] = ContextVar("active_session", default=None)


def get_session() -> BuildSession:
    """Return the active session. Outside one, return a new session, so that nothing is cached."""
    return _ACTIVE_SESSION.get() or BuildSession()


def cache_in_session[**P, Result](max_entries: int) -> Callable[[Callable[P, Result]], Callable[P, Result]]:
    """Return a decorator that caches a pure function's last `max_entries` results in the active session."""

    def decorate(function: Callable[P, Result]) -> Callable[P, Result]:
        get_active_session = _ACTIVE_SESSION.get

        @wraps(function, updated=())
        def call_cached(*args: P.args, **kwargs: P.kwargs) -> Result:
            if (session := get_active_session()) is None:
                return function(*args, **kwargs)
            cached: Callable[..., Result] | None = session._cached_functions.get(function)
            if cached is None:
                session._cached_functions[function] = lru_cache(max_entries)(function)
                cached = session._cached_functions[function]
            return cached(*args, **kwargs)

        return call_cached

    return decorate
