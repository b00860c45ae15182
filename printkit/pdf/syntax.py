"""Formats values in PDF syntax. PDF code is held as text with one character for each byte."""

import struct
import zlib
from collections.abc import Iterable, Mapping

_FINAL_BLOCK = b"\x03\x00"  # an empty Deflate block that ends the data
_CHECKSUM_LENGTH = 4
_MIN_COMPRESSED_LENGTH = 256  # a shorter stream, such as a running head, hardly shrinks
_EMPTY_FLATE_STREAM = b"\x78\x5e" + _FINAL_BLOCK + zlib.adler32(b"").to_bytes(_CHECKSUM_LENGTH)


def format_number(value: float, precision: int = 3) -> str:
    """Return `value` with at most `precision` decimal places, which must be at least 1."""
    text = f"{value:.{precision}f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else text


def format_numbers(values: Iterable[float], precision: int = 3) -> str:
    """Return `values` separated by spaces, each with at most `precision` decimal places."""
    return " ".join([format_number(value, precision) for value in values])


def format_array(entries: Iterable[str]) -> str:
    """Return an array of `entries`, which are already in PDF syntax."""
    return f"[{' '.join(entries)}]"


def format_dictionary(entries: Mapping[str, str]) -> str:
    """Return a dictionary of `entries`, whose keys are names without the slash and whose values are in PDF syntax."""
    return f"<<{''.join([f'/{key} {value}' for key, value in entries.items()])}>>"


def escape_string(content: str) -> str:
    """Return `content` escaped for a literal string. No parenthesis remains, so "()" is always an empty string."""
    return content.replace("\\", "\\\\").replace("(", "\\050").replace(")", "\\051").replace("\r", "\\r")


def encode_utf16_hex(text: str) -> str:
    """Return the hexadecimal digits of `text` in UTF-16BE."""
    return text.encode("utf-16-be", "replace").hex()


def format_string(text: str) -> str:
    """Return `text` as a text string: a literal if it is printable ASCII, or else UTF-16."""
    if text and text.isascii() and text.isprintable():
        return f"({escape_string(text)})"
    return f"<feff{encode_utf16_hex(text)}>"


def compress_content(code: str) -> bytes:
    """Return `code` encoded for the FlateDecode filter, in a form that `append_content` can extend."""
    return append_content(_EMPTY_FLATE_STREAM, code)


def append_content(stream: bytes, code: str) -> bytes:
    """Return `stream`, from `compress_content`, with `code` added. Only `code` is compressed."""
    content = code.encode("latin-1")
    if len(content) < _MIN_COMPRESSED_LENGTH:
        blocks = struct.pack("<BHH", 0, len(content), len(content) ^ 0xFFFF) + content  # a stored block
    else:
        compressor = zlib.compressobj(3, wbits=-zlib.MAX_WBITS)  # higher levels take twice as long to save a tenth
        blocks = compressor.compress(content) + compressor.flush(zlib.Z_SYNC_FLUSH)
    checksum = zlib.adler32(content, int.from_bytes(stream[-_CHECKSUM_LENGTH:])).to_bytes(_CHECKSUM_LENGTH)
    return stream[: -len(_FINAL_BLOCK) - _CHECKSUM_LENGTH] + blocks + _FINAL_BLOCK + checksum
