import os

import pytest

from printkit.runtime import disk_cache
from printkit.runtime.disk_cache import cache_on_disk
from printkit.runtime.session import BuildSession


@pytest.fixture
def cache_directory(tmp_path, monkeypatch):
    monkeypatch.setenv("PRINTKIT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "art"


def test_value_is_computed_once_per_key(cache_directory):
    assert cache_on_disk("art", b"a", lambda: b"first\n") == b"first\n"
    assert cache_on_disk("art", b"a", lambda: b"again") == b"first\n"
    assert cache_on_disk("art", b"b", lambda: b"other") == b"other"


@pytest.mark.parametrize("corrupt", [lambda _: b"", lambda entry: entry[:-1], lambda entry: entry[:-1] + b"!"])
def test_corrupt_entry_is_recomputed(cache_directory, corrupt):
    cache_on_disk("art", b"a", lambda: b"right")
    (entry,) = cache_directory.iterdir()
    entry.write_bytes(corrupt(entry.read_bytes()))
    assert cache_on_disk("art", b"a", lambda: b"right") == b"right"


def test_entry_copied_to_another_key_is_ignored(cache_directory):
    cache_on_disk("art", b"a", lambda: b"a")
    cache_on_disk("art", b"b", lambda: b"b")
    first, second = cache_directory.iterdir()
    second.write_bytes(first.read_bytes())
    assert [cache_on_disk("art", key, lambda key=key: key) for key in (b"a", b"b")] == [b"a", b"b"]


@pytest.mark.parametrize("name", ["package/module.py", "site/library-2.0.dist-info"])
def test_code_or_library_change_invalidates_entries(cache_directory, tmp_path, monkeypatch, name):
    (tmp_path / name).parent.mkdir()
    monkeypatch.setattr(disk_cache, "_PACKAGE_DIRECTORY", tmp_path / "package")
    monkeypatch.syspath_prepend(tmp_path / "site")
    for version in (b"old", b"newer"):
        with BuildSession().activate():
            assert cache_on_disk("art", b"a", lambda version=version: version) == version
        (tmp_path / name).write_text("VALUE = 2")


def test_unwritable_cache_is_ignored(cache_directory):
    cache_directory.parent.write_text("a file in the way")
    assert cache_on_disk("art", b"a", lambda: b"made") == b"made"


def test_oldest_entries_are_evicted_at_size_limit(cache_directory, monkeypatch):
    monkeypatch.setattr(disk_cache, "MAX_BYTES", 150)
    cache_directory.mkdir(parents=True)
    for age, name in enumerate(["a" * 64, "b" * 64, "notes.txt"]):
        (cache_directory / name).write_bytes(bytes(100))
        os.utime(cache_directory / name, (99 - age, 99 - age))
    cache_on_disk("art", b"a", lambda: b"made")
    assert [(cache_directory / name).exists() for name in ("a" * 64, "b" * 64, "notes.txt")] == [True, False, True]
