"""Runs the studio's HTTP server on the loopback interface."""

import os
import secrets
import socket
import webbrowser
from contextlib import chdir, closing
from errno import EADDRINUSE
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

import uvicorn

from printkit.core.diagnostics import create_input_error
from printkit.imposition.printer_profile import get_profile_path
from printkit.studio.access_control import HOST, AccessControlMiddleware
from printkit.studio.editing.history import HistoryDatabase
from printkit.studio.routes import create_app
from printkit.studio.workspace import Workspace

DEFAULT_PORT = 8765  # a browser stores unsent edits by port, so the next run should use the same one


def run_server(path: Path | None, *, pack: Path | None, port: int | None, open_browser: bool) -> None:
    """Serve the studio for `path` and `pack` on `port` until it is interrupted. With `open_browser`, open the page."""
    with (
        TemporaryDirectory(prefix="printkit-studio-", ignore_cleanup_errors=True) as upload_directory,
        closing(HistoryDatabase(get_profile_path().absolute().with_name("history.sqlite"))) as history,
    ):
        workspace = Workspace(path, pack, Path(upload_directory))
        with _create_listener(port) as listener, chdir(workspace.root):  # options name files relative to the root
            port, token = listener.getsockname()[1], secrets.token_urlsafe(24)
            app = AccessControlMiddleware(
                create_app(workspace, history, token, lambda: server.should_exit), port, token
            )
            config = uvicorn.Config(app, log_level="warning", lifespan="off", ws="none", proxy_headers=False)
            server: uvicorn.Server = uvicorn.Server(config)
            url = f"http://{HOST}:{port}/{token}/"
            try:
                print(f"The studio is at {url}\nIt works in {workspace.root}. Press Ctrl+C to stop.", flush=True)
                if open_browser:  # some browsers do not return until they are closed
                    Thread(target=webbrowser.open, args=[url], daemon=True).start()
                server.run([listener])
            except KeyboardInterrupt:
                return


def _create_listener(port: int | None) -> socket.socket:
    try:
        listener = socket.create_server((HOST, DEFAULT_PORT if port is None else port))
    except OSError as error:
        if port is None:
            print(f"Port {DEFAULT_PORT} is busy, so the studio uses another.")
            return _create_listener(0)
        cause = "another program is using it" if error.errno == EADDRINUSE else os.strerror(error.errno or 0).lower()
        hint = "Choose another port, or give none."
        message = f"Port {port} is busy or closed: {cause}."
        raise create_input_error(message, hint=hint, code="port-unavailable") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # otherwise each response can be delayed by 40 ms
    return listener
