"""Real processes on a LAN of network namespaces."""

import json
import queue
import subprocess
import sys
import threading
from itertools import islice, pairwise
from pathlib import Path

import pytest

from net import limits
from net.discovery.checker import query_delays
from tests.support.lan import Lan

PEER = [sys.executable, Path(__file__).with_name("peer.py")]
PATIENCE = 30


class Peer:
    def __init__(self, lan, host, *args):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        self.process = lan.start(host, [*PEER, *args], text=True, **pipes)
        self._lines = queue.Queue()
        threading.Thread(target=lambda: list(map(self._lines.put, self.process.stdout)), daemon=True).start()
        self.last = self.hear()

    def hear(self):
        self.last = json.loads(self._lines.get(timeout=PATIENCE))  # so a traceback fails the test
        return self.last

    def tell(self, order):
        print(json.dumps(order), file=self.process.stdin, flush=True)

    def until_listed(self, field, values):
        while [table[field] for table in self.last["tables"]] != values:
            self.hear()
        return self.last["tables"]

    def until_unjoinable(self, **labels):
        while self.last["unjoinable"] != labels:
            self.hear()


@pytest.fixture
def lan():
    with Lan(hosts=3) as lan:
        yield lan


def test_the_list_follows_two_tables_on_one_machine(lan):
    ann = Peer(lan, 1, "host", "a", "Ann's v1.2 [b]table")
    browser = Peer(lan, 2, "browse")
    (listed,) = browser.until_listed("table", ["a"])
    assert listed == {
        "table": "a",
        "title": "Ann's v1.2 [b]table",
        "named_after": "",
        "game": "cookoff",
        "seats": 1,
        "capacity": 6,
        "phase": "lobby",
        "private": False,
        "ssh_port": None,
        "web_port": None,
        "versions": [1],
        "address": "10.77.0.1:6742",
    }

    bo = Peer(lan, 1, "host", "b", "Bo's")
    browser.until_listed("address", ["10.77.0.1:6742", f"10.77.0.1:{bo.last['port']}"])

    ann.tell([{"seats": 2}])
    browser.until_listed("seats", [2, 1])
    ann.tell([{"seats": 1}])  # back to a record that the browser has seen
    browser.until_listed("seats", [1, 1])

    ann.process.stdin.close()
    browser.until_listed("table", ["b"])
    assert ann.process.wait(PATIENCE) == 0


def test_a_killed_host_leaves_the_list_though_another_table_takes_its_port(lan):
    browser = Peer(lan, 2, "browse")
    killed = Peer(lan, 1, "host", "a", "Ann's")
    browser.until_listed("table", ["a"])
    killed.process.kill()
    killed.process.wait()
    assert Peer(lan, 1, "host", "b", "Bo's").last["port"] == 6742
    browser.until_listed("table", ["b"])


def test_an_unplugged_host_leaves_the_list_and_comes_back(lan):
    Peer(lan, 1, "host", "a", "Ann's")
    browser = Peer(lan, 2, "browse")
    browser.until_listed("table", ["a"])
    lan.cut(1)
    browser.until_listed("table", [])
    assert browser.last["unjoinable"] == {}
    lan.mend(1)
    browser.until_listed("table", ["a"])


def test_a_blocked_table_is_unreachable_until_its_port_opens_or_its_host_dies(lan):
    hosts = {table: Peer(lan, machine, "host", table, table) for machine, table in [(1, "a"), (3, "b")]}
    for machine in (1, 3):
        lan.ip(machine, "rule add ipproto tcp sport 6742 blackhole")
    browser = Peer(lan, 2, "browse")
    browser.until_unjoinable(a="unreachable", b="unreachable")
    lan.ip(1, "rule del ipproto tcp sport 6742 blackhole")
    hosts["b"].process.kill()
    browser.until_unjoinable()
    browser.until_listed("table", ["a"])


def test_queries_back_off_and_a_new_table_needs_none_to_appear(lan):
    sniffer = Peer(lan, 3, "sniff")
    browser = Peer(lan, 2, "browse")
    times = [sniffer.hear()["at"] for _ in range(3)]
    first, second = (later - earlier for earlier, later in pairwise(times))
    assert second > 2 * first
    lan.ip(2, "rule add ipproto udp dport 5353 iif lo blackhole")  # it can hear, but no longer ask
    Peer(lan, 1, "host", "a", "Ann's")
    browser.until_listed("table", ["a"])


def test_the_wait_between_queries_doubles_up_to_an_hour():
    assert list(islice(query_delays(35), 9)) == [35, 70, 140, 280, 560, 1120, 2240, 3600, 3600]


def test_the_listed_address_is_one_that_answers(lan):
    lan.add_adapter(1, "side", "10.1.0.1/24")
    lan.ip(2, "route add 10.1.0.0/24 via 10.77.0.99")  # no such router, so packets vanish
    Peer(lan, 1, "host", "a", "Ann's")
    Peer(lan, 2, "browse").until_listed("address", ["10.77.0.1:6742"])


def test_a_network_that_comes_up_later_is_used(lan):
    for host in (1, 2):
        lan.ip(host, "addr flush dev eth0")
    table = Peer(lan, 1, "host", "a", "Ann's")
    browser = Peer(lan, 2, "browse")
    assert "not on a network" in table.last["problem"]
    assert "not on a network" in browser.last["problem"]
    for host in (1, 2):
        lan.ip(host, f"addr add {lan.address(host)}/24 dev eth0")
    browser.until_listed("table", ["a"])
    assert browser.last["problem"] is None


def test_a_bound_table_is_advertised_only_on_that_network(lan):
    lan.add_adapter(1, "side", "10.1.0.1/24")
    lan.ip(2, "route add 10.1.0.0/24 via 10.77.0.1")  # it could be reached, if it were heard of
    Peer(lan, 1, "host", "hidden", "A", "10.1.0.1")
    Peer(lan, 1, "browse", "10.1.0.1").until_listed("table", ["hidden"])
    browser = Peer(lan, 2, "browse")
    Peer(lan, 1, "host", "shown", "B")
    browser.until_listed("table", ["shown"])


def test_a_table_opens_where_zeroconf_cannot_start(lan):
    hog = "import socket; s = socket.socket(type=socket.SOCK_DGRAM); s.bind(('', 5353)); print(); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    lan.start(1, [sys.executable, "-uc", hog], **pipes).stdout.readline()
    assert Peer(lan, 1, "host", "a", "Ann's").last == {
        "port": 6742,
        "problem": "Discovery cannot start here (Address already in use). Join by typing the host's address.",
    }


def test_false_advertisements_are_not_listed_and_do_not_crowd_out_a_true_one(lan):
    def txt(**fields):
        return {"table": "real", "seats": "1", "capacity": "6", **fields}

    liar = Peer(lan, 1, "liar")
    Peer(lan, 2, "host", "own", "Own", "127.0.0.1")
    browser = Peer(lan, 2, "browse")
    here = ["10.77.0.1"]
    liar.tell([[f"dead{n}", txt(), ["10.77.0.99"], 6742] for n in range(limits.MAX_LISTED_TABLES + 5)])
    liar.hear()
    liar.tell(
        [
            ["empty", {}, here, 6742],
            ["nonsense", txt(seats="\xff-1"), here, 6742],
            ["impostor", txt(table="other"), here, 6742],
            ["loopback", txt(table="own"), ["127.0.0.1"], 6742],
        ]
    )
    liar.hear()
    liar.tell([["rude", txt(title="\x1b[2J\xffHi\r\nthere"), here, 6742]])
    while not browser.last["tables"]:
        browser.hear()
    assert [table["title"] for table in browser.last["tables"]] == ["[2JHi there"]
    assert browser.last["unjoinable"] == {}


def test_a_loopback_bind_does_not_even_import_zeroconf():
    program = """if True:
        import asyncio, sys
        from net.advert import Advert
        from net.discovery import Advertiser, survey

        async def main():
            advertiser = Advertiser("127.0.0.1", Advert("a", "A", "cookoff", 1, 6, "lobby", False), 6742)
            await advertiser.start()
            await advertiser.close()
            print((await survey("localhost", 3600)).tables, "zeroconf" in sys.modules)

        asyncio.run(main())
    """
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[] False\n"
