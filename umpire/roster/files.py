"""Uploaded files as text."""

from contextlib import suppress

from umpire.errors import Refusal

# What Excel, Notepad and phones save. Left to guess among all code pages, a short file gets wrong accents.
_ENCODINGS = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be cp1252 cp1251 cp1250 cp932 mac-roman"


class NotText(Refusal):
    """The file is a picture, a workbook or the like."""


def decode(content: bytes) -> str:
    """Decode a whole file. The first call loads the detector, so keep it off the event loop."""
    # Imported late: it takes about 36 MiB that most runs never need.
    import chardet

    found = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS.split())
    with suppress(UnicodeDecodeError):
        if (encoding := found["encoding"]) and "\0" not in (text := content.decode(encoding)):
            return text
    raise NotText("That is not a text file, or it is cut short. Save it as plain text or CSV, and resend it.")
