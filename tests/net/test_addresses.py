import asyncio
import socket
import sys
from ipaddress import IPv4Interface

import pytest

from net.addresses import Interface, format_address, is_loopback, likeliest_first, local_addresses
from net.client import parse_address
from net.errors import NetError
from net.ports import abort, listening_socket
from tests.support.lan import Lan


@pytest.mark.parametrize(
    ("text", "address"),
    [
        (" 10.0.0.2 ", ("10.0.0.2", 6742)),
        ("anns-laptop.local:7000", ("anns-laptop.local", 7000)),
        ("fe80::1%eth0", ("fe80::1%eth0", 6742)),
        ("[::1]", ("::1", 6742)),
        ("[::1]:65535", ("::1", 65535)),
    ],
)
def test_an_address_can_be_read_and_written_again(text, address):
    assert parse_address(text) == address == parse_address(format_address(*address))


@pytest.mark.parametrize(
    "text", ["", ":80", "a:", "a:0", "a:65536", "a:x", "a:²", "a b", "[a]:1", "[::1", "http://a", "\x1b[2J"]
)
def test_a_bad_address_gets_a_printable_sentence(text):
    with pytest.raises(NetError, match=r"is not (an address|a port)\. ") as caught:
        parse_address(text)
    assert str(caught.value).isprintable()


def test_loopback_is_recognised():
    assert all(map(is_loopback, ["127.0.0.1", "127.8.0.1", "::1", "localhost"]))
    assert not any(map(is_loopback, [None, "0.0.0.0", "10.0.0.1", "nonsense"]))
    assert local_addresses("localhost") == ["127.0.0.1"]


def test_a_taken_default_port_gives_way_but_a_named_one_is_an_error():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with listening_socket("127.0.0.1", None, port) as other:
            assert other.getsockname()[1] != port
        with pytest.raises(NetError, match=f"Port {port} is in use"):
            listening_socket("127.0.0.1", port, 0)


def test_a_port_is_free_as_soon_as_its_host_has_died():
    with listening_socket("127.0.0.1", 0, 0) as first, socket.create_connection(first.getsockname()):
        port = first.getsockname()[1]
        first.accept()[0].close()  # the side that closes first lingers in the kernel
        first.close()
        with listening_socket("127.0.0.1", port, 0) as second:
            assert second.getsockname()[1] == port


@pytest.mark.parametrize(
    ("bind", "port", "code"), [("nonsense", 0, "bad_bind"), ("127.0.0.1", 70000, "bad_port")]
)
def test_a_bad_place_to_listen_is_explained(bind, port, code):
    with pytest.raises(NetError) as caught:
        listening_socket(bind, port, 0)
    assert caught.value.code == code


async def test_a_connection_that_waited_for_its_reader_can_still_be_aborted():
    ours, theirs = socket.socketpair()
    _, writer = await asyncio.open_connection(sock=ours)
    reader, other = await asyncio.open_connection(sock=theirs)
    sent = 0
    while not writer.transport.get_write_buffer_size():
        writer.write(bytes(65536))
        sent += 65536
    writer.close()
    assert len(await reader.read()) == sent
    abort(writer.transport)
    other.close()


def test_a_machine_with_several_networks():
    program = """if True:
        import asyncio, os, pathlib
        from net.addresses import local_addresses
        from net.client import dial
        from net.server import Server
        from net.tls import Identity

        async def main():
            async def on_link(link):
                link.send({"you": link.address})

            server = Server(Identity.load(pathlib.Path(os.environ["KITCHEN_HOME"])), "a", on_link)
            print(*local_addresses(None))
            port = await server.listen(None, None)
            for host in ["10.77.0.1", "::1"]:
                print(port, (await (await dial([host], port)).link.receive())["you"])
            await server.listen("10.77.0.9", None)

        asyncio.run(main())
    """
    with Lan(hosts=1) as lan:
        lan.add_adapter(1, "docker0", "172.17.0.1/16")
        lan.add_adapter(1, "tun0", "10.8.0.2/24")
        result = lan.run(1, [sys.executable, "-c", program])
    assert result.stdout.splitlines() == ["10.77.0.1 10.8.0.2", "6742 10.77.0.1", "6742 ::1"]
    assert "10.77.0.9 is not an address of this machine" in result.stderr


def test_only_live_addresses_are_offered_and_the_likeliest_is_first():
    def offered():
        program = "from net.addresses import local_addresses; print(*local_addresses(None))"
        return lan.run(1, [sys.executable, "-c", program]).stdout.split()

    with Lan(hosts=1) as lan:
        lan.add_adapter(1, "cable", "10.1.0.1/24", plugged_in=False)
        lan.add_adapter(1, "idle", "169.254.3.4/16")
        lan.add_adapter(1, "wifi", "10.2.0.1/24")
        lan.add_adapter(1, "tun0", "10.8.0.2/24")
        lan.ip(1, "route add default via 10.2.0.254")
        assert offered() == ["10.2.0.1", "10.77.0.1", "10.8.0.2"]
        lan.ip(1, "route replace default via 10.8.0.1")  # a VPN that takes all traffic
        assert offered()[-1] == "10.8.0.2"
        lan.ip(1, "link del wifi", "link del tun0", "link set eth0 down")
        assert offered() == ["169.254.3.4"]  # as with a cable between two laptops


@pytest.mark.parametrize(
    ("kind", "address"),
    [("tun", "10.8.0.2/24"), ("tap", "10.8.0.2/24"), ("cable", "10.8.0.2/32"), ("cable", "100.96.0.2/16")],
)
def test_a_vpn_is_known_by_what_it_is_whatever_its_name(kind, address):
    program = "from net.addresses import interfaces; print([(i.name, i.is_vpn) for i in interfaces()])"
    with Lan(hosts=1) as lan:
        if kind == "cable":
            lan.add_adapter(1, "acme0", address)
        else:
            lan.add_tunnel(1, "acme0", address, kind)
        lan.ip(1, "route add default dev acme0", "addr add 10.78.0.1/24 dev eth0 label eth0:1")
        found = lan.run(1, [sys.executable, "-c", program]).stdout
    assert found == "[('eth0', False), ('eth0:1', False), ('acme0', True)]\n"


def test_windows_adapters_are_ranked():
    """Windows gives no flags, and a VPN there may have a hardware address."""
    ranked = [
        Interface("Intel(R) Wi-Fi 6 AX201", IPv4Interface("192.168.1.20/24")),
        Interface("Acme Secure Access", IPv4Interface("10.8.0.2/24"), has_default_route=True),
        Interface("Microsoft Wi-Fi Direct Virtual Adapter #2", IPv4Interface("192.168.137.1/24")),
        Interface("PANGP Virtual Ethernet Adapter", IPv4Interface("10.9.0.2/24")),
    ]
    assert likeliest_first(reversed(ranked)) == ranked
    assert [interface.is_virtual for interface in ranked] == [False, False, False, True]
