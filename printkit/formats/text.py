"""Text files: decoding and newline normalization."""

import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

lazy import chardet

from printkit.core import limits
from printkit.core.diagnostics import (
    UNKNOWN_LOCATION,
    Diagnostic,
    DiagnosticCollector,
    InputError,
    SourceLocation,
    create_input_error,
    locate_option,
    mark_option,
)
from printkit.runtime.files import read_bytes
from printkit.runtime.session import get_session

# benchmarks/encoding_detection.py measures these. chardet has low confidence in any table of names and numbers,
# so it is not required of a full-length file in a Windows code page.
MIN_CONFIDENCE = 0.2
FULL_LENGTH_BYTES = 400
MIN_WORD_CONFIDENCE = 0.02
MIN_WORD_SCORE_RATIO = 2
_LATIN_CODE_PAGES = ("cp1252", "cp1250", "cp1254", "cp1257")
_LATIN_WORD = rb"[A-Za-z\x8a-\x8f\x9a-\x9f\xa1-\xff]+"  # without the punctuation that those code pages share
_WINDOWS_CODE_PAGE = r"cp(125\d|874|932|949|950)|gb18030|big5.*|shift_jis.*"
_CODE_FENCE = re.compile(r"\s*+```\w* *\n")
_NON_ASCII_IN_WORD = r"(?<=[A-Za-z])[^\x00-\x7f](?<![’”…–—\xa0])"


class DetectedEncoding(NamedTuple):
    """An encoding's `name`, which is empty for binary data, and whether the detector `is_sure` of it."""

    name: str
    is_sure: bool


def detect_encoding(content: bytes) -> DetectedEncoding:
    """Return chardet's best candidate for the encoding of `content`, which is not UTF-8."""
    name, confidence = _rank_encodings(content)[0]
    if name in _LATIN_CODE_PAGES:  # English text outweighs a few foreign names, so those are also judged alone
        words = b" ".join(word for word in dict.fromkeys(re.findall(_LATIN_WORD, content)) if not word.isascii())
        alternative, score = (ranking := _rank_encodings(words, _LATIN_CODE_PAGES))[0]
        is_likelier = score > max(MIN_WORD_CONFIDENCE, MIN_WORD_SCORE_RATIO * dict(ranking).get(name, 0))
        if is_likelier and _decode_bytes(content, alternative) not in (None, _decode_bytes(content, name)):
            return DetectedEncoding(alternative, is_sure=False)
    is_full_length_windows = len(content) >= FULL_LENGTH_BYTES and bool(re.fullmatch(_WINDOWS_CODE_PAGE, name))
    return DetectedEncoding(name, confidence >= MIN_CONFIDENCE or is_full_length_windows)


def _rank_encodings(content: bytes, encodings: tuple[str, ...] | None = None) -> list[tuple[str, float]]:
    candidates = chardet.detect_all(
        content,
        ignore_threshold=True,
        max_bytes=limits.MAX_TEXT_BYTES,
        prefer_superset=True,
        compat_names=False,
        include_encodings=encodings,
        empty_input_encoding="cp1252",
    )
    # Among equal scores chardet may list Latin-9 first, which reads the “½” of a Windows file as “œ”.
    scores = [(candidate["encoding"] or "", candidate["confidence"]) for candidate in candidates]
    return sorted(scores, key=lambda score: (-score[1], score[0] != "cp1252"))


def read_text(
    path: Path, location: SourceLocation = UNKNOWN_LOCATION, diagnostics: DiagnosticCollector | None = None
) -> str:
    """Return the text of `path`, named at `location`, in NFC with "\\n" line ends.

    A legacy encoding comes from the `encoding` option, or else is detected and reported to `diagnostics`.
    """
    content = read_bytes(path, location, limits.MAX_TEXT_BYTES)
    option, text = _get_encoding_option(), _decode_bytes(content, "utf-8")
    if text is None or "\0" in text:  # UTF-16 without a byte order mark can be valid UTF-8
        text = _decode_detected(content, path, location, option, diagnostics)
    text = unicodedata.normalize("NFC", text.removeprefix("\ufeff"))
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _decode_detected(
    content: bytes, path: Path, location: SourceLocation, option: str | None, diagnostics: DiagnosticCollector | None
) -> str:
    detected = detect_encoding(content)
    text = _decode_bytes(content, detected.name)
    is_unicode = text is not None and detected.name.startswith("utf")
    if option and not is_unicode:
        text = _decode_bytes(content, option)
    if text is None:
        raise _create_decoding_error(path, location, option)
    if not (option or is_unicode):
        diagnostic = _describe_detection(text, detected, path)
        if not detected.is_sure:
            raise InputError(diagnostic)
        if diagnostics:
            diagnostics.extend([diagnostic])
    return text


def read_data_text(path: Path, diagnostics: DiagnosticCollector | None = None) -> str:
    """Return the text of the data file `path`, without an enclosing code fence. Notes go to `diagnostics`."""
    text = read_text(path, diagnostics=diagnostics)
    if text.startswith("{\\rtf"):
        message = "This file was saved as rich text (RTF)."
        hint = "Save it as plain text. In TextEdit, choose Format, then Make Plain Text."
        raise create_input_error(message, SourceLocation(str(path)), hint, code="unsupported-format")
    if (fence := _CODE_FENCE.match(text)) and (body := text[fence.end() :].rstrip()).endswith("\n```"):
        return "\n" * fence[0].count("\n") + body.removesuffix("```")  # keeps the line numbers
    return text


def _get_encoding_option() -> str | None:
    name = get_session().read_options.encoding
    if name and _decode_bytes(b"    ", name) is None and _decode_bytes(bytes(4), name) is None:
        hint = "Name one such as cp1252, cp1250, cp850, mac-roman or shift-jis."
        raise create_input_error(f"“{name}” is not an encoding.", locate_option("encoding"), hint, code="invalid-value")
    return name


def _decode_bytes(content: bytes, encoding: str) -> str | None:
    try:
        return content.decode(encoding) if encoding else None
    except LookupError, ValueError:
        return None


def _create_decoding_error(path: Path, location: SourceLocation, encoding: str | None) -> InputError:
    expected = f"the encoding {encoding}" if encoding else "an encoding that printkit can detect"
    hint = f"Save it as plain text in UTF-8, or set {mark_option('encoding')} to its encoding."
    location = SourceLocation(str(path)) if location == UNKNOWN_LOCATION else location
    return create_input_error(f"“{path.name}” is not text in {expected}.", location, hint, code="invalid-encoding")


def _describe_detection(text: str, detected: DetectedEncoding, path: Path) -> Diagnostic:
    """Quote a word that depends on the encoding, so that the user can judge it."""
    match = re.search(_NON_ASCII_IN_WORD, text) or re.search(r"[^\x00-\x7f]", text)
    index = match.start() if match else 0
    prefix = re.split(r"[\s,;|\"]", text[max(0, index - 15) : index])[-1]
    word = prefix + text[index : index + 1] + re.split(r"[\s,;|\"]", text[index + 1 : index + 15])[0]
    location = SourceLocation(str(path), text.count("\n", 0, index) + 1)
    fixes = f"the file as UTF-8 (in Excel, “CSV UTF-8”), or set {mark_option('encoding')} to its encoding"
    if detected.is_sure:
        message = f"The file is read in the encoding {detected.name}, which gives “{word}”."
        return Diagnostic(message, location, f"If that is wrong, save {fixes}.", "note", code="detected-encoding")
    message = f"The file's encoding is ambiguous. The best guess, {detected.name}, gives “{word}”."
    hint = f"Save {fixes}, such as cp1252 (Western Windows), cp1250 (Central European), cp850 (DOS) or mac-roman."
    return Diagnostic(message, location, hint, code="ambiguous-encoding")
