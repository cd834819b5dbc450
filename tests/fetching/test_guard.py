"""The address rule, as a pure function. No test here opens a connection."""

from ipaddress import ip_address

import pytest

from semdom.fetching.guard import is_public

REFUSED = """
    127.0.0.1 127.255.0.9 0.0.0.0 0.1.2.3 10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1 169.254.169.254 100.64.0.1
    100.100.100.200 192.0.0.192 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 168.63.129.16 203.0.113.1
    ::1 :: fe80::1 fe80::1%eth0 fc00::1 fd00:ec2::254 fec0::1 ff02::1 ff0e::1 2001:db8::1 2001::1
    ::ffff:127.0.0.1 ::ffff:10.0.0.1 ::127.0.0.1 64:ff9b::a9fe:a9fe 64:ff9b:1::1 2002:7f00:1:: 2002:c0a8:101::
"""
ALLOWED = "93.184.215.14 172.32.0.1 100.128.0.1 2606:2800:21f::1 ::ffff:93.184.215.14 64:ff9b::5db8:d70e"


@pytest.mark.parametrize("address", REFUSED.split())
def test_what_is_not_on_the_internet_is_refused(address):
    assert not is_public(ip_address(address))


@pytest.mark.parametrize("address", ALLOWED.split())
def test_public_addresses_are_allowed(address):
    assert is_public(ip_address(address))
