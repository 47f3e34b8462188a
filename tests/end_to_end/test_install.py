"""The project as a player installs it, away from the checkout."""

import asyncio
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.support.page import Pages
from tests.support.processes import QUICK_COOKOFF, QUICK_RUMMY, Join, Serve, play
from tests.support.terminal import RIGHT, Terminal
from tests.support.tools import require

ROOT = Path(__file__).parents[2]
pytestmark = [pytest.mark.install, pytest.mark.timeout(900)]


def call(*argv):
    done = subprocess.run(list(map(str, argv)), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def wheel(tmp_path):
    call("git", "clone", ROOT, tmp_path / "clone")
    call(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", tmp_path, tmp_path / "clone")
    shutil.rmtree(tmp_path / "clone")
    (built,) = tmp_path.glob("*.whl")
    return built


def repository(tmp_path):
    return f"git+{ROOT.as_uri()}"


async def read_the_rules_on_a_phone(link):
    async with Pages() as pages:
        page = await pages.join(link, "Bob")
        assert "<svg" in page.received[0]
        await page.press("Rules")
        await page.sees("Burn!")


@pytest.mark.parametrize("source", [wheel, repository])
def test_it_installs_and_plays(source, tmp_path):
    require(shutil.which("git") and (ROOT / ".git").exists(), "needs a git checkout")
    call(sys.executable, "-m", "venv", tmp_path / "env")
    scripts = tmp_path / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    call(scripts / "pip", "install", source(tmp_path))
    installed = {"kitchen": [scripts / "kitchen"], "cwd": tmp_path}
    for options in (QUICK_COOKOFF, QUICK_RUMMY):
        with Serve(*options, "--bots", "normal", "--start-at", 2, **installed) as host:
            with Join(host.address, "Ann", **installed) as ann:
                play([ann])
                assert ann.view["game"]["outcome"]["ranking"]
    with Serve("--web-port", 0, **installed) as host:
        link = host.seen[0]["web_url"]
        for name in "index.html", "page.css", "page.js":
            with build_opener(ProxyHandler({})).open(link + name) as served:
                assert served.read()
        asyncio.run(read_the_rules_on_a_phone(link))
    with Terminal([*installed["kitchen"], "host", "--port", 0, "--name", "Ann"], cwd=tmp_path) as app:
        app.wait_for("Ann's table")
        app.send("?")
        app.wait_for("Cook-Off rules")
        app.send(RIGHT)
        app.wait_for("How to play")
    call(*installed["kitchen"], "deck", "new", "rummy", tmp_path / "ours.toml")
