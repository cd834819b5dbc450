"""Which addresses a client may connect to, when the URLs come from strangers."""

from __future__ import annotations

import asyncio
import socket
from collections.abc import Callable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from semdom.fetching.errors import RefusedAddressError

AddressRule = Callable[[IPv4Address | IPv6Address], bool]

# Older Pythons take the first two for global. The last is Azure's address for a machine's own host.
_NOT_PUBLIC = [ip_network(network) for network in ("192.0.0.0/24", "192.88.99.0/24", "168.63.129.16/32")]
_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")


def is_public(address: IPv4Address | IPv6Address) -> bool:
    """Whether an address is on the internet, and not loopback, private, link-local, shared or reserved."""
    if isinstance(address, IPv4Address):
        return address.is_global and not address.is_multicast and not any(address in net for net in _NOT_PUBLIC)
    # These forms lead to the IPv4 address that they hold.
    inner = IPv4Address(address.packed[-4:]) if address in _NAT64 else address.ipv4_mapped or address.sixtofour
    return is_public(inner) if inner else address.is_global and address in _GLOBAL_UNICAST


async def allowed_addresses(host: str, port: int, allows: AddressRule) -> list[str]:
    """Look a host up once. Connect to what this returns, since a second look-up could give another answer."""
    found = await asyncio.get_running_loop().getaddrinfo(host, port, type=socket.SOCK_STREAM)
    addresses = list(dict.fromkeys(str(entry[4][0]) for entry in found))
    if not all(allows(ip_address(address)) for address in addresses):
        raise RefusedAddressError(f"{host} is not a public address")
    # A broken route to IPv6 is common, and shows only when a connection times out.
    return sorted(addresses, key=lambda address: ":" in address)
