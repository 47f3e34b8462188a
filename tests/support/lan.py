"""A private LAN made of Linux network namespaces. Nothing sent on it reaches a real interface.

with Lan(hosts=2) as lan:
    table = lan.start(1, [...], stdout=subprocess.PIPE)   # at lan.address(1)
    lan.cut(1)
"""

import contextlib
import functools
import os
import secrets
import shutil
import signal
import subprocess
import sys
import time

import pytest

from tests.support.tools import require

_HOLD_TUNNEL = """
import fcntl, signal, struct, sys
TUNSETIFF, KINDS = 0x400454CA, {"tun": 0x1001, "tap": 0x1002}
device = open("/dev/net/tun", "r+b", buffering=0)
fcntl.ioctl(device, TUNSETIFF, struct.pack("16sH", sys.argv[1].encode(), KINDS[sys.argv[2]]))
print("attached", flush=True)
signal.pause()
"""


def _ip(*args, script=None):
    return subprocess.run(["ip", *args], input=script, text=True, check=True, capture_output=True).stdout


@functools.cache
def _can_make_namespaces():
    if not shutil.which("ip"):
        return False
    name = f"kitchen-{secrets.token_hex(4)}"
    try:
        _ip("netns", "add", name)
    except subprocess.CalledProcessError:
        return False
    _ip("netns", "del", name)
    return True


class Lan:
    """Hosts 1 to N on one switch. Leaving the `with` block kills what was started and removes it all."""

    def __init__(self, hosts=2):
        self._hosts = range(1, hosts + 1)
        self._name = f"kitchen-{secrets.token_hex(4)}"
        self._cleanup = contextlib.ExitStack()

    def __enter__(self):
        if sys.platform != "linux":
            pytest.skip("only Linux has network namespaces")
        require(_can_make_namespaces(), "needs root and iproute2, to make network namespaces")
        try:
            self._build()
        except BaseException:
            self._cleanup.close()
            raise
        return self

    def __exit__(self, *error):
        self._cleanup.close()

    def address(self, host):
        return f"10.77.0.{host}"

    def command(self, host, argv):
        """`argv` as it must be run to be on that host, free to use the host's whole network."""
        unconfined = ["env", "-u", "KITCHEN_BIND"]
        return ["ip", "netns", "exec", self.namespace(host), *unconfined, *map(str, argv)]

    def start(self, host, argv, **popen):
        process = subprocess.Popen(self.command(host, argv), start_new_session=True, **popen)
        self._cleanup.callback(_kill, process)
        return process

    def run(self, host, argv, **options):
        return subprocess.run(self.command(host, argv), capture_output=True, text=True, timeout=60, **options)

    def ip(self, host, *commands):
        """Run `ip` commands on a host, such as "addr add 10.9.0.1/24 dev eth0"."""
        _ip("-n", self.namespace(host), "-batch", "-", script="\n".join(commands))

    def add_adapter(self, host, name, address, *, plugged_in=True):
        """Give a host one more address, such as "10.1.0.1/24", on a network that leads nowhere."""
        far_end = f"far-{name}"
        self.ip(host, f"link add {name} type veth peer name {far_end}", f"addr add {address} dev {name}")
        self.ip(host, f"link set {name} up", f"link set {far_end} {'up' if plugged_in else 'down'}")
        if plugged_in:
            self._wait_for_carrier(host, name)

    def add_tunnel(self, host, name, address, kind="tun"):
        """Give a host a "tun" or "tap" device, with a program behind it as a VPN has."""
        self.ip(
            host, f"tuntap add {name} mode {kind}", f"addr add {address} dev {name}", f"link set {name} up"
        )
        holder = self.start(host, [sys.executable, "-c", _HOLD_TUNNEL, name, kind], stdout=subprocess.PIPE)
        assert holder.stdout.readline()
        self._wait_for_carrier(host, name)

    def cut(self, host):
        """Unplug a host at the switch. Its sockets are told nothing."""
        self.ip("switch", f"link set port{host} nomaster")

    def mend(self, host):
        self.ip("switch", f"link set port{host} master br0")

    def block_multicast(self):
        self.ip("switch", *(f"link set port{host} type bridge_slave mcast_flood off" for host in self._hosts))

    def namespace(self, host):
        return f"{self._name}-{host}"

    def _build(self):
        for host in ["switch", *self._hosts]:
            _ip("netns", "add", self.namespace(host))
            self._cleanup.callback(_ip, "netns", "del", self.namespace(host))
        self.ip("switch", "link add br0 type bridge mcast_snooping 0", "link set br0 up")
        for host in self._hosts:
            self.ip(
                "switch",
                f"link add port{host} type veth peer name eth0 netns {self.namespace(host)}",
                f"link set port{host} master br0 up",
            )
            self.ip(host, f"addr add {self.address(host)}/24 dev eth0", "link set lo up", "link set eth0 up")
        for host in self._hosts:
            self._wait_for_carrier(host, "eth0")

    def _wait_for_carrier(self, host, name):
        """The kernel can take a second to report that a new link is running."""
        deadline = time.monotonic() + 10
        while "state UP" not in _ip("-n", self.namespace(host), "link", "show", name):
            assert time.monotonic() < deadline
            time.sleep(0.02)


def _kill(process):
    with process:  # closes its pipes and waits for it
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
