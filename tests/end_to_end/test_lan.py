"""Whole tables across network namespaces, with default binding and real multicast."""

import json
import subprocess
import sys
from functools import partial

import pytest

from tests.support.lan import Lan
from tests.support.processes import KITCHEN, QUICK_COOKOFF, QUICK_RUMMY, Join, Serve, play


@pytest.fixture
def machines(tmp_path):
    with Lan(hosts=3) as lan:
        yield lan, lambda host: {"wrap": partial(lan.command, host), "home": tmp_path / f"machine{host}"}


def has_played(view):
    return view["phase"] == "playing" and view["game"]["discard_pile"] > 0


def test_two_tables_on_one_machine_are_listed_and_a_game_is_played_at_one(machines):
    lan, on = machines
    with (
        Serve(*QUICK_COOKOFF, "--title", "[b]Sunday.", "--start-at", 2, port=None, **on(1)) as first,
        Serve(*QUICK_RUMMY, "--title", "Bakers", port=None, **on(1)) as second,
    ):
        listed = json.loads(lan.run(2, [*KITCHEN, "list", "--json"]).stdout)
        assert {(table["title"], table["game"], table["address"]) for table in listed} == {
            ("[b]Sunday.", "cookoff", "10.77.0.1:6742"),
            ("Bakers", "rummy", f"10.77.0.1:{second.port}"),
        }
        address = f"10.77.0.1:{first.port}"
        with Join(address, "Ann", **on(2)) as ann, Join(address, "Bob", **on(3)) as bob:
            play([ann, bob])
            assert ann.view["game"]["outcome"] == bob.view["game"]["outcome"]


def test_a_cable_is_cut_and_mended_and_then_the_table_moves_to_another_machine(machines):
    lan, on = machines
    with Serve(*QUICK_RUMMY, "--set", "recipes=4", "--start-at", 2, **on(1)) as host:
        with Join(None, "Ann", **on(3)) as ann, Join(None, "Bob", **on(2)) as bob:
            play([ann, bob], until=has_played)
            seat = bob.view["seat"]
            lan.cut(2)
            ann.expect("table", lambda table: table["people"][seat]["away"])
            bob.expect("notice", code="reconnecting")
            lan.mend(2)
            before = bob.view
            assert bob.expect("view") == before

            host.kill()
            with Serve("--resume", "--port", 7001, port=None, **on(3) | {"home": on(1)["home"]}):
                for player in (ann, bob):
                    player.expect("notice", code="reconnected")
                    player.expect("view")
                assert bob.view == before
                play([ann, bob])


def test_the_invitation_and_the_list_follow_the_hosts_address(machines):
    lan, on = machines
    with Serve(port=None, **on(1)), Join("127.0.0.1", "Ann", **on(1)) as ann:

        def invited_to(address, *, advertised):
            wanted = {"addresses": [address], "advertised": advertised}
            ann.expect("table", lambda table: wanted.items() <= table["invite"].items())

        invited_to("10.77.0.1", advertised=True)
        lan.ip(1, "link set eth0 down")
        invited_to("127.0.0.1", advertised=False)
        lan.ip(1, "addr flush dev eth0", "addr add 10.77.0.50/24 dev eth0", "link set eth0 up")
        invited_to("10.77.0.50", advertised=True)
        (listed,) = json.loads(lan.run(2, [*KITCHEN, "list", "--json"]).stdout)
        assert listed["address"] == "10.77.0.50:6742"


def test_serve_prints_the_link_on_the_wifi_and_then_the_one_on_a_vpn(machines):
    lan, _ = machines
    lan.add_tunnel(1, "acme0", "10.8.0.2/24")
    lan.ip(1, "route add default dev acme0")
    host = lan.start(1, [*KITCHEN, "serve", "--web"], stdout=subprocess.PIPE, text=True)
    said = ""
    while "--bind ADDRESS" not in said:
        said += (line := host.stdout.readline())
        assert line, said
    assert [word for word in said.split() if "//" in word] == [
        "http://10.77.0.1:6780/",
        "http://10.8.0.2:6780/",
    ]


def test_the_address_that_the_host_prefers_stays_first(machines):
    program = """if True:
        import asyncio, subprocess
        from kitchen_tui.cli.services import GUEST_SCREENS
        from kitchen_tui.table.client.services import TableOptions
        from kitchen_tui.table.server.listeners import Listeners

        async def main():
            listeners = Listeners(TableOptions(web=True), None, GUEST_SCREENS)
            await listeners.open()
            table = listeners.table
            print(table.invitation().web_url)
            await listeners.prefer_address("10.8.0.2")
            print(table.invitation().web_url)
            subprocess.run("ip addr add 10.78.0.1/24 dev eth0".split(), check=True)
            while "10.78.0.1" not in table.invite.addresses:
                await asyncio.sleep(0.05)
            print(table.invitation().web_url)
            await listeners.close()

        asyncio.run(main())
    """
    lan, _ = machines
    lan.add_tunnel(1, "acme0", "10.8.0.2/24")
    links = lan.run(1, [sys.executable, "-c", program]).stdout.split()
    assert links == ["http://10.77.0.1:6780/", "http://10.8.0.2:6780/", "http://10.8.0.2:6780/"]


def test_where_multicast_is_blocked_the_address_still_works(machines):
    lan, on = machines
    lan.block_multicast()
    with Serve(port=None, **on(1)), Join("10.77.0.1", "Ann", **on(2)) as ann:
        invite = ann.expect("table")["invite"]
        assert (invite["addresses"], invite["port"]) == (["10.77.0.1"], 6742)
        assert "kitchen join ADDRESS" in lan.run(2, [*KITCHEN, "list"]).stderr
