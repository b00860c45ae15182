"""The Typer application. A command's modules are imported only when it runs, to keep start-up fast."""

import sys
from collections.abc import Callable, Mapping
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

import printkit
from printkit.cli.building import DOCUMENT_COMMANDS, create_build_command, create_check_command
from printkit.cli.commands import Command, create_callback
from printkit.cli.conversion import PlainCommand, use_plain_converter
from printkit.cli.messages import ProgressLine, print_errors
from printkit.core.diagnostics import InputError, UsageError
from printkit.runtime.session import BuildSession
lazy from printkit.cli.imposing import create_calibrate_command, create_impose_command, create_tile_command
lazy from printkit.cli.rolling import create_roll_command
lazy from printkit.cli.starters import create_new_command
lazy from printkit.cli.studio import studio

# Each factory returns a Command, or a plain Typer callback for a command that has no API function.
COMMANDS: Mapping[str, Callable[[], Command | Callable[..., None]]] = frozendict(
    build=lambda: create_build_command("Make every document of a game, ready to print.", printkit.build_pack),
    booklet=lambda: create_build_command("Make a book from a manuscript, or a game's booklet.", printkit.build_book),
    **DOCUMENT_COMMANDS,
    cards=lambda: create_build_command("Make sheets of cards or tokens.", printkit.build_cards),
    box=lambda: create_build_command("Make a box for a deck, or dividers.", printkit.build_box),
    standees=lambda: create_build_command("Make fold-over paper figures.", printkit.build_standees),
    roll=lambda: create_roll_command(),
    impose=lambda: create_impose_command(),
    tile=lambda: create_tile_command(),
    calibrate=lambda: create_calibrate_command(),
    new=lambda: create_new_command(),
    check=create_check_command,
    studio=lambda: studio,
)


def _create_typer(**settings: Any) -> typer.Typer:
    return typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"token_normalize_func": str.lower, "help_option_names": ["-h", "--help"]},
        **settings,
    )


class _LazyCommandGroup(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return use_plain_converter(super().get_params(ctx))

    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            return None
        command, app = COMMANDS[cmd_name](), _create_typer()
        app.command(cmd_name, cls=PlainCommand)(create_callback(command) if isinstance(command, Command) else command)
        return typer.main.get_command(app)


def _print_version(is_requested: bool) -> None:
    if is_requested:
        print(f"printkit {printkit.__version__}")
        raise typer.Exit


def _declare_global_options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    """Typeset print-and-play games, and arrange any PDF for folding."""


def run_command(arguments: list[str], session: BuildSession) -> None:
    """Run the command line `arguments` in `session`, and raise SystemExit with the exit status."""
    app = _create_typer(cls=_LazyCommandGroup, no_args_is_help=True, callback=_declare_global_options)
    progress = ProgressLine()
    session.on_progress = progress if sys.stderr.isatty() else None
    try:
        with session.activate():
            app(arguments, prog_name="printkit")
    except InputError as error:
        progress.clear_line()
        print_errors(error)
        sys.exit(2 if isinstance(error, UsageError) else 1)
