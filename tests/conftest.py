"""Fixtures for every test: an isolated cache and printer profile, an active session, and the command line."""

import signal
import subprocess
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from io import StringIO

import pytest
from hypothesis import settings

from printkit.cli.app import run_command
from printkit.runtime.imports import defer_imports
from printkit.runtime.session import BuildSession

defer_imports()  # as the command line does; the tests that start a Python program cover the usual mode
# A run in the background ignores SIGINT, which the child processes that tests interrupt would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def shared_session(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch, BuildSession().activate() as session:
        patch.setenv("PRINTKIT_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("PRINTKIT_CONFIG", str(tmp_path_factory.mktemp("config")))
        patch.setenv("PRINTKIT_PROCESSES", "1")  # the tests themselves run on every core
        yield session


@pytest.fixture(autouse=True)
def config_directory(tmp_path, monkeypatch):
    monkeypatch.setenv("PRINTKIT_CONFIG", str(tmp_path / "config"))


def run_in_process(arguments, directory, stdin):
    stdout, stderr = StringIO(), StringIO()
    with chdir(directory), redirect_stdout(stdout), redirect_stderr(stderr), pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "stdin", StringIO(stdin))
        with pytest.raises(SystemExit) as exit_info:
            run_command(arguments, BuildSession())
    return subprocess.CompletedProcess(arguments, exit_info.value.code or 0, stdout.getvalue(), stderr.getvalue())


@pytest.fixture
def printkit(tmp_path):
    """Run the command line in `tmp_path` and check its exit status. `isolated` starts a new process for it."""

    def run_printkit(*arguments, status=0, stdin="", isolated=False):
        arguments = list(map(str, arguments))
        if isolated:
            command = [sys.executable, "-m", "printkit", *arguments]
            result = subprocess.run(command, cwd=tmp_path, input=stdin, capture_output=True, encoding="utf-8")
        else:
            result = run_in_process(arguments, tmp_path, stdin)
        assert "Traceback" not in result.stderr, result.stderr
        assert "⟦option:" not in result.stdout + result.stderr
        assert result.returncode == status, result.stdout + result.stderr
        return result

    return run_printkit
