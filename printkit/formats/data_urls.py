"""Decodes the `data:` URLs that Markdown and SVG files embed images in."""

import re
from base64 import b64decode
from typing import NamedTuple
from urllib.parse import unquote_to_bytes

_HEADER = re.compile(r"data:(?P<media_type>[^;,]*+)(?P<parameters>[^,]*+),", re.IGNORECASE)


class EmbeddedData(NamedTuple):
    """The `content` of a URL, and its stated `media_type`."""

    content: bytes
    media_type: str


def decode_data_url(url: str) -> EmbeddedData | None:
    """Return the data in `url`, or None if it is not a `data:` URL. Raise ValueError if its Base64 is invalid."""
    if not (header := _HEADER.match(url)):
        return None
    content = unquote_to_bytes(url[header.end() :])
    is_base64 = "base64" in header["parameters"].lower()
    return EmbeddedData(b64decode(content + b"==") if is_base64 else content, header["media_type"])
