import pytest

from companion.server.address import network_url, rank_addresses


def test_the_wifi_beats_containers_and_vpns():
    adapters = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("tun0", "10.8.0.2"),
        ("wlan0", "10.0.0.23"),
    ]
    assert rank_addresses(adapters) == ["10.0.0.23"]


@pytest.mark.parametrize("vpn", ["WireGuard Tunnel", "NordLynx", "nordlynx", "ipsec0", "ppp0"])
def test_a_phones_hotspot_beats_a_vpn(vpn):
    assert rank_addresses([(vpn, "10.5.0.2"), ("en0", "172.20.10.2")]) == ["172.20.10.2"]


def test_a_vpn_of_an_unknown_name_comes_after_the_hotspot():
    assert rank_addresses([("office", "10.5.0.2"), ("en0", "172.20.10.2")]) == [
        "172.20.10.2",
        "10.5.0.2",
    ]


def test_a_machine_without_a_network_has_no_address():
    assert rank_addresses([("lo", "127.0.0.1"), ("eth0", "169.254.3.4")]) == []


def test_a_server_bound_to_one_address_is_reached_only_there():
    assert network_url("127.0.0.1", 8042) is None
    assert network_url("2001:db8::1", 8042) == "http://[2001:db8::1]:8042"
