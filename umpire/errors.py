"""The one family of errors that is meant for members to read."""


class Refusal(Exception):
    """An error that tells a member, in plain text, what was wrong and what to do. Nothing has changed."""
