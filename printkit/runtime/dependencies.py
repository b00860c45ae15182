"""Records the files that a build reads, and caches values until those files change."""

import time
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from printkit.runtime.file_state import FileDependencies, read_state
from printkit.runtime.session import BoundedCache, get_session

_MAX_CACHED_FILES = 2000
_TIMESTAMP_RESOLUTION = 2.0  # seconds: on some file systems, two saves this close get the same timestamp


@contextmanager
def track_dependencies() -> Iterator[FileDependencies]:
    """Collect the path of every file that the block reads, or looks for and does not find."""
    dependencies = FileDependencies()
    with get_session().activate() as session:
        session.dependency_trackers.append(dependencies)
        try:
            yield dependencies
        finally:
            session.dependency_trackers.pop()


def record_dependencies(paths: Iterable[Path]) -> None:
    """Add `paths`, in their current state, to every active tracker."""
    trackers = get_session().dependency_trackers
    for path in map(Path.absolute, paths):
        if missing_from := [tracker for tracker in trackers if path not in tracker]:
            state = read_state(path)
            for tracker in missing_from:
                tracker.add(path)
                tracker.states[path] = state


def replay_dependencies(dependencies: FileDependencies) -> None:
    """Add the `dependencies` of a cached value, in their recorded state, to every active tracker."""
    for tracker in get_session().dependency_trackers:
        tracker.merge_dependencies(dependencies)


def is_settled(modification_time: float, read_time: float | None = None) -> bool:
    """Return whether any save after `read_time`, by default now, changes a file's `modification_time`."""
    return modification_time < (read_time or time.time()) - _TIMESTAMP_RESOLUTION


def cache_by_dependencies[Value](key: Hashable, compute: Callable[[], Value]) -> Value:
    """Return `compute()`, cached in the session under `key` until a file that it read changes.

    The result is shared between callers, so it must not be mutated.
    """
    session = get_session()
    cache: BoundedCache[tuple[FileDependencies, Value]] = session.get_cache("files", _MAX_CACHED_FILES)
    key = Path.cwd(), session.read_options, key
    if entry := cache.get_value(key):
        dependencies, value = entry
        if not dependencies.has_changed():
            replay_dependencies(dependencies)
            return value
    start_time = time.time()
    with track_dependencies() as dependencies:
        value = compute()
    if is_settled(dependencies.latest_modification_time, start_time):
        cache.set_value(key, (dependencies, value))
    return value
