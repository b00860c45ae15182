"""The saved printer profile: paper size, duplex flip edge, scale error and back offset."""

import json
import os
from pathlib import Path
from typing import NamedTuple

lazy from platformdirs import user_config_path

from printkit.core.diagnostics import SourceLocation, create_input_error, mark_command
from printkit.core.units import MM, PAPER_SIZES, Size, format_paper_size
from printkit.imposition.options import FLIP_EDGES
from printkit.runtime.output import write_atomically

MAX_OFFSET_MM = 10  # the range of the calibration sheet's rulers
REFERENCE_LINE_LENGTH = 100 * MM
_FORMAT_VERSION = 1
_MIN_SCALE, _MAX_SCALE = 0.85, 1.15


class PrinterProfile(NamedTuple):
    """The measured behaviour of one printer on one paper size."""

    paper: Size = PAPER_SIZES["a4"]
    flip: str | None = None
    scale: float = 1  # printed length divided by true length
    # The offset of the back in millimetres, as seen through the front of a portrait sheet.
    right: float = 0
    up: float = 0

    def __str__(self) -> str:
        parts = [format_paper_size(self.paper)]
        if self.flip:
            parts.append(f"{self.flip}-edge flip")
        if self.scale != 1:
            parts.append(f"prints at {self.scale:.1%}")
        if self.has_offset:
            parts.append(f"backs land {self.right:g} mm right and {self.up:g} mm up")
        return ", ".join(parts)

    @property
    def has_offset(self) -> bool:
        """Whether backs are out of register with their fronts."""
        return bool(self.right or self.up)

    @property
    def is_valid(self) -> bool:
        """Whether every value is one that the calibration sheet can give."""
        return (
            abs(self.right) <= MAX_OFFSET_MM
            and abs(self.up) <= MAX_OFFSET_MM
            and _MIN_SCALE <= self.scale <= _MAX_SCALE
            and self.flip in (None, *FLIP_EDGES)
            and min(self.paper) > 0
        )


def get_profile_path() -> Path:
    """Return the path of printer.json, in the directory PRINTKIT_CONFIG or else the user's configuration directory."""
    directory = os.environ.get("PRINTKIT_CONFIG") or user_config_path("printkit", appauthor=False)
    return Path(directory) / "printer.json"


def load_profile() -> PrinterProfile | None:
    """Return the saved profile, or None if there is none."""
    path = get_profile_path()
    location = SourceLocation(str(path))
    hint = f"Delete this file, and then use {mark_command('calibrate')} again."
    try:
        data = json.loads(path.read_bytes())
        if data["format"] != _FORMAT_VERSION:
            message = "This printer profile is from another version of printkit."
            raise create_input_error(message, location, hint, code="invalid-profile")
        width, height = (float(length) * MM for length in data["paper_mm"])
        profile = PrinterProfile(
            paper=(width, height),
            flip=data["flip"],
            scale=float(data["scale"]),
            right=float(data["back_right_mm"]),
            up=float(data["back_up_mm"]),
        )
        if not profile.is_valid:
            raise ValueError(profile)
    except FileNotFoundError, NotADirectoryError:
        return None
    except (OSError, ValueError, KeyError, TypeError) as error:
        message = "This printer profile is damaged or cannot be read."
        raise create_input_error(message, location, hint, code="invalid-profile") from error
    return profile


def save_profile(profile: PrinterProfile) -> Path:
    """Validate and save `profile`, and return the path of the file."""
    if not profile.is_valid:
        raise create_input_error(
            "These readings cannot come from the test sheet.",
            hint=f"The line should measure {_MIN_SCALE * 100:.0f} to {_MAX_SCALE * 100:.0f} mm, "
            f"and the rulers run from -{MAX_OFFSET_MM} to {MAX_OFFSET_MM}.",
            code="invalid-value",
        )
    data = {
        "format": _FORMAT_VERSION,
        "paper_mm": sorted(round(length / MM, 3) for length in profile.paper),
        "flip": profile.flip,
        "scale": profile.scale,
        "back_right_mm": profile.right,
        "back_up_mm": profile.up,
    }
    path = get_profile_path()
    write_atomically(path, json.dumps(data, indent=2).encode() + b"\n")
    return path


def delete_profile() -> bool:
    """Delete the saved profile, and return whether there was one."""
    path = get_profile_path()
    try:
        path.unlink()
    except FileNotFoundError:
        return False
    except OSError as error:
        message = f"Cannot delete this file: {error.strerror}."
        raise create_input_error(message, SourceLocation(str(path)), code="write-failed") from error
    return True


def merge_readings(
    saved: PrinterProfile | None,
    paper: Size,
    *,
    flip: str | None,
    line_length: float | None,
    right: float | None,
    up: float | None,
) -> PrinterProfile:
    """Return the profile for `paper` with the readings `flip`, `line_length`, `right` and `up`, in points.

    A reading that is None keeps its value from `saved`, if that profile is for the same paper.
    """
    base = saved if saved and format_paper_size(saved.paper) == format_paper_size(paper) else PrinterProfile()
    return PrinterProfile(
        paper=(min(paper), max(paper)),
        flip=flip or base.flip,
        scale=base.scale if line_length is None else round(line_length / REFERENCE_LINE_LENGTH, 4),
        right=base.right if right is None else round(right / MM, 2),
        up=base.up if up is None else round(up / MM, 2),
    )
