"""Waits for a file to change."""

from threading import Event

from watchfiles import watch

from printkit.runtime.file_state import FileDependencies

_DEBOUNCE_MS = 10  # an editor's save is several steps
_POLL_INTERVAL_MS = 300  # network drives and directories that do not exist yet send no event


def wait_for_change(dependencies: FileDependencies, stop_event: Event | None = None) -> bool:
    """Block until one of `dependencies` changes, and return True. Return False if `stop_event` is set first."""
    if dependencies.has_changed():
        return True
    # Directories are watched, since many editors save by replacing the file.
    candidates = (directory for path in dependencies for directory in (path, path.parent, path.resolve().parent))
    events = watch(
        *{directory for directory in candidates if directory.is_dir()},
        watch_filter=None,
        debounce=_POLL_INTERVAL_MS,
        step=_DEBOUNCE_MS,
        stop_event=stop_event,
        rust_timeout=_POLL_INTERVAL_MS,
        yield_on_timeout=True,
        recursive=False,
        ignore_permission_denied=True,
    )
    try:
        return any(dependencies.has_changed() for _ in events)
    except FileNotFoundError:  # a directory was deleted while the watch was being set up
        return True
