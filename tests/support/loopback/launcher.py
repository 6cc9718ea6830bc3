"""`launcher.py PORT SCRIPT [ARGUMENTS]` runs a script unmodified, with discord.py pointed at the fake.

It imports nothing of ours, so it also runs in an environment where only the wheel is installed.
"""

import ipaddress
import runpy
import sys
from pathlib import Path

import discord
import yarl

LOOKUPS = {"socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"}
SENDS = {"socket.connect", "socket.sendto", "socket.sendmsg"}


def is_loopback(host):
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def stay_on_loopback(event, arguments):
    if event in LOOKUPS:
        host = arguments[0]
    elif event in SENDS:
        host = arguments[1][0] if isinstance(arguments[1], tuple) else arguments[1]
    else:
        return
    if host is not None and not is_loopback(host):
        raise RuntimeError(f"Refused {event} for {host!r}: only loopback is allowed")


async def identify_at_once(client, shard_id, *, initial=False):
    """discord.py waits five seconds between shards, for a rate limit that the fake does not have."""


def main():
    port, *sys.argv = sys.argv[1:]
    sys.addaudithook(stay_on_loopback)
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    discord.Asset.BASE = f"http://127.0.0.1:{port}/cdn"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    discord.Client.before_identify_hook = identify_at_once
    sys.path.insert(0, str(Path(sys.argv[0]).parent))
    runpy.run_path(sys.argv[0], run_name="__main__")


if __name__ == "__main__":
    main()
