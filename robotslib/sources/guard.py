"""Which addresses may be fetched.

The app gets hosted for teams, and must not become a way into the network that it runs in. So by
default only public addresses are fetched, and a request goes to the very address that was checked.
"""

import asyncio
import os
import re
import socket
import threading
from concurrent.futures import Future
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from robotslib.common.wording import quote
from robotslib.sources.transport import RefusedError

ALLOW_PRIVATE = "ROBOTSLIB_ALLOW_PRIVATE"

_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
# `is_global` admits these: protocol assignments, and the address of Azure's host agent.
_NOT_PUBLIC_AFTER_ALL = (ip_network("192.0.0.0/24"), ip_network("168.63.129.16/32"))
_INTERNAL_ENDINGS = (".localhost", ".local", ".internal", ".lan", ".corp", ".home", ".home.arpa")


def private_is_allowed(asked: bool) -> bool:
    return asked or os.environ.get(ALLOW_PRIVATE) == "1"


def is_loopback(host: str) -> bool:
    """Whether a host's name or address leads to this machine alone."""
    return bool(re.fullmatch(r"(.*\.)?localhost|127(\.\d+){3}|::1", host.lower()))


def is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv4Address):
        excepted = any(address in network for network in _NOT_PUBLIC_AFTER_ALL)
        return address.is_global and not address.is_multicast and not excepted
    if address.ipv4_mapped or address in _NAT64:
        return is_public(IPv4Address(address.packed[-4:]))
    tunnelled = address.sixtofour or address.teredo
    return address in _GLOBAL_UNICAST and address.is_global and not tunnelled


async def addresses_of(host: str) -> list[str]:
    """Look a name up in a thread that nothing waits for: asyncio's own would hold up an exit."""
    addresses: Future[list[str]] = Future()
    addresses.set_running_or_notify_cancel()

    def look_up() -> None:
        try:
            found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
            addresses.set_result(list(dict.fromkeys(str(entry[4][0]) for entry in found)))
        except Exception as error:
            addresses.set_exception(error)

    threading.Thread(target=look_up, daemon=True).start()
    return await asyncio.wrap_future(addresses)


async def public_addresses(host: str) -> list[str]:
    """The host's addresses, provided that all of them are public."""
    addresses = await addresses_of(host)
    if not all(is_public(ip_address(address)) for address in addresses):
        raise _refusal(host)
    return addresses


async def check_for_proxy(host: str) -> None:
    """The weaker check for a request that a proxy makes, and resolves again, on our behalf."""
    try:
        await public_addresses(host)
    except socket.gaierror:
        # Behind some proxies no outside name resolves, which leaves only the name to go by.
        name = host.rstrip(".")
        if "." not in name or name.endswith(_INTERNAL_ENDINGS):
            raise _refusal(host) from None


def _refusal(host: str) -> RefusedError:
    return RefusedError(
        f"{quote(host)} is not a public address, so it was not fetched. To reach localhost or a "
        f"staging network, start with “--allow-private”, set “{ALLOW_PRIVATE}=1”, or pass "
        "“allow_private=True”."
    )
