"""The one family of errors that is meant for players."""


class Refusal(Exception):
    """Says, in plain text, what was wrong and what to do. Nothing has changed."""
