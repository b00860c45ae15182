"""`printkit studio`."""

import gc
from contextvars import Context
from pathlib import Path
from typing import Annotated

import typer

lazy from printkit.studio.server import run_server


def studio(
    path: Annotated[
        Path | None, typer.Argument(help="A directory, a pack or a file to work on. Default: this directory.")
    ] = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="The port to listen on. Default: 8765, or any free one.")
    ] = None,
    no_open: Annotated[bool, typer.Option("--no-open", help="Print the address, but do not open a browser.")] = False,
    pack: Annotated[Path | None, typer.Option(help="The directory of the game that your files belong to.")] = None,
) -> None:
    """Write in the browser, and see the printed page as you type."""
    gc.set_threshold(200_000, 20, 20)
    gc.enable()
    Context().run(run_server, path, pack=pack, port=port, open_browser=not no_open)  # it has sessions of its own
