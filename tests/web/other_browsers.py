"""Firefox and WebKitGTK, each driven by its maker's form of WebDriver.

Whatever either asks of any address but loopback goes to a proxy of ours, which takes no connections.
"""

import http.client
import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from tests.support.tools import require

PATIENCE = 90  # seconds
_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # WebDriver's name for an element's id
_FIREFOX_QUIET = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.update.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,
    "toolkit.telemetry.enabled": False,
}


class DriverError(Exception):
    pass


def eventually(attempt):
    """Try until there is an answer: a browser may still be starting, or an element may just have gone."""
    deadline, error = time.monotonic() + PATIENCE, None
    while time.monotonic() < deadline:
        try:
            if found := attempt():
                return found
        except (OSError, DriverError) as failure:
            error = failure
        time.sleep(0.1)
    raise AssertionError(f"waited in vain: {error}")


class Browser:
    """`call` makes a request, given both Marionette's name for it and WebDriver's path."""

    def __init__(self, call):
        self._call = call

    def open(self, url):
        self._call("Navigate", "POST url", url=url)

    def reload(self):
        self._call("Refresh", "POST refresh")

    def run(self, script, *args):
        return self._call("ExecuteScript", "POST execute/sync", script=script, args=args)

    def find(self, role, name):
        """The element that the browser itself gives this role and name, if any."""
        candidates = self.run(
            "return [...document.querySelectorAll('button, input')].filter((it) =>"
            " (it.getAttribute('aria-label') ?? (it.labels[0] ?? it).textContent) === arguments[0])",
            name,
        )
        for element in (candidate[_ELEMENT] for candidate in candidates):
            found_role = self._call("GetComputedRole", "GET element/{id}/computedrole", id=element)
            found_name = self._call("GetComputedLabel", "GET element/{id}/computedlabel", id=element)
            if (found_role, found_name.strip()) == (role, name):
                return element
        return None

    def wait_for(self, role, name):
        return eventually(lambda: self.find(role, name))

    def click(self, element):
        self._call("ElementClick", "POST element/{id}/click", id=element)

    def type(self, element, text):
        self._call("ElementSendKeys", "POST element/{id}/value", id=element, text=text)


@contextmanager
def _dead_proxy():
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield bound.getsockname()[1]


@contextmanager
def _running(command, folder, **environment):
    """In a process group of its own, so that all its helpers end with it."""
    homes = {
        name: str(folder) for name in ("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "TMPDIR")
    }
    with (
        (folder / "browser.log").open("wb") as log,
        subprocess.Popen(
            command, env=os.environ | homes | environment, stdout=log, stderr=log, start_new_session=True
        ) as process,
    ):
        try:
            yield
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def firefox(folder):
    require(shutil.which("firefox-esr"), "needs Firefox ESR")
    with ExitStack() as stack:
        proxy = stack.enter_context(_dead_proxy())
        preferences = _FIREFOX_QUIET | {"marionette.port": 0, "network.proxy.type": 1}
        for scheme in "http", "ssl":
            preferences |= {f"network.proxy.{scheme}": "127.0.0.1", f"network.proxy.{scheme}_port": proxy}
        lines = [
            f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items()
        ]
        (folder / "user.js").write_text("".join(lines), encoding="utf-8")
        command = [
            "firefox-esr",
            "--headless",
            "--marionette",
            "--no-remote",
            "--profile",
            folder,
            "about:blank",
        ]
        stack.enter_context(_running(command, folder))
        port = eventually(lambda: (folder / "MarionetteActivePort").read_text(encoding="utf-8"))
        connection = stack.enter_context(socket.create_connection(("127.0.0.1", int(port)), PATIENCE))
        stream = stack.enter_context(connection.makefile("rb"))

        def read():
            length = b"".join(iter(lambda: stream.read(1) or b":", b":"))
            return json.loads(stream.read(int(length)))

        def call(command, _path, **arguments):
            request = json.dumps([0, 1, f"WebDriver:{command}", arguments]).encode()
            connection.sendall(b"%d:%s" % (len(request), request))
            _, _, error, result = read()
            if error:
                raise DriverError(error)
            return result.get("value")

        read()  # its greeting
        call("NewSession", "")
        yield Browser(call)


@contextmanager
def webkit(folder):
    binary = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    require(
        binary and shutil.which("WebKitWebDriver") and shutil.which("xvfb-run"), "needs WebKitGTK and Xvfb"
    )
    with _dead_proxy() as port:
        pass  # the driver cannot choose a free port itself
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
    with (
        _dead_proxy() as proxy,
        _running(command, folder, WEBKIT_DISABLE_COMPOSITING_MODE="1", NO_AT_BRIDGE="1"),
    ):

        def request(method, path, body):
            driver = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
            try:
                driver.request(method, path, json.dumps(body) if method == "POST" else None)
                answer = driver.getresponse()
                value = json.load(answer)["value"]
            finally:
                driver.close()
            if answer.status != 200:
                raise DriverError(value)
            return value

        def call(_command, path, **arguments):
            method, path = path.format(**arguments).split()
            return request(method, f"/session/{session}/{path}", arguments)

        eventually(lambda: request("GET", "/status", None))
        dead = f"127.0.0.1:{proxy}"
        wanted = {
            "webkitgtk:browserOptions": {"binary": str(binary), "args": ["--automation"]},
            "proxy": {"proxyType": "manual", "httpProxy": dead, "sslProxy": dead, "noProxy": ["127.0.0.1"]},
        }
        session = request("POST", "/session", {"capabilities": {"alwaysMatch": wanted}})["sessionId"]
        yield Browser(call)
