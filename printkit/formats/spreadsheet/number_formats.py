"""Applies xlsx number formats to values."""

import locale
import re

from xlfmt import format_value

from printkit.formats.spreadsheet.cells import format_stored_number

GENERAL_FORMAT = "General"
# The formats that a workbook refers to by number alone. The short dates 14 and 22 follow the regional settings of
# whichever computer displays them, so they are given in ISO order, which no reader mistakes.
BUILT_IN_FORMATS = frozendict(
    {
        1: "0",
        2: "0.00",
        3: "#,##0",
        4: "#,##0.00",
        9: "0%",
        10: "0.00%",
        11: "0.00E+00",
        12: "# ?/?",
        13: "# ??/??",
        14: "yyyy-mm-dd",
        15: "d-mmm-yy",
        16: "d-mmm",
        17: "mmm-yy",
        18: "h:mm AM/PM",
        19: "h:mm:ss AM/PM",
        20: "h:mm",
        21: "h:mm:ss",
        22: "yyyy-mm-dd h:mm",
        37: "#,##0 ;(#,##0)",
        38: "#,##0 ;(#,##0)",
        39: "#,##0.00;(#,##0.00)",
        40: "#,##0.00;(#,##0.00)",
        45: "mm:ss",
        46: "[h]:mm:ss",
        47: "mm:ss.0",
        48: "##0.0E+0",
        49: "@",
    }
)
_LITERAL_PATTERN = r'"[^"]*"|\\.|[_*].|\[(?![hms]+\])[^\]]*\]|general'
_LITERAL = re.compile(_LITERAL_PATTERN, re.IGNORECASE)
_LITERAL_OR_DATE_SEPARATOR = re.compile(rf"{_LITERAL_PATTERN}|(?P<separator>\.(?!0)|,)", re.IGNORECASE)
_LOCALE_TAG = re.compile(r"\[\$[^\]-]*-([0-9a-f]{3,8})\]", re.IGNORECASE)


class NumberFormat:
    """The number format `code` of a workbook, whose dates count from 1904 if `is_1904`."""

    def __init__(self, code: str, is_1904: bool) -> None:
        placeholders = _LITERAL.sub("", code).lower()
        self.is_date = bool(re.search("[ymdhs]", placeholders))
        self.has_foreign_names = bool(re.search("mmm|ddd", placeholders)) and _is_foreign_locale(code)
        self._formats_text = "@" in placeholders and code != "@"
        self._is_general = code.lower() in ("general", "@", "")
        self._is_1904 = is_1904
        self._code = _escape_date_separators(code) if self.is_date else code

    def format_number(self, number: float) -> str:
        """Return `number` as a spreadsheet displays it."""
        if self._is_general and abs(number) < 1e15:
            return format_stored_number(number) if number.is_integer() else str(format_value(number, GENERAL_FORMAT))
        try:
            text = " ".join(format_value(number, self._code, self._is_1904).split())
        except ArithmeticError, ValueError:
            return format_stored_number(number)
        return format_stored_number(number) if text.startswith("###") else text  # a date out of range

    def format_text(self, text: str) -> str:
        """Return `text` as a spreadsheet displays it."""
        return str(format_value(text, self._code)) if self._formats_text or self._code == ";;;" else text


def _escape_date_separators(code: str) -> str:
    """xlfmt drops the unescaped dots of a format such as dd.mm.yyyy."""
    return _LITERAL_OR_DATE_SEPARATOR.sub(lambda match: f"\\{match[0]}" if match["separator"] else match[0], code)


def _is_foreign_locale(code: str) -> bool:
    match = _LOCALE_TAG.search(code)
    return bool(match and not locale.windows_locale.get(int(match[1], 16) & 0xFFFF, "en").startswith("en"))
