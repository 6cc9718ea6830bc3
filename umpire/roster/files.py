"""Uploaded files as text."""

from charset_normalizer import from_bytes

from umpire.errors import Refusal

# What Excel, Notepad and phones save. Left to guess among all code pages, a short file gets wrong accents.
# Plain utf_16 needs its byte-order mark, so it never claims a short file in another encoding.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def text_of(content: bytes) -> str:
    best = from_bytes(content, cp_isolation=_ENCODINGS, threshold=0.5).best()
    if best is None or "\0" in (text := str(best)):
        raise Refusal("That is not a text file. Save it as plain text or CSV, and send it again.")
    return text
