"""The ways in which a request to Discord goes wrong."""

import json
from enum import Enum

from aiohttp import web


def respond(body, status=200, headers=None):
    # discord.py reads a body as JSON only when the content type has no charset.
    headers = {"Content-Type": "application/json", **(headers or {})}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


class Fault(Enum):
    """An HTTP status, and Discord's error code."""

    DROPPED = 0, 0
    ALREADY_ANSWERED = 400, 40060
    INVALID_BODY = 400, 50035
    ARCHIVED_THREAD = 400, 50083
    BAD_TOKEN = 401, 0
    EXPIRED_TOKEN = 401, 50027
    NO_ACCESS = 403, 50001
    FORBIDDEN = 403, 50013
    UNKNOWN_CHANNEL = 404, 10003
    UNKNOWN_MESSAGE = 404, 10008
    UNKNOWN_WEBHOOK = 404, 10015
    UNKNOWN_INTERACTION = 404, 10062
    RATE_LIMITED = 429, 0
    SERVER_ERROR = 500, 0
    UNAVAILABLE = 503, 0

    def response(self, request):
        status, code = self.value
        body = {"code": code, "message": self.name.replace("_", " ").capitalize()}
        if self is Fault.DROPPED:
            request.transport.abort()
            return web.Response()
        if self is Fault.RATE_LIMITED:
            # Without Via, discord.py takes a 429 for a ban and does not retry.
            return respond(body | {"retry_after": 0.05, "global": False}, status, {"Via": "1.1 google"})
        return respond(body, status)


class Failed(Exception):
    def __init__(self, fault):
        self.fault = fault
