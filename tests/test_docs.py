"""The manual says what the code does."""

import fnmatch
import os
import re
import subprocess
import sys
import sysconfig
from functools import cache
from pathlib import Path
from typing import get_args

import click
import pytest

from kitchen_tui.cli import kitchen
from kitchen_tui.table.protocol import messages, requests
from tests.support.processes import QUICK_RUMMY, Serve

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PROTOCOL = (ROOT / "docs/protocol.md").read_text(encoding="utf-8")
SOURCE_FOLDERS = [".ci", "docs", "kitchen_tui", "net", "seeds", "tests"]
# These look like source paths, but they are in the data folder or are the reader's own.
NOT_SOURCE = (".venv/", "bot.py", "keys/", "options/", "seats/", "kitchen_tui/text/catalogues/it.po")


def test_the_protocol_page_names_every_message_and_field():
    kinds = [*get_args(messages.AnyMessage), *get_args(requests.AnyRequest)]
    parts = [messages.Person, messages.Invite, messages.Clock, messages.DeckChoice, messages.Destination]
    words = {kind.__struct_config__.tag for kind in kinds}
    words |= {field for kind in kinds + parts for field in kind.__struct_fields__}
    assert {word for word in words if f"`{word}`" not in PROTOCOL} == set()


def test_the_protocol_page_names_every_code():
    files = ["admission", "connection", "dealer_requests", "goodbye", "match", "roster", "table", "timers"]
    files = [f"server/{name}.py" for name in files] + ["client/client.py", "client/replay.py"]
    source = "".join((ROOT / "kitchen_tui/table" / file).read_text(encoding="utf-8") for file in files)
    codes = set(re.findall(r'(?:Refusal|Notice|Bye|_announce|_departed)\(\s*"(\w+)"', source))
    codes -= {"newer_format", "unfinished"}  # about a file, so never sent
    assert len(codes) > 25
    assert {code for code in codes if f"`{code}`" not in PROTOCOL} == set()


def test_the_example_bot_plays_a_game():
    (bot,) = re.findall(r"```python\n(.*?)```", PROTOCOL, re.S)
    env = os.environ | {"PATH": f"{sysconfig.get_path('scripts')}{os.pathsep}{os.environ['PATH']}"}
    with Serve(*QUICK_RUMMY, "--bots", "easy", "--start-at", 2) as host:
        done = subprocess.run(
            [sys.executable, "-c", bot, host.address], env=env, capture_output=True, text=True
        )
    assert (done.stdout[:10], done.stderr) == ("Winners: [", "")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings], anchor


@cache
def source_paths():
    """Every file, and every folder that holds one, with a slash in front."""
    files = [path.relative_to(ROOT) for folder in SOURCE_FOLDERS for path in (ROOT / folder).rglob("*")]
    files = [path for path in files if (ROOT / path).is_file() and "__pycache__" not in path.parts]
    folders = {folder for path in files for folder in path.parents}
    return [f"/{path.as_posix()}" for path in files] + [f"/{folder.as_posix()}/" for folder in folders]


def missing_paths(text):
    """A page may leave out a path's first folders, and write a word in capitals or * for any name."""
    words = re.findall(r"`([a-z_.*][\w./*-]*)`", text, re.A)
    named = [word for word in words if re.search(r"/|[\w*]\.(py|js|tcss|css|html)$", word)]
    return [
        path
        for path in named
        if not path.startswith(NOT_SOURCE)
        and not fnmatch.filter(source_paths(), "*/" + re.sub("[A-Z]{2,}", "*", path))
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_source_paths_that_a_page_names_exist(page):
    assert missing_paths(page.read_text(encoding="utf-8")) == []


def test_a_path_that_has_gone_is_noticed():
    text = "`net/link.py`, `ssh/`, `seeds/NAME/`, `net/gone.py`, `ink.py`, `net/cli/` and `Link.send`"
    assert missing_paths(text) == ["net/gone.py", "ink.py", "net/cli/"]


def test_every_flag_is_in_the_manual_and_every_command_in_the_manual_parses():
    manual = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
    context = click.Context(kitchen)
    commands = {name: kitchen.get_command(context, name) for name in kitchen.list_commands(context)}
    flags = {flag for command in commands.values() for param in command.params for flag in param.opts}
    assert {flag for flag in flags if flag.startswith("--") and flag not in manual} == set()
    examples = re.findall(r"^kitchen ([a-z]+)([^#&\n]*)", manual, re.M)
    assert len(examples) > 10
    for name, arguments in examples:
        commands[name].make_context(name, arguments.split())


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"^python3 .*pytest.*", (ROOT / "README.md").read_text(encoding="utf-8"), re.M)
    assert command in (ROOT / ".ci/run").read_text()
