"""Diagnostics, and the exception that reports invalid input."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple
lazy from difflib import get_close_matches

type OptionFormatter = Callable[[str, str | None], str]

COMMAND_REFERENCE = "command"
_OPTION_REFERENCE = re.compile(r"⟦option:(\w+)(?:=([^⟧]*))?⟧")
_MAX_LISTED_CHOICES = 20


def mark_option(name: str, value: object = None) -> str:
    """Return a reference to the API option `name`, optionally with a `value`, for use in any message.

    Each front end replaces the reference with its own wording: a flag, a control's label or a keyword argument.
    """
    return f"⟦option:{name}⟧" if value is None else f"⟦option:{name}={value}⟧"


def mark_command(name: str) -> str:
    """Return a reference to the command `name`, which each front end words as it does an option reference."""
    return mark_option(COMMAND_REFERENCE, name)


def format_keyword(name: str, value: str | None) -> str:
    """Return the Python API's wording for the option `name` with `value`."""
    if name == COMMAND_REFERENCE:
        return f"the “{value}” command"
    return f"`{name}`" if value is None else f"`{name}={value}`"


def format_options(text: str, formatter: OptionFormatter = format_keyword) -> str:
    """Return `text` with each option reference replaced by `formatter(name, value)`."""
    return _OPTION_REFERENCE.sub(lambda match: formatter(match[1], match[2]), text)


class SourceLocation(NamedTuple):
    """The position of a value in a user's file."""

    file: str = ""
    line: int = 0
    cell: str = ""  # in a spreadsheet, such as "Deck!B7"
    field: str = ""  # the dotted path of a value, such as "treasure.secret"

    def __str__(self) -> str:
        position = f", cell {self.cell}" if self.cell else f":{self.line}" if self.line else ""
        return ": ".join(part for part in (self.file + position, self.field) if part)


UNKNOWN_LOCATION = SourceLocation()


def locate_option(name: str) -> SourceLocation:
    """Return the location of a value that was passed as the API option `name`."""
    return SourceLocation(field=mark_option(name))


class Diagnostic(NamedTuple):
    """An error, a warning, or a note on a decision that printkit made. `code` identifies its kind."""

    message: str
    location: SourceLocation = UNKNOWN_LOCATION
    hint: str = ""
    severity: Literal["error", "warning", "note"] = "error"
    code: str = ""
    subject: str = ""  # if set, only the first diagnostic with this code and subject is collected

    def __str__(self) -> str:
        return self.format()

    def format(self, formatter: OptionFormatter = format_keyword) -> str:
        """Return the diagnostic as one line, with option references worded by `formatter`."""
        prefix = f"{self.location}: " if self.location != UNKNOWN_LOCATION else ""
        return format_options(f"{self.severity}: {prefix}{self.message} {self.hint}".rstrip(), formatter)


class InputError(Exception):
    """Invalid input, described by `diagnostics`. Any other exception is a bug in printkit."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class UsageError(InputError):
    """An invalid combination of options. The command line exits with status 2."""


def create_input_error(
    message: str, location: SourceLocation = UNKNOWN_LOCATION, hint: str = "", *, code: str = ""
) -> InputError:
    """Return an InputError with one diagnostic of `message`, `location`, `hint` and `code`."""
    return InputError(Diagnostic(message, location, hint, code=code))


def create_usage_error(message: str, hint: str = "", *, code: str = "option-conflict") -> UsageError:
    """Return a UsageError with one diagnostic of `message`, `hint` and `code`."""
    return UsageError(Diagnostic(message, hint=hint, code=code))


class DiagnosticCollector:
    """Collects distinct diagnostics, so that all of them are reported together."""

    def __init__(self) -> None:
        self._diagnostics: dict[tuple[object, ...], Diagnostic] = {}

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """The diagnostics in the order of their first occurrence."""
        return list(self._diagnostics.values())

    def extend(self, diagnostics: Iterable[Diagnostic]) -> None:
        """Add each of `diagnostics` that is not already collected."""
        for diagnostic in diagnostics:
            key = (diagnostic.code, diagnostic.subject) if diagnostic.subject else diagnostic
            self._diagnostics.setdefault(key, diagnostic)

    def add_error(
        self, message: str, location: SourceLocation = UNKNOWN_LOCATION, hint: str = "", *, code: str = ""
    ) -> None:
        """Add an error with `message`, `location`, `hint` and `code`."""
        self.extend([Diagnostic(message, location, hint, "error", code=code)])

    def add_warning(
        self, message: str, location: SourceLocation = UNKNOWN_LOCATION, hint: str = "", *, code: str = ""
    ) -> None:
        """Add a warning with `message`, `location`, `hint` and `code`."""
        self.extend([Diagnostic(message, location, hint, "warning", code=code)])

    def add_note(
        self, message: str, location: SourceLocation = UNKNOWN_LOCATION, hint: str = "", *, code: str = ""
    ) -> None:
        """Add a note with `message`, `location`, `hint` and `code`: a decision to report that needs no fix."""
        self.extend([Diagnostic(message, location, hint, "note", code=code)])

    @contextmanager
    def collect_errors(self) -> Iterator[None]:
        """Collect the diagnostics of an InputError raised in the block, and suppress it."""
        try:
            yield
        except InputError as error:
            self.extend(error.diagnostics)

    def raise_errors(self) -> None:
        """Raise InputError with all the diagnostics if any of them is an error."""
        if any(diagnostic.severity == "error" for diagnostic in self.diagnostics):
            raise InputError(*self.diagnostics)


def find_close_match(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """Return the one of `choices` most similar to `word`, ignoring case, if its similarity reaches `cutoff`."""
    by_key = {choice.casefold(): choice for choice in choices}
    matches = get_close_matches(word.casefold(), by_key, n=1, cutoff=cutoff)
    return by_key[matches[0]] if matches else None


def format_suggestion(word: str, choices: Iterable[str]) -> str:
    """Return a hint that names the one of `choices` closest to `word`, or else lists them."""
    names = list({choice.casefold(): choice for choice in choices}.values())
    if (match := find_close_match(word, names)) is not None:
        return f"Did you mean “{match}”?"
    listed = ", ".join(names[:_MAX_LISTED_CHOICES]) + (", …" if len(names) > _MAX_LISTED_CHOICES else "")
    return f"Choose from: {listed}." if names else ""
