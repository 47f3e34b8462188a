"""The first release saved bots and removed players alike with nothing to tell them apart."""

import json
import shutil
import sqlite3
from contextlib import closing

from tests.compatibility.test_released import HERE
from tests.support.tables import Tables


async def test_giving_away_a_removed_players_seat_keeps_the_bots(home):
    shutil.copytree(HERE / "format1", home)
    with closing(sqlite3.connect(home / "games.sqlite3")) as store, store:
        game, data = store.execute("SELECT id, seating FROM games WHERE winners IS NULL").fetchone()
        seating = json.loads(data)
        seating["members"][1] |= {"token_hash": None, "identity": None, "gone": True, "stand_in": True}
        store.execute("UPDATE games SET seating = ? WHERE id = ?", (json.dumps(seating).encode(), game))
    tables = Tables()
    try:
        _, mei = await tables.host("Mei", resume=game, bot_delay=60)
        assert await mei.ask("give_seat", person=mei.person("Ann")["id"], to=mei.id) is None
        await mei.ask("to_lobby")
        assert mei.view["names"] == ["Mei", "Basil"]
    finally:
        await tables.close()
