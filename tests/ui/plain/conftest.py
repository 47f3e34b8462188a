import asyncio
import os
import sys
from contextlib import AsyncExitStack, asynccontextmanager, redirect_stdout, suppress
from itertools import count

import pytest

from kitchen_tui.cli.services import LocalServices
from tests.support.processes import KITCHEN
from tests.ui.plain.listener import Listener


@pytest.fixture
def services():
    return LocalServices(seeds=(f"{number:064x}" for number in count()))


@pytest.fixture
async def start(tmp_path):
    """Start `kitchen ARGS --plain` as a process with a home of its own."""
    processes = []

    async def start(*args, **env):
        process = await asyncio.create_subprocess_exec(
            *KITCHEN,
            *args,
            "--plain",
            env=os.environ
            | {"KITCHEN_HOME": str(tmp_path / f"home{len(processes)}"), "PYTHONIOENCODING": "utf-8"}
            | env,
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        processes.append(process)

        async def read_line():
            return (await process.stdout.readline()).decode()

        listener = Listener(read_line, process.stdin.write)
        listener.process = process
        return listener

    yield start
    for process in processes:
        with suppress(ProcessLookupError):
            process.kill()
        await process.communicate()


class Speaker:
    encoding = "utf-8"

    def __init__(self):
        self.lines = asyncio.Queue()

    def write(self, text):
        for line in text.splitlines(keepends=True):
            self.lines.put_nowait(line)

    def flush(self):
        pass


@pytest.fixture
def plain(monkeypatch):
    """`async with plain(coroutine) as ann` runs part of the line mode here, with a pipe for its input."""

    @asynccontextmanager
    async def plain(coroutine):
        reading, writing = os.pipe()
        speaker = Speaker()
        async with AsyncExitStack() as stack:
            monkeypatch.setattr(sys, "stdin", stack.enter_context(os.fdopen(reading)))
            keys = stack.enter_context(os.fdopen(writing, "wb", buffering=0))
            stack.enter_context(redirect_stdout(speaker))
            listener = Listener(speaker.lines.get, keys.write)
            listener.task = asyncio.create_task(coroutine)
            listener.task.add_done_callback(lambda task: speaker.lines.put_nowait(""))
            try:
                yield listener
            finally:
                keys.close()
                await asyncio.wait_for(listener.task, 30)

    return plain
