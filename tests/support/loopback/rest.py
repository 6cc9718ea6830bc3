"""The HTTP API: answers what the bot asks, and keeps a record of it."""

import json
import re
from dataclasses import dataclass, field
from time import perf_counter

from aiohttp import web

from tests.support.loopback.faults import Failed, Fault, respond
from tests.support.loopback.messages import DEFER, DEFER_UPDATE, EPHEMERAL, LOADING, MESSAGE, UPDATE, Message
from tests.support.loopback.world import APPLICATION, BOT, LONG_AGO, TOKEN, Channel, Upload, snowflake

BLANK = {"type": 0, "content": "", "embeds": [], "components": [], "flags": 0, "timestamp": LONG_AGO}


@dataclass
class Call:
    method: str
    path: str
    body: dict | list
    files: list[Upload]
    at: float
    status: int = 0
    ids: dict = field(default_factory=dict, repr=False)

    def matches(self, pattern):
        """`pattern` is sought in, say, `POST /channels/12/messages`."""
        return re.search(pattern, f"{self.method} {self.path}")


class Rest:
    def __init__(self, shards):
        self.base = ""
        self.calls = []
        self.commands = []
        self.channels = {}
        self.messages = {}
        self.replies = {}
        self.uploads = {}
        self.faults = []
        self.lost_receipts = []
        self.application = dict(APPLICATION)
        self.is_late = lambda call: False
        """Says which first answers miss the three seconds."""
        self.clock_behind = 0
        """The seconds by which the ids of interactions and messages are behind the host's clock."""
        self._shards = shards
        self._nonces = {}

    def routes(self):
        message, hooked = (
            "/channels/{channel}/messages/{message}",
            "/webhooks/{app}/{token}/messages/{message}",
        )
        table = [
            ("POST", "/interactions/{id}/{token}/callback", self._callback),
            ("POST", "/webhooks/{app}/{token}", self._follow_up),
            ("GET", hooked, lambda call: self._message(call).data),
            ("PATCH", hooked, self._edit_reply),
            ("DELETE", hooked, self._delete),
            ("GET", "/users/@me", lambda call: BOT.payload()),
            ("GET", "/oauth2/applications/@me", lambda call: self.application),
            ("GET", "/gateway/bot", self._gateway),
            ("GET", "/applications/{app}/commands", lambda call: self.commands),
            ("PUT", "/applications/{app}/commands", self._sync),
            ("GET", "/channels/{channel}", lambda call: self._channel(call).payload()),
            (
                "DELETE",
                "/channels/{channel}",
                lambda call: self.channels.pop(self._channel(call).id).payload(),
            ),
            ("PATCH", "/channels/{channel}", lambda call: self._channel(call).payload()),
            ("GET", "/guilds/{guild}", self._guild),
            ("GET", "/guilds/{guild}/members/{user}", lambda call: BOT.member()),
            ("GET", "/channels/{channel}/messages", self._history),
            ("POST", "/channels/{channel}/messages", self._send),
            ("POST", "/channels/{channel}/threads", self._open_thread),
            ("POST", message + "/threads", self._open_thread),
            ("PUT", "/channels/{channel}/messages/pins/{message}", self._pin),
            ("DELETE", "/channels/{channel}/messages/pins/{message}", self._pin),
            ("GET", message, lambda call: self._message(call).data),
            ("PATCH", message, lambda call: self._edit(self._message(call), call.body, call.files).data),
            ("DELETE", message, self._delete),
        ]
        routes = [web.route(method, "/api" + path, self._handler(answer)) for method, path, answer in table]
        return [*routes, web.get("/cdn/{upload}", self._download)]

    def add(self, channel):
        self.channels[channel.id] = channel
        return channel

    def host(self, upload):
        self.uploads[upload.id] = upload
        return upload.payload(self.base)

    def _handler(self, answer):
        async def handle(request):
            body, files = await _read(request)
            path = request.path.removeprefix("/api")
            call = Call(request.method, path, body, files, perf_counter(), ids=dict(request.match_info))
            self.calls.append(call)
            try:
                self._vet(call, request)
                result = answer(call)
                _meet(self.lost_receipts, call)
            except Failed as failed:
                call.status = failed.fault.value[0]
                return failed.fault.response(request)
            response = web.Response(status=204) if result is None else respond(result)
            call.status = response.status
            return response

        return handle

    def _vet(self, call, request):
        _meet(self.faults, call)
        if "token" not in call.ids and request.headers.get("Authorization") != f"Bot {TOKEN}":
            raise Failed(Fault.BAD_TOKEN)

    async def _download(self, request):
        return web.Response(body=self.uploads[int(request.match_info["upload"])].content)

    def _gateway(self, call):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        url = self.base.replace("http", "ws") + "/gateway"
        return {"url": url, "shards": self._shards, "session_start_limit": limit}

    def _sync(self, call):
        self.commands = [
            {"id": str(snowflake()), "application_id": str(BOT.id), **_as_held(new)} for new in call.body
        ]
        return self.commands

    def _callback(self, call):
        if not (reply := self.replies.get(call.ids["token"])):
            raise Failed(Fault.UNKNOWN_INTERACTION)
        if reply.kind:
            raise Failed(Fault.ALREADY_ANSWERED)
        if reply.expired or self.is_late(call):
            reply.expired = True
            reply.answered.set()
            raise Failed(Fault.UNKNOWN_INTERACTION)
        kind, body = call.body["type"], call.body.get("data") or {}
        if kind == MESSAGE:
            reply.message = self._post(reply.channel, body, call.files)
        elif kind == DEFER:
            reply.message = self._post(reply.channel, {"flags": body.get("flags", 0) | LOADING}, [])
        elif kind in (UPDATE, DEFER_UPDATE):
            reply.message = self._edit(self.messages.get(reply.source.id, reply.source), body, call.files)
        reply.kind, reply.body = kind, body
        reply.latency = reply.took = call.at - reply.sent_at
        reply.answered.set()
        about, resource = {"id": call.ids["id"], "type": reply.interaction["type"]}, {"type": kind}
        if reply.message:
            about["response_message_id"] = str(reply.message.id)
            about |= {"response_message_loading": kind == DEFER, "response_message_ephemeral": reply.private}
        if kind in (MESSAGE, UPDATE):
            resource["message"] = reply.message.data
        return {"interaction": about, "resource": resource}

    def _follow_up(self, call):
        reply = self._reply(call)
        original = reply.message and self.messages.get(reply.message.id)
        if original and original.data["flags"] & LOADING:
            # It takes the place of the "thinking", and its own ephemeral flag is ignored.
            reply.message = self._edit(original, call.body | {"flags": 0}, call.files)
            reply.followups.append(reply.message)
        else:
            reply.followups.append(self._post(reply.channel, call.body, call.files))
        reply.took = call.at - reply.sent_at
        return reply.followups[-1].data

    def _edit_reply(self, call):
        reply, edited = self._reply(call), self._edit(self._message(call), call.body, call.files)
        if reply.message and reply.message.id == edited.id:
            reply.message = edited
            reply.edits += 1
            reply.took = call.at - reply.sent_at
        return edited.data

    def _send(self, call):
        nonce = call.body.get("nonce") or snowflake()
        if nonce not in self._nonces:
            self._nonces[nonce] = self._post(self._channel(call), call.body, call.files)
        return self._nonces[nonce].data

    def _guild(self, call):
        guilds = {channel.guild.id: channel.guild for channel in self.channels.values() if channel.guild}
        return guilds[int(call.ids["guild"])].payload([])

    def _history(self, call):
        channel = self._channel(call)
        return [
            it.data for it in reversed(self.messages.values()) if it.channel == channel and not it.private
        ][:50]

    def _delete(self, call):
        del self.messages[self._message(call).id]

    def _pin(self, call):
        self._edit(self._message(call), {"pinned": call.method == "PUT"}, [])

    def _open_thread(self, call):
        parent = self._channel(call)
        thread_id = int(call.ids.get("message") or snowflake())
        return self.add(Channel(parent.guild, call.body["name"], parent, id=thread_id)).payload()

    def _post(self, channel, body, files):
        id = snowflake() - (int(self.clock_behind * 1000) << 22)
        data = BLANK | {"id": str(id), "channel_id": str(channel.id), "author": BOT.payload()}
        return self._edit(Message(channel, data, []), body, files, loading=body.get("flags", 0) & LOADING)

    def _edit(self, old, body, files, loading=0):
        kept = {str(attachment["id"]) for attachment in body.get("attachments") or []}
        files = [file for file in old.files if "attachments" not in body or str(file.id) in kept] + files
        data = old.data | {key: BLANK.get(key) if value is None else value for key, value in body.items()}
        data["flags"] = data["flags"] & ~LOADING | old.data["flags"] & EPHEMERAL | loading
        data["attachments"] = [self.host(file) for file in files]
        self.messages[old.id] = Message(old.channel, data, files)
        return self.messages[old.id]

    def _reply(self, call):
        reply = self.replies.get(call.ids["token"])
        if not (reply and reply.kind):
            raise Failed(Fault.UNKNOWN_WEBHOOK)
        return reply

    def _channel(self, call):
        if not (channel := self.channels.get(int(call.ids["channel"]))):
            raise Failed(Fault.UNKNOWN_CHANNEL)
        if channel.guild and not channel.guild.has_bot:
            raise Failed(Fault.NO_ACCESS)
        return channel

    def _message(self, call):
        by_bot_token = "channel" in call.ids and self._channel(call)
        if call.ids["message"] == "@original":
            original = self._reply(call).message
            message = original and self.messages.get(original.id)
        else:
            message = self.messages.get(int(call.ids["message"]))
        if not message or (by_bot_token and message.private):
            raise Failed(Fault.UNKNOWN_MESSAGE)
        return message


def _meet(faults, call):
    for pattern, fault in faults:
        if call.matches(pattern):
            faults.remove((pattern, fault))
            raise Failed(fault)


def _as_held(part):
    """Discord leaves out an empty list of options and a false `required`, and adds keys of its own."""
    held = {
        key: value
        for key, value in part.items()
        if (key, value) not in (("required", False), ("options", []))
    }
    below = {"options": [_as_held(option) for option in held["options"]]} if "options" in held else {}
    return held | below | {"name_localizations": None}


async def _read(request):
    if request.content_type != "multipart/form-data":
        return json.loads(await request.read() or "{}"), []
    parts = [(part.filename, bytes(await part.read())) async for part in await request.multipart()]
    (_, payload), *files = parts
    return json.loads(payload), [Upload(*file) for file in files]
