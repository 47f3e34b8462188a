"""Phones sleep, reload and lose their Wi-Fi. The seat comes back, and every ending gets a sentence."""

import re
import socket
import threading
from contextlib import suppress

import psutil
import pytest

from tests.support.processes import QUICK_RUMMY, play
from tests.web.phone import LARGE, Phone

DEVICE = f"{LARGE} landscape"


class WiFi:
    """Stands between a phone and the host. While it is down, bytes vanish and nobody is told."""

    def __init__(self, port):
        self.down = False
        self._port = port
        self._sockets = []
        # Another loopback address would not exist on a Mac, so the Host header is corrected instead.
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for sock in self._listener, *self._sockets:
            with suppress(OSError):
                sock.shutdown(socket.SHUT_RDWR)
            sock.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                ends = self._listener.accept()[0], socket.create_connection(("127.0.0.1", self._port))
                self._sockets += ends
                for pair in ends, ends[::-1]:
                    threading.Thread(target=self._carry, args=pair, daemon=True).start()

    def _carry(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                if self.down:
                    return
                ours, hosts = (b"127.0.0.1:%d\r\n" % port for port in (self.port, self._port))
                sink.sendall(data.replace(ours, hosts))
            if not self.down:
                sink.shutdown(socket.SHUT_WR)


@pytest.fixture
def game(evening):
    """Ann at a terminal and Bob on a phone, in the middle of Bob's turn. Gives a function that seats Bob."""
    evening.serve(*QUICK_RUMMY, "--start-at", 2, "--private")
    ann = evening.ann = evening.join("ann", "--code", evening.host.code)

    def deal():
        bob = evening.phone("Bob", DEVICE)
        play([ann], until=lambda view: view["phase"] == "playing" and not view["legal"])
        bob.wait_for("YOUR TURN")
        return bob

    return deal


def is_back(evening, bob):
    """Only Bob's own seat is asked for a move, and nobody new has come."""
    table = evening.ann.expect("table", lambda table: not any(person["away"] for person in table["people"]))
    assert [person["name"] for person in table["people"]] == ["ann", "Bob"]
    return bob.wait_for("YOUR TURN")


def test_a_reload_the_back_button_and_a_closed_tab(evening, game):
    bob = game()
    bob.page.reload()
    evening.ann.expect("notice", code="away")
    assert is_back(evening, bob)

    bob.page.goto("about:blank")
    evening.ann.expect("notice", code="away")
    bob.page.go_back()
    assert is_back(evening, bob)

    bob.page.close()
    evening.ann.expect("notice", code="away")
    evening.url = evening.url.rpartition("/")[0]  # a seat needs no secret
    assert is_back(evening, evening.phone(profile=bob.profile))


def test_lost_wifi_that_neither_end_is_told_of(evening, game):
    wifi = evening.keep(WiFi(evening.host.seen[0]["web_port"]))
    evening.url = re.sub(r":\d+/", f":{wifi.port}/", evening.url)
    bob = game()
    for words in "Menu", "Say something":
        bob.tap(words)
    bob.page.wait_for_selector("#typing")
    bob.rotate()  # the terminal keeps its size while the field is open
    wifi.down = True
    bob.wait_for("Reconnecting")
    wifi.down = False
    bob.wait_for(lambda text: "YOUR TURN" in text and bob.size[0] < 80)
    evening.ann.expect("notice", code="away")
    assert is_back(evening, bob)


def test_a_host_killed_in_mid_turn_and_resumed_then_closed_and_replaced(evening, game):
    bob, link = game(), evening.url
    bob.profile.set_offline(True)
    evening.host.kill()
    bob.wait_for("Reconnecting")
    evening.serve("--resume", web=[])
    assert evening.url == link
    bob.profile.set_offline(False)
    evening.ann.expect("notice", code="reconnected")
    assert is_back(evening, bob)

    evening.host.process.terminate()
    bob.wait_for("The host has closed the table.")
    evening.host.process.wait()
    evening.serve(web=["--web-port", evening.host.seen[0]["web_port"]])
    bob.wait_for("The host has opened a new table.")
    assert evening.children() == []
    bob.page.get_by_text("Join again").tap()
    bob.wait_for("Add a bot")


def test_a_newer_tab_takes_over_and_the_older_says_so(evening, game):
    old = game()
    new = Phone(old.profile, evening.url)
    old.wait_for("open in a newer tab")
    new.wait_for("YOUR TURN")
    old.page.get_by_text("Play here").tap()
    new.wait_for("open in a newer tab")
    old.wait_for("YOUR TURN")
    assert len(evening.children()) == 1


def test_removal_ends_the_token_and_the_link(evening, game):
    bob, link = game(), evening.url
    table = [message for message in evening.ann.seen if message["type"] == "table"][-1]
    evening.ann.send({"type": "remove", "person": table["people"][1]["id"]})
    bob.wait_for("removed")
    evening.ann.expect("table", lambda table: table["invite"]["web_url"] != link)
    bob.page.reload()
    bob.wait_for("Your place at this table has gone")
    bob.page.get_by_text("Join again").tap()
    bob.wait_for("this link does not open it")
    assert evening.children() == []


def test_a_locked_table_refuses_in_a_sentence(evening):
    evening.serve()
    ann = evening.join("ann")
    ann.send({"type": "lock", "locked": True})
    ann.expect("table", locked=True)
    bob = evening.phone("Bob", DEVICE)
    bob.wait_for("This table is locked.")
    assert b"\x1b" not in bob.received  # no screen was ever started


def test_a_reload_before_the_first_screen_is_not_taken_for_a_removal(evening):
    evening.serve()
    bob = evening.phone("Bob")
    (starting,) = bob.wait_for(lambda text: evening.children())
    psutil.Process(starting).suspend()  # at any point of its start, so it may never say a word
    bob.page.reload()
    bob.wait_for("Start the game")
    assert starting not in evening.children()


def test_settings_stay_with_the_browser_and_its_bell_is_a_buzz(evening, game):
    bob = game()
    ground = "getComputedStyle(document.getElementById('terminal')).backgroundColor"
    dark = bob.page.evaluate(ground)
    for words in "Menu", "Settings", "Dark or light", "Bell":
        bob.tap(words)
    bob.wait_for(lambda text: re.search(r"Bell\W+on", text))
    light = bob.page.evaluate(ground)
    bob.profile.add_init_script("navigator.vibrate = () => (window.buzzed = true)")
    bob.page.reload()
    bob.wait_for("YOUR TURN")
    assert bob.page.evaluate(ground) == light != dark
    assert bob.page.evaluate("window.buzzed")

    cy = evening.phone("Cy", DEVICE)
    cy.wait_for("DISCARD")
    assert cy.page.evaluate(ground) == dark
