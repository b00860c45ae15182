"""The disk cache. An entry that is stale, corrupt or from other code is never used."""

import os
import sys
from collections.abc import Callable, Collection
from contextlib import suppress
from contextvars import copy_context
from hashlib import file_digest, sha256
from pathlib import Path
from typing import Any, NamedTuple
lazy import pickle
lazy from concurrent.futures import ThreadPoolExecutor

lazy from platformdirs import user_cache_path

from printkit.core.diagnostics import InputError
from printkit.runtime.dependencies import is_settled, record_dependencies, replay_dependencies, track_dependencies
from printkit.runtime.file_state import FileDependencies, FileSignature, read_state
from printkit.runtime.output import write_atomically
from printkit.runtime.session import cache_in_session, get_session

MAX_BYTES = 200_000_000  # for each namespace
_MAX_ENTRIES = 4000  # likewise, since eviction reads the size of each
_MIN_PARALLEL_FILES = 8
_PACKAGE_DIRECTORY = Path(__file__).parent.parent


class _FileVersion(NamedTuple):
    state: object
    digest: object


def cache_on_disk(namespace: str, key: bytes, compute: Callable[[], bytes]) -> bytes:
    """Return `compute()`, cached under `namespace` and `key`, on which alone it must depend."""
    path = _get_entry_path(namespace, key)
    content = _read_entry(path)
    if content is None:
        content = compute()
        _write_entry(path, content)
    return content


class ResultStore:
    """The results under `namespace`, each valid while the files that it read are unchanged. Create one per build."""

    def __init__(self, namespace: str) -> None:
        self._namespace = namespace
        self._versions: dict[Path, _FileVersion] = {}  # results share files such as fonts, which are hashed once
        self._verified_dependencies: dict[bytes, FileDependencies | None] = {}  # by their pickled digests

    def read_result(self, key: object) -> tuple[Any, FileDependencies] | None:
        """Return the result stored under `key` and its dependencies, or None if one of them has changed."""
        if (content := _read_entry(self._get_path(key))) is None:
            return None
        pickled_digests, pickled_result = pickle.loads(content)
        if pickled_digests not in self._verified_dependencies:
            self._verified_dependencies[pickled_digests] = self._verify_digests(pickle.loads(pickled_digests))
        if (dependencies := self._verified_dependencies[pickled_digests]) is None:
            return None
        replay_dependencies(dependencies)
        return pickle.loads(pickled_result), dependencies

    def _verify_digests(self, digests: list[tuple[str, object]]) -> FileDependencies | None:
        paths = [Path(name) for name, _ in digests]
        if any(self._get_version(path).digest != digest for path, (_, digest) in zip(paths, digests, strict=True)):
            return None
        dependencies = FileDependencies(paths)
        dependencies.states = {path: self._versions[path].state for path in paths}
        return dependencies

    def write_result(self, key: object, result: object, dependencies: FileDependencies) -> None:
        """Store `result` under `key`, unless one of its `dependencies` was saved while it was being computed."""
        if all(self._get_version(path).state == state for path, state in dependencies.states.items()):
            digests = [(str(path), self._versions[path].digest) for path in dependencies.states]
            _write_entry(self._get_path(key), pickle.dumps((pickle.dumps(digests), pickle.dumps(result))))

    def _get_version(self, path: Path) -> _FileVersion:
        if path not in self._versions:
            self._versions[path] = _read_version(path)
        return self._versions[path]

    def _get_path(self, key: object) -> Path:
        return _get_entry_path(self._namespace, ascii((Path.cwd(), get_session().read_options, key)).encode())


def read_result(namespace: str, key: object) -> Any | None:
    """Return what `compute_result` stored under `namespace` and `key`, or None if a file that it read has changed."""
    entry = ResultStore(namespace).read_result(key)
    return entry[0] if entry else None


def compute_result[Result](namespace: str, key: object, compute: Callable[[], Result]) -> Result:
    """Return `compute()`, and store it under `namespace` and `key`. It must depend only on `key` and on files."""
    with track_dependencies() as dependencies:
        result = compute()
    ResultStore(namespace).write_result(key, result, dependencies)
    return result


def hash_file(path: Path) -> str:
    """Return a hash of the content of `path`, or an empty string if it is not a readable file."""
    digest = _read_version(path.absolute()).digest
    return digest.hex() if isinstance(digest, bytes) else ""


def hash_files(paths: Collection[Path]) -> dict[Path, str]:
    """Return `hash_file` of each of `paths`, computed on every core."""
    if len(paths) < _MIN_PARALLEL_FILES:
        return {path: hash_file(path) for path in paths}
    with ThreadPoolExecutor(os.process_cpu_count()) as pool:  # hashlib releases the GIL
        futures = {path: pool.submit(copy_context().run, hash_file, path) for path in paths}
    return {path: future.result() for path, future in futures.items()}


def store_file(namespace: str, content: bytes, suffix: str) -> Path:
    """Return the path of a file with `content` and `suffix` under `namespace`, for a stage that reads by path."""
    path = get_cache_directory() / namespace / f"{sha256(content).hexdigest()}{suffix}"
    with suppress(OSError):
        _evict_oldest_entries(path.parent)
    if not (os.path.isfile(path) and path.read_bytes() == content):
        write_atomically(path, content)
    record_dependencies([path])
    return path


def get_cache_directory() -> Path:
    """Return the directory that PRINTKIT_CACHE names, or else the user's cache directory."""
    return Path(os.environ.get("PRINTKIT_CACHE") or user_cache_path("printkit", appauthor=False))


def _get_entry_path(namespace: str, key: bytes) -> Path:
    return get_cache_directory() / namespace / sha256(_hash_code(_PACKAGE_DIRECTORY) + key).hexdigest()


def _read_entry(path: Path) -> bytes | None:
    with suppress(OSError):
        checksum, _, content = path.read_bytes().partition(b"\n")
        if checksum == _compute_checksum(path.name, content):
            return content
    return None


def _write_entry(path: Path, content: bytes) -> None:
    with suppress(InputError, OSError):  # without a writable cache, printkit is only slower
        _evict_oldest_entries(path.parent)
        write_atomically(path, _compute_checksum(path.name, content) + b"\n" + content)


def _compute_checksum(name: str, content: bytes) -> bytes:
    digest = sha256(name.encode())
    digest.update(content)
    return digest.hexdigest().encode()


def _read_version(path: Path) -> _FileVersion:
    """A file is compared by content, since a timestamp can be preserved or be too coarse."""
    state = read_state(path)
    if not isinstance(state, FileSignature):
        return _FileVersion(state, state)
    digest = (_hash_settled_file if is_settled(state.modified_ns / 1e9) else _hash_content)(path, state)
    return _FileVersion(state if digest else None, digest)


def _hash_content(path: Path, signature: FileSignature) -> bytes | None:
    """Return None if `path` is unreadable, or no longer has `signature`."""
    with suppress(OSError), path.open("rb") as stream:
        digest = file_digest(stream, sha256).digest()
        return digest if read_state(path) == signature else None
    return None


_hash_settled_file = cache_in_session(max_entries=20_000)(_hash_content)


@cache_in_session(max_entries=1)
def _hash_code(directory: Path) -> bytes:
    """Covers the source under `directory`, Python's version, and the name and version of each installed library."""
    digest = sha256(sys.version.encode())
    for parent, directory_names, file_names in os.walk(directory):
        directory_names[:] = sorted(set(directory_names) - {"__pycache__", "bundled"})
        for name in sorted(name for name in file_names if name.endswith(".py")):
            status = os.stat(f"{parent}/{name}")  # noqa: PTH116
            digest.update(ascii((parent, name, status.st_mtime_ns, status.st_size)).encode())
    for library_directory in filter(os.path.isdir, sys.path):
        names = os.listdir(library_directory)  # noqa: PTH208
        digest.update("".join(sorted(name for name in names if name.endswith(".dist-info"))).encode())
    return digest.digest()


@cache_in_session(max_entries=32)
def _evict_oldest_entries(directory: Path) -> None:
    """The session's cache makes this run once for each `directory`."""
    statuses = {path: path.stat() for path in directory.glob("[0-9a-f]" * 64 + "*")}
    total_size = 0
    for index, path in enumerate(sorted(statuses, key=lambda path: -statuses[path].st_mtime)):
        total_size += statuses[path].st_size
        if total_size > MAX_BYTES or index >= _MAX_ENTRIES:
            path.unlink()
