"""Both commands listen for seconds, so each test starts all of its runs at once."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from kitchen_tui.cli.list import command as list_command
from tests.net import peer
from tests.support.lan import Lan

PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}


@pytest.fixture
def lan():
    with Lan(hosts=4) as lan:
        yield lan


def host(lan, machine, table, title, kind="host"):
    process = lan.start(machine, [sys.executable, peer.__file__, kind, table, title], **PIPES)
    return json.loads(process.stdout.readline())["port"]


def kitchen(lan, machine, name, *args, platform=sys.platform):
    program = f"""if True:
        import types, net.errors
        net.errors.sys = types.SimpleNamespace(platform={platform!r})
        from kitchen_tui.cli.{name} import command
        command()
    """
    return lan.start(machine, [sys.executable, "-c", program, *args], **PIPES)


def report(process, status):
    out, err = process.communicate(timeout=60)
    assert (process.returncode, err) == (status, "")
    assert max(map(len, out.splitlines())) < 80
    return " ".join(out.split())


def test_list_on_loopback_is_empty_and_says_why():
    result = CliRunner().invoke(list_command, ["--json"])
    assert (result.exit_code, result.stdout) == (0, "[]\n")
    assert "confined to this machine" in result.stderr


def test_list_shows_the_tables(lan):
    host(lan, 1, "a", "[b]Zoë's 🍕")
    as_json, as_text = kitchen(lan, 2, "list", "--json"), kitchen(lan, 3, "list")
    lan.cut(4)
    alone = kitchen(lan, 4, "list")
    assert json.loads(as_json.communicate()[0]) == [
        {
            "table": "a",
            "title": "[b]Zoë's 🍕",
            "game": "cookoff",
            "seats": 1,
            "capacity": 6,
            "phase": "lobby",
            "private": False,
            "address": "10.77.0.1:6742",
        }
    ]
    assert as_text.communicate()[0].splitlines() == [
        "Table        Game      Seats  State    Address",
        "[b]Zoë's 🍕  Cook-Off  1/6    waiting  10.77.0.1:6742",
    ]
    out, err = alone.communicate()
    assert out == ""
    assert all(words in err for words in ["guest network", "VPN", "firewall", "multicast", "join ADDRESS"])


def test_list_says_why_a_table_cannot_be_joined_and_keeps_it_from_programs(lan):
    host(lan, 1, "a", "Walled")
    lan.ip(1, "rule add ipproto tcp sport 6742 blackhole")
    host(lan, 3, "b", "Later", "later_host")
    as_json, as_text = kitchen(lan, 2, "list", "--json"), kitchen(lan, 4, "list")
    doctor = kitchen(lan, 2, "doctor", "10.77.0.3")
    out, err = as_text.communicate()
    assert out.splitlines() == [
        "Table   Game      Seats  State          Address",
        "Later   Cook-Off  1/6    other version  10.77.0.3:6742",
        "Walled  Cook-Off  1/6    unreachable    10.77.0.1:6742",
    ]
    later, walled = err.splitlines()
    advice = (
        "This table speaks version 3 of the protocol, and you speak version 1. Update your Kitchen. "
        "Until then, join with `ssh -p 6722 10.77.0.3` or a browser at http://10.77.0.3:6780."
    )
    assert later == f'"Later": {advice}'
    assert "firewall" in walled
    assert as_json.communicate() == ("[]\n", err)
    assert report(doctor, 1).endswith(advice)


def test_on_a_mac_the_local_network_permission_is_named(lan):
    lan.ip(2, "route add unreachable 10.77.0.9")  # "No route to host", as macOS says without the permission
    doctor, listing = (
        kitchen(lan, 2, *args, platform="darwin") for args in (["doctor", "10.77.0.9"], ["list"])
    )
    join = kitchen(lan, 2, "join", "10.77.0.9", "--json", platform="darwin")
    assert "Privacy & Security > Local Network" in report(doctor, 1)
    assert all("Local Network" in process.communicate()[1] for process in (listing, join))


def test_doctor_tells_one_fault_from_another(lan):
    host(lan, 1, "a", "Ann's")
    host(lan, 3, "b", "Walled")
    lan.ip(3, "rule add ipproto tcp sport 6742 blackhole")
    lan.add_adapter(2, "tun0", "10.8.0.2/24")
    lan.add_adapter(2, "idle", "169.254.3.4/16")
    lan.add_adapter(2, "cable", "10.1.0.2/24", plugged_in=False)
    lan.cut(4)
    targets = ["10.77.0.1", "10.77.0.1:7000", "10.77.0.3", "10.77.0.4", "10.99.0.1"]
    well, wrong_port, walled, isolated, elsewhere = [kitchen(lan, 2, "doctor", target) for target in targets]
    alone = kitchen(lan, 4, "doctor")

    text = report(well, 0)
    assert "ok 10.77.0.2/24 on eth0 -- 10.8.0.2/24 on tun0 looks like a VPN." in text
    assert "-- 169.254.3.4/16 on idle is idle, and does no harm." in text
    assert "-- 10.1.0.2/24 on cable is disconnected" in text
    assert 'ok "Ann\'s" answers at 10.77.0.1:6742.' in text
    assert '!! "Walled" is advertised at 10.77.0.3:6742: unreachable.' in text
    assert text.endswith("What to do -> Join with `kitchen join 10.77.0.1:6742`.")
    assert "another port. Join with `kitchen join 10.77.0.1:6742`" in report(wrong_port, 1)
    text = report(walled, 1)
    assert "something blocks port 6742. -> Firewall" in text
    assert "isolation" not in text
    assert "turn off client isolation" in report(isolated, 1)
    assert "none of this machine's networks. Put both machines on the same Wi-Fi. -> VPN" in report(
        elsewhere, 1
    )
    text = report(alone, 0)
    assert all(advice in text for advice in ["No table was heard", "Firewall:", "Wi-Fi:", "VPN:"])
    assert "Mac" not in text


def test_doctor_finds_a_table_where_multicast_is_blocked(lan):
    lan.block_multicast()
    lan.ip(3, "addr flush dev eth0")
    host(lan, 1, "a", "Ann's")
    door = """if True:
        import socket
        server = socket.create_server(("", 6722))
        print(flush=True)
        server.accept()[0].sendall(b"SSH-2.0-door")
    """
    lan.start(1, [sys.executable, "-c", door], **PIPES).stdout.readline()
    guest, offline = kitchen(lan, 2, "doctor", "10.77.0.1"), kitchen(lan, 3, "doctor")
    text = report(guest, 0)
    assert "ok An open table answers on port 6742. ok SSH answers on port 6722." in text
    assert "No browser door on port 6780." in text
    assert "blocks multicast" in text
    assert "It is not on a network." in report(offline, 0)


def test_doctor_finds_the_browser_door_on_its_own_port(lan):
    served = kitchen(lan, 1, "serve", "--web", "--json")
    assert json.loads(served.stdout.readline())["web_url"] == "http://10.77.0.1:6780/"
    assert "ok The browser door answers on port 6780." in report(kitchen(lan, 2, "doctor", "10.77.0.1"), 0)
