"""From the link to a seat."""

import re
import subprocess

import pytest

from tests.support.processes import KITCHEN
from tests.support.scanner import photograph, scan
from tests.web import wifi

NAME_FIELD = "What shall we call you?"


def names(table):
    return [person["name"] for person in table["people"]]


def test_the_name_is_asked_once_and_nothing_comes_from_elsewhere(evening):
    evening.serve()
    profile, asked_for = evening.profile(), []
    profile.on("request", lambda request: asked_for.append(request.url))
    bob = evening.phone(profile=profile)
    bob.find("textbox", NAME_FIELD).fill("Bob")
    bob.press("Sit down")
    bob.wait_for('button "Bob you')
    bob.page.reload()
    bob.wait_for('button "Bob you')
    assert asked_for
    assert all(url.startswith(evening.url) for url in asked_for)


def test_a_name_in_the_link_changes_the_one_that_is_remembered_and_is_not_passed_on(evening):
    evening.serve()
    bob = evening.seat("Bob")
    assert bob.page.url == evening.url
    bob.page.goto(f"{evening.url}?name=Robert")
    bob.until(lambda: bob.page.evaluate("localStorage.name") == "Robert")


def test_a_name_that_the_table_numbered_is_not_kept(evening):
    evening.serve()
    evening.seat("Bob")
    second = evening.seat("Bob")
    second.wait_for('button "Bob 2 you')
    second.page.reload()
    second.wait_for('button "Bob 2 you')
    assert second.page.evaluate("localStorage.name") == "Bob"


def test_each_browser_makes_a_token_of_256_bits(evening):
    evening.serve()
    tokens = [evening.seat(name).sent[0]["token"] for name in ("Ann", "Bob")]
    assert all(re.fullmatch("[0-9a-f]{64}", token) for token in tokens)
    assert all(tokens[0][at : at + 16] != tokens[1][at : at + 16] for at in range(0, 64, 16))


def test_a_slow_handshake_is_waited_for(evening):
    evening.serve()
    network = wifi.put_between(evening)
    network.handshake_time = 4
    evening.seat("Bob")
    assert network.handshakes == 1


def test_a_prerendered_page_takes_no_seat_and_stores_nothing_until_it_is_shown(evening):
    """Chromium does not prerender while it is being driven, so the page is only told that it has."""
    evening.serve()
    bob = evening.seat("Bob")
    stored = bob.page.evaluate("({...localStorage})")
    bob.profile.add_init_script("Object.defineProperty(document, 'prerendering', {value: true})")
    unseen = evening.phone(profile=bob.profile)
    bob.press("Rules")
    bob.wait_for('dialog "Rules"')
    assert unseen.sent == []
    assert bob.page.evaluate("({...localStorage})") == stored

    unseen.page.evaluate("document.dispatchEvent(new Event('prerenderingchange'))")
    unseen.wait_for('dialog "Rules"')


def test_a_private_table_says_what_it_needs_before_it_asks_a_name(evening):
    evening.serve("--private")
    link, evening.url = evening.url, evening.url.rpartition("/")[0]
    bob = evening.phone()
    bob.wait_for("This table is private. Scan the code")
    bob.page.goto(f"{evening.url}/abcdef")
    bob.wait_for("this link does not open it")
    assert NAME_FIELD not in str(bob.received)
    bob.page.goto(link)
    bob.wait_for(NAME_FIELD)


@pytest.mark.parametrize("options", [[], ["--private"]], ids=["open", "private"])
def test_a_link_with_a_full_stop_after_it_works(evening, options):
    evening.serve(*options)
    bob = evening.phone()
    for stop in ")", "。", "%", ".":
        bob.page.goto(evening.url + stop)
        bob.wait_for(NAME_FIELD)
    bob.enter(NAME_FIELD, "Bob")
    bob.wait_for('button "Bob you')


def test_a_locked_table_refuses_in_a_sentence_until_it_is_unlocked(evening):
    evening.serve()
    ann = evening.join("Ann")
    ann.send({"type": "lock", "locked": True})
    ann.expect("table", locked=True)
    bob = evening.phone("Bob")
    bob.wait_for("This table is locked.")
    assert "Ann" not in str(bob.received)
    ann.send({"type": "lock", "locked": False})
    ann.expect("table", locked=False)
    bob.press("Try again")
    assert names(ann.expect("table", lambda table: len(table["people"]) == 2)) == ["Ann", "Bob"]


def test_a_phone_passes_the_link_on_to_the_next(evening):
    evening.serve("--private")
    bob = evening.seat("Bob")
    bob.choose(re.compile("QR code"))
    bob.wait_for(lambda text: "Scan to join" in text and scan(bob.page.screenshot()) == evening.url)
    assert evening.host.code not in str(bob.received)


def test_serve_prints_the_link_and_its_code(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    with subprocess.Popen([*KITCHEN, "serve", "--port=0", "--web-port=0"], stdout=subprocess.PIPE) as host:
        lines = [host.stdout.readline().decode() for _ in range(18)]
        host.kill()
    link = re.search(r"http\S+", lines[2])[0]
    assert scan(photograph([[(char, 255, 0) for char in line] for line in lines[3:]])) == link
