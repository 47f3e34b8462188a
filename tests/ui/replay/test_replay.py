import re
import sqlite3
from contextlib import closing

from kitchen_tui.cli.services import LocalServices
from kitchen_tui.present.opening import Replaying
from tests.ui.user import LARGE, short_game, table_of, until, using


async def finished_game():
    async with table_of("Bob", short_game(bots=["easy", "hard"])) as (_, bob, _):
        bob.client.send_raw({"type": "watch"})
        bob.client.send_raw({"type": "start"})
        await until(lambda: bob.state.view and bob.state.view.phase == "over")
    return LocalServices().saved_games()[0]


def frame(user):
    """The header and the key bar; the board between them has snapshots of its own."""
    lines = user.picture().splitlines()
    return re.sub(r" +move (\d+) of \d+", r" ... move \1", f"{lines[0]}\n{lines[-1]}")


async def test_a_replay_steps_both_ways_as_any_seat(snapshot):
    saved = await finished_game()
    replay = LocalServices().replay(saved.id)
    last = len(replay) - 1
    async with using(Replaying()) as ann:
        await ann.click(f"Recipe Rummy: {', '.join(saved.names)}")
        await ann.see("everything face up", f"move 0 of {last}")
        board = ann.app.page.board.presenter
        for keys, step in [(["left"], 0), (["right"] * 3, 3), (["left"], 2), (["end", "right"], last)]:
            await ann.press(*keys)
            await ann.see(f"move {step} of")
            assert board.scene == replay.scene(step, None)
        await ann.see("GAME OVER", "best dish")  # after a jump too
        await ann.press("home", "W", "w")
        await ann.see(f"as {saved.names[1]} saw it", "w whose")
        assert board.scene == replay.scene(0, 1)
        assert frame(ann) == snapshot
        await ann.pilot.resize_terminal(*LARGE)
        await ann.press("h", "right")
        await ann.see("Every hand", "move 1 of", "q close  left back")
        for seat, name in enumerate(saved.names):
            await ann.see(f"{name}: {replay.game.wording.holding(replay.scene(1, seat))}"[:50])
        assert frame(ann) == snapshot
        await ann.press("h")
        await ann.click("q close")
        await ann.see("Host a table")


async def test_a_record_that_cannot_be_read_is_refused_with_the_reason(home):
    await finished_game()
    with closing(sqlite3.connect(home / "games.sqlite3")) as db, db:
        db.execute("UPDATE games SET record = substr(record, 1, 500)")
    async with using(Replaying()) as ann:
        await ann.click("Recipe Rummy: ")
        await ann.see("damaged: its end is missing")
