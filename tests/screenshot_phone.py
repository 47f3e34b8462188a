"""`python -m tests.screenshot_phone`: the README's picture of the real page, in an emulated phone."""

import base64
import os
import tempfile
from pathlib import Path

from tests.support.processes import SEEDED_KITCHEN, Serve
from tests.web.phone import LARGE, Phone, chromium
from tests.web.tap_player import TapPlayer

PICTURE = Path(__file__).parents[1] / "docs" / "pictures" / "phone.png"
GAME = ["--game", "cookoff", "--set", "look_time=0", "--bots", "easy,easy", "--bot-delay", 0, "--start-at", 3]
FRAME = "padding: 28px 8px; border: 10px solid #111; border-radius: 44px; background: #1e1814; width: 390px"


def main():
    with Serve("--web-port", 0, *GAME, kitchen=SEEDED_KITCHEN) as host, chromium() as new_profile:
        profile = new_profile(LARGE, device_scale_factor=2, viewport={"width": 390, "height": 700})
        phone = Phone(profile, host.seen[0]["web_url"] + "?name=Mei")
        player = TapPlayer(phone)
        while not (player.taps["tile"] > 6 and 'button "Cook ' in phone.text):
            assert not player.finished, "The game ended with no dish to show."
            player.step()
            phone.look()
        phone.page.wait_for_timeout(4000)  # until the tiles have turned, and any flash of news has gone
        screen = base64.b64encode(phone.page.screenshot()).decode()
        framed = profile.new_page()
        framed.set_content(f'<img src="data:image/png;base64,{screen}" style="{FRAME}">')
        framed.locator("img").screenshot(path=PICTURE, omit_background=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(KITCHEN_HOME=home, KITCHEN_BIND="127.0.0.1")
        main()
