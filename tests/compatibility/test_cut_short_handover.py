"""Two stores from a hand-over that was cut short: Ann has let go, and Bob has the parcel and no key."""

import shutil

from kitchen_tui.cli.services import LocalServices
from kitchen_tui.table.client.tokens import find_tokens
from net import deeds
from tests.compatibility.test_released import HERE
from tests.support.tables import Tables


async def test_the_key_in_one_opens_the_game_in_the_other(tmp_path, monkeypatch):
    shutil.copytree(HERE / "format1_handover", tmp_path / "both")
    monkeypatch.setenv("KITCHEN_HOME", str(tmp_path / "both/giver"))
    (given,) = LocalServices().saved_games()
    (token,) = find_tokens("edeff51664d1a8cb")
    token.release()
    assert (given.handed_to, given.key, given.can_resume) == ("Bob", "wrtrtw-t9rp6f-twy9m9", False)

    monkeypatch.setenv("KITCHEN_HOME", str(tmp_path / "both/heir"))
    assert [(game.id, game.arriving_from) for game in LocalServices().saved_games()] == [(given.id, "Ann")]
    tables = Tables()
    try:
        host, bob = await tables.host("Bob", key=given.key)
        assert (bob.view["game"]["hand"]["recipe"], bob.table["turn_time"]) == ("Berry Pie", 600)
        table, saved = host._listeners.table, token.saved
        assert table.roster.with_token(saved.token).stepped_away
        assert deeds.follow(table.deeds, saved.table, saved.fingerprint, saved.moves) == table.deeds[0].to
    finally:
        await tables.close()
