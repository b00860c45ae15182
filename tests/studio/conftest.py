import os
import shutil
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from printkit.studio.editing.history import HistoryDatabase
from printkit.studio.file_routes import FileRoutes
from printkit.studio.workspace import Workspace
from tests.support.studio import EditorClient, StudioProcess

TIMEOUT_MS = int(os.environ.get("STUDIO_TEST_TIMEOUT_MS", 60_000))


@pytest.fixture
def start_studio(tmp_path):
    processes = []

    def start_process(*arguments):
        processes.append(StudioProcess(tmp_path, arguments))
        return processes[-1]

    yield start_process
    for process in processes:
        process.stop()


@pytest.fixture
def workspace(tmp_path, tmp_path_factory):
    return Workspace(tmp_path, None, tmp_path_factory.mktemp("uploads"))


@pytest.fixture
def server(workspace, tmp_path, monkeypatch):
    """The file routes in this process, with `open_editor(name)` for a tab and `restart()`."""
    monkeypatch.setattr(os, "fsync", lambda _descriptor: None)
    state = SimpleNamespace(database=None)

    def restart():
        if state.database:
            state.database.close()
        state.database = HistoryDatabase(tmp_path / "config" / "history.sqlite")
        state.routes = FileRoutes(workspace, state.database)

    def open_editor(name):
        record = {"kind": "record", "game": "orchidelirium", "document": "expedition", "file": name}
        return EditorClient(lambda: state.routes, {"file": name, "target": record if name.endswith(".yaml") else {}})

    restart()
    state.restart, state.open_editor = restart, open_editor
    yield state
    state.database.close()


@pytest.fixture(scope="package")
def browser():
    executable = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not executable:
        pytest.skip("Chromium is not on PATH.")
    expect.set_options(timeout=TIMEOUT_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable)


@pytest.fixture
def page(browser, start_studio):
    """A page that fails the test if its script throws, or if it requests anything from another host."""
    context = browser.new_context(viewport={"width": 1200, "height": 760})
    context.set_default_timeout(TIMEOUT_MS)
    errors = []
    context.on("weberror", lambda error: errors.append(error.error))
    context.on("request", lambda request: request.url.startswith("http://127.0.0.1:") or errors.append(request.url))
    yield context.new_page()
    context.close()
    assert not errors
