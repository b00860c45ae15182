"""The `roll` command."""

import sys
from collections.abc import Iterable
from itertools import batched
from typing import Annotated, Any

import typer

import printkit
from printkit.cli.commands import Command
from printkit.cli.messages import format_diagnostic, format_message, print_result
from printkit.core.diagnostics import Diagnostic, create_input_error, create_usage_error
lazy from printkit.formats.prose import parse_prose

_LINES_PER_WRITE = 1000
_EXTRA_PARAMETERS = (
    (
        "show_odds",
        Annotated[bool, typer.Option("--print", help="Show the table with its ranges and odds; do not roll.")],
    ),
    ("show_list", Annotated[bool, typer.Option("--list", help="List the tables and settings; do not roll.")]),
)
_DESCRIPTION_OPTIONS = frozenset({"source", "table", "settings", "encoding", "include_hidden", "root"})


def create_roll_command() -> Command:
    """Return the `roll` command."""
    summary = "Roll on random tables, in the terminal or, with -o, as a printed sheet."
    return Command(summary, printkit.roll_table, _run_roll, excluded=("shop",), extra_parameters=_EXTRA_PARAMETERS)


def _run_roll(*, show_odds: bool = False, show_list: bool = False, **options: Any) -> None:
    if show_odds or show_list:
        _print_description(options, show_list)
        return
    result = printkit.roll_table(**options)
    if result.files:
        print_result(result)
        return
    width, is_numbered = len(str(len(result.results))), options.get("count", 1) > 1
    _print_styled(
        f"{number:>{width}}. {text}" if is_numbered else text for number, text in enumerate(result.results, 1)
    )
    settings = "".join(f", {setting} {choice}" for setting, choice in result.settings.items())
    print(format_message(f"{result.title}{settings}. Roll the same again with --seed {result.seed}."), file=sys.stderr)
    _print_diagnostics(result.diagnostics)


def _print_description(options: dict[str, Any], show_list: bool) -> None:
    given_names = {name for name, value in options.items() if value not in (1, "home") or name == "seed"}
    if given_names - _DESCRIPTION_OPTIONS:
        raise create_usage_error("--print and --list do not roll, so they take no -n, --seed, -o or print options.")
    description = printkit.describe_tables(**{name: options[name] for name in options.keys() & _DESCRIPTION_OPTIONS})
    hidden_code = "other-tables" if show_list else None
    _print_diagnostics(diagnostic for diagnostic in description.diagnostics if diagnostic.code != hidden_code)
    _print_styled(_format_listing(description) if show_list else _format_odds(description.table))


def _print_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    for diagnostic in diagnostics:
        print(format_diagnostic(diagnostic), file=sys.stderr)


def _format_listing(description: printkit.TableDescription) -> list[str]:
    width = max(map(len, [*description.titles, *(setting.name for setting in description.settings)]))
    lines = ["Tables:", *(f"  {name:<{width}}  {title}" for name, title in description.titles.items())]
    if description.settings:
        lines.append("Settings, for --set NAME=CHOICE:")
    for setting in description.settings:
        choices = (f"{choice} (default)" if choice == setting.default else choice for choice in setting.choices)
        lines.append(f"  {setting.name:<{width}}  {', '.join(choices)}")
    return lines


def _format_odds(table: dict[str, Any]) -> list[str]:
    if not table["rows"]:
        message = f"No entry of “{table['title']}” applies here."
        raise create_input_error(message, hint="Choose other settings with --set.", code="empty-table")
    rows = [
        (table["die"], "Odds", table["title"]),
        *((row["range"], row["odds"], row["text"]) for row in table["rows"]),
    ]
    range_width, odds_width = max(len(faces) for faces, _, _ in rows), max(len(odds) for _, odds, _ in rows)
    lines = [f"{faces:>{range_width}}  {odds:>{odds_width}}  {text}" for faces, odds, text in rows]
    return [*lines, table["note"]] if table["note"] else lines


def _print_styled(lines: Iterable[str]) -> None:
    """A terminal gets bold and italic. A file or a pipe gets their Markdown delimiters."""
    for batch in batched(lines, _LINES_PER_WRITE, strict=False):
        text = format_message("\n".join(batch))
        if sys.stdout.isatty():
            text = "".join(
                typer.style(span.text, bold="strong" in span.styles, italic="emphasis" in span.styles)
                for line in text.splitlines(keepends=True)
                for span in parse_prose(line)
            )
        typer.echo(text)
