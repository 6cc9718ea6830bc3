"""The gateway: one websocket a shard, down which interactions go."""

import json
import zlib
from time import perf_counter

from aiohttp import WSMsgType, web

from tests.support.loopback.messages import until
from tests.support.loopback.world import APPLICATION, BOT, TOKEN, snowflake

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 7, 10, 11


class Connection:
    def __init__(self, socket, compressed):
        self.socket = socket
        self.sequence = 0
        self.ready = False
        self._zlib = zlib.compressobj(1) if compressed else None

    async def send(self, op, data=None, event=None):
        """Returns the moment at which the frame, already encoded, was handed over."""
        self.sequence += op == DISPATCH
        frame = json.dumps({"op": op, "d": data, "t": event, "s": self.sequence if event else None}).encode()
        if self._zlib:
            frame = self._zlib.compress(frame) + self._zlib.flush(zlib.Z_SYNC_FLUSH)
        now = perf_counter()
        await self.socket.send_frame(frame, WSMsgType.BINARY if self._zlib else WSMsgType.TEXT)
        return now


class Gateway:
    def __init__(self, shards, guilds, channels):
        self.shards = shards
        self.identifies = []
        self.resumes = 0
        self.close_codes = []
        """How each connection ended: 1000 is a clean goodbye."""
        self._guilds, self._channels = guilds, channels
        self._connections = {}
        self._sessions = {}
        self._replays = {}

    def ready_since(self, identifies):
        """Whether every shard has logged in, and read its servers, since there were that many logins."""
        fresh = len(self.identifies) >= identifies + self.shards
        return fresh and all(connection.ready for connection in self._connections.values())

    async def deliver(self, reply):
        connection = self._connections[self._shard(reply)]
        reply.sent_at = await connection.send(DISPATCH, reply.interaction, "INTERACTION_CREATE")

    async def tell(self, guild, event, data):
        await self._connections[guild.shard(self.shards)].send(DISPATCH, data, event)

    async def close(self, code):
        for connection in list(self._connections.values()):
            await connection.socket.close(code=code)

    async def resume(self, *replayed):
        """Has every shard reconnect and resume, and then sends it these interactions a second time."""
        wanted = self.resumes + self.shards
        for shard, connection in list(self._connections.items()):
            self._replays[shard] = [reply.interaction for reply in replayed if self._shard(reply) == shard]
            await connection.send(RECONNECT)
        await until(lambda: self.resumes >= wanted, "the bot to resume")

    async def serve(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        connection = Connection(socket, request.query.get("compress") == "zlib-stream")
        await connection.send(HELLO, {"heartbeat_interval": 41250})
        async for frame in socket:
            if frame.type is WSMsgType.TEXT:
                await self._hear(connection, frame.json(), f"ws://{request.host}/gateway")
        self.close_codes.append(socket.close_code)
        return socket

    async def _hear(self, connection, packet, url):
        op, data = packet["op"], packet["d"]
        if op == HEARTBEAT:
            connection.ready |= bool(data)
            await connection.send(HEARTBEAT_ACK)
        elif op in (IDENTIFY, RESUME) and data["token"] != TOKEN:
            await connection.socket.close(code=4004)
        elif op == IDENTIFY:
            await self._identify(connection, data, url)
        elif op == RESUME:
            shard = self._sessions[data["session_id"]]
            connection.sequence = data["seq"]
            self._connections[shard] = connection
            for interaction in self._replays.pop(shard, []):
                await connection.send(DISPATCH, interaction, "INTERACTION_CREATE")
            await connection.send(DISPATCH, {}, "RESUMED")
            self.resumes += 1

    async def _identify(self, connection, data, url):
        shard, _ = data.get("shard", (0, 1))
        session = str(snowflake())
        self._sessions[session], self._connections[shard] = shard, connection
        self.identifies.append(data)
        guilds = [guild for guild in self._guilds if guild.has_bot and guild.shard(self.shards) == shard]
        ready = {
            "user": BOT.payload(),
            "application": APPLICATION,
            "session_id": session,
            "resume_gateway_url": url,
            "shard": [shard, self.shards],
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
        }
        await connection.send(DISPATCH, ready, "READY")
        for guild in guilds:
            await connection.send(DISPATCH, guild.payload(self._channels.values()), "GUILD_CREATE")
        # The heartbeat that this asks for shows that the bot has read everything above.
        await connection.send(HEARTBEAT)

    def _shard(self, reply):
        return reply.channel.guild.shard(self.shards) if reply.channel.guild else 0
