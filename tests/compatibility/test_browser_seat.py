"""A private game of Recipe Rummy between a bot and Bob in a browser, as first stored with that door open."""

import shutil

import aiohttp

from tests.compatibility.test_released import HERE
from tests.support.processes import Serve

TOKEN = "0123456789abcdef" * 4


async def test_the_door_opens_with_its_old_secret_and_the_browsers_token_opens_its_seat(home):
    shutil.copytree(HERE / "format1_browser", home)
    with Serve("--resume") as host:
        url, _, secret = host.seen[0]["web_url"].rpartition("/")
        assert secret == "xnrm46"
        async with aiohttp.ClientSession() as http, http.ws_connect(f"{url}/socket") as socket:
            await socket.send_json(
                {"type": "hello", "token": TOKEN, "name": "Rob", "columns": 80, "rows": 24}
            )
            screen = b""
            while b"Berry Pie" not in screen:
                frame = (await socket.receive(40)).data
                assert isinstance(frame, bytes) or '"end"' not in frame, frame
                screen += frame if isinstance(frame, bytes) else b""
