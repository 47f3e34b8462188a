"""A table is handed from one laptop to another and back, on a LAN of network namespaces.

The cable is cut at three of the steps, or with KITCHEN_EVENINGS set at all seven.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from contextlib import ExitStack
from functools import partial

import pytest

from tests.ssh.openssh import OpenSSH
from tests.support.lan import Lan
from tests.support.processes import KITCHEN, Join
from tests.support.terminal import Terminal
from tests.table.test_handover_faults import STEPS
from tests.web.phone import SMALL, Phone, chromium

UNPLUGGING = """
import subprocess
from kitchen_tui.cli import main
from kitchen_tui.table.server import handover
from kitchen_tui.table.storage.database import Store
real = {method}
def unplug(*arguments):
    subprocess.run({command!r}, check=True)
    return real(*arguments)
{method} = unplug
main()
"""


def wait_for(terminal, wanted, *others):
    """An app whose screen nobody reads would stop, so the `others` are read meanwhile."""

    def is_there(text):
        for other in others:
            other.read(0)
        return re.search(wanted, " ".join(text.split()))

    return terminal.wait_for(is_there)


def test_a_terminal_a_phone_and_ssh_guests_follow_there_and_back(tmp_path):
    with Lan(hosts=3) as lan, ExitStack() as stack:
        keep, openssh = stack.enter_context, OpenSSH(tmp_path / "ssh")
        launcher = tmp_path / "chromium"
        launcher.write_text(f'#!/bin/sh\nexec {shlex.join(lan.command(3, ["chromium"]))} "$@"\n')
        launcher.chmod(0o700)

        def app(host, *arguments):
            home = {"KITCHEN_HOME": tmp_path / f"machine{host}"}
            return keep(Terminal(lan.command(host, [*KITCHEN, *arguments]), home))

        def history(host):
            env = os.environ | {"KITCHEN_HOME": str(tmp_path / f"machine{host}")}
            (game,) = json.loads(lan.run(host, [*KITCHEN, "history", "--json"], env=env).stdout)
            return game

        def ssh(login, key=None):
            options = [it for it in openssh.options(6722, key) if "HostKeyAlias" not in it]
            return keep(Terminal(lan.command(3, ["ssh", *options, login]), size=(100, 40)))

        ann = app(1, "host", "--name", "Ann", "--game", "rummy", "--ssh", "--web")
        ann.wait_for("10.77.0.1:6742")
        bob = app(2, "join", "10.77.0.1", "--name", "Bob")
        wait_for(ann, "Bob", bob)
        cy = keep(Join("10.77.0.1", "Cy", wrap=partial(lan.command, 3), home=tmp_path / "machine3"))
        phone = Phone(keep(chromium(launcher, "10.77.0.*"))(SMALL), "http://10.77.0.1:6780/?name=Di")
        phone.button("Menu").wait_for()
        eve = ssh("Eve+plain@10.77.0.1", "eve")
        wait_for(eve, "Ann will start", ann, bob)
        flo = ssh("Flo+plain@10.77.0.1")
        code = wait_for(flo, r"rejoin code is (\S+)", ann, bob)[1]
        wait_for(ann, "Flo", bob)
        ann.choose("\r")
        hands = {
            guest: wait_for(it, r"Your [^.]* needs [^.]*", ann, bob)[0]
            for guest, it in [("Eve", eve), ("Flo", flo)]
        }
        view = cy.expect("view", phase="playing")

        for old, new, name, number in [(ann, bob, "Bob", 2), (bob, ann, "Ann", 1)]:
            address = lan.address(number)
            old.choose("t")
            old.wait_for("The table")
            old.send("\x1b[F")
            for _ in range(40):
                if "The table goes on from" in old.text:  # the hint of the row under the cursor
                    break
                old.choose("\x1b[A")
                old.read(0.3)
            old.choose("\r")
            old.wait_for(f"Hand the table to {name}")
            old.choose("1")
            wait_for(new, "asks you to host the table", old)
            new.choose("y")

            for terminal in (old, new):
                wait_for(terminal, f"{name} hosts the table now", old, new)
            cy.expect("notice", code="moved", message=f"{name} hosts the table now.")
            phone.page.wait_for_url(f"http://{address}:6780/")
            phone.button("Menu").wait_for()
            told = r"fingerprint is (SHA256:\S+)\. To sit down again, run: ssh -p 6722 (\S+)"
            for guest in (eve, flo):
                assert guest.wait_for_exit() == 0
            said = [re.search(told, guest.output.decode()) for guest in (eve, flo)]
            key = tmp_path / f"machine{number}/keys/ssh_host_key"
            assert said[0][1] in subprocess.check_output(["ssh-keygen", "-lf", key], text=True)
            eve, flo = ssh(said[0][2], "eve"), ssh(said[1][2])
            wait_for(flo, "Rejoin code:", old, new)
            flo.send(f"{code}\r")
            for guest, terminal in [("Eve", eve), ("Flo", flo)]:
                wait_for(terminal, re.escape(hands[guest]), old, new)
            table = cy.expect("table", lambda table: not any(person["away"] for person in table["people"]))
            assert [it["name"] for it in table["people"]] == ["Ann", "Bob", "Cy", "Di", "Eve", "Flo"]
            assert cy.view == view
            (listed,) = json.loads(lan.run(3, [*KITCHEN, "list", "--json"]).stdout)
            assert (listed["title"], listed["address"]) == ("Ann's table", f"{address}:6742")
            assert (history(3 - number)["handed_to"], history(number)["handed_to"]) == (name, None)
        assert not phone.errors
        assert b"Traceback" not in ann.output + bob.output


@pytest.mark.parametrize(
    "step", list(STEPS) if "KITCHEN_EVENINGS" in os.environ else ["keep", "let go", "follow"]
)
def test_the_cable_is_cut_at_the_machine_that_takes_a_step(tmp_path, step):
    with Lan(hosts=3) as lan, ExitStack() as stack:
        victim = 2 if step in ("accept", "keep", "open") else 1
        cut = ["ip", "-n", lan.namespace("switch"), "link", "set", f"port{victim}", "nomaster"]
        unplugging = [sys.executable, "-c", UNPLUGGING.format(method=STEPS[step], command=cut)]

        def line_mode(host, *arguments):
            command = lan.command(host, [*(unplugging if host == victim else KITCHEN), *arguments, "--plain"])
            home = {"KITCHEN_HOME": tmp_path / f"machine{host}"}
            return stack.enter_context(Terminal(command, home, size=(200, 80)))

        ann = line_mode(1, "host", "--name", "Ann", "--game", "rummy")
        ann.wait_for("kitchen join")
        bob = line_mode(2, "join", "10.77.0.1", "--name", "Bob")
        cy = stack.enter_context(
            Join("10.77.0.1", "Cy", wrap=partial(lan.command, 3), home=tmp_path / "machine3")
        )
        for name in ("Bob", "Cy"):
            ann.wait_for(f"{name} sat down")
        ann.send("start\r")
        view = cy.expect("view", phase="playing")
        ann.send("host bob\r")
        bob.wait_for("Type yes or no")
        bob.send("yes\r")
        has_gone = step in ("let go", "open", "follow")
        wait_for(ann, "moving to Bob's computer" if has_gone else "The table stays here", bob)
        if step == "follow":  # nobody could tell Cy, whose Kitchen finds the table and checks the deed
            cy.expect("notice", code="moved")
        lan.mend(victim)

        def is_whole(table):
            (host,) = [it["name"] for it in table["people"] if it["id"] == table["host"]]
            is_settled = table["offered_to"] is None and not any(it["away"] for it in table["people"])
            return is_settled and host == ("Bob" if has_gone else "Ann")

        cy.expect("table", lambda table: table["offered_to"] or has_gone)
        if not (has_gone and is_whole(cy.seen[-1])):
            cy.expect("table", is_whole)
        cy.send({"type": "chat", "text": "All here?"})
        for terminal in (ann, bob):
            wait_for(terminal, "Cy says: All here", ann, bob)
        cy.expect("chat")
        assert cy.view == view
