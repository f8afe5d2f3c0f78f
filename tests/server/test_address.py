from companion.server.address import likeliest, network_url


def test_the_wifi_beats_containers_and_vpns():
    adapters = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("tun0", "10.8.0.2"),
        ("wlan0", "10.0.0.23"),
    ]
    assert likeliest(adapters) == "10.0.0.23"


def test_a_machine_without_a_network_has_no_address():
    assert likeliest([("lo", "127.0.0.1"), ("eth0", "169.254.3.4")]) is None


def test_a_server_bound_to_one_address_is_reached_only_there():
    assert network_url("127.0.0.1", 8042) is None
    assert network_url("2001:db8::1", 8042) == "http://[2001:db8::1]:8042"
