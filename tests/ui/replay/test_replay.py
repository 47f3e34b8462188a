import re
import sqlite3
from contextlib import closing

from kitchen_tui.cli.services import LocalServices
from kitchen_tui.present.opening import Replaying
from kitchen_tui.table.protocol import requests
from tests.ui.pointing import place_of, tap_at
from tests.ui.user import LARGE, PORTRAIT, hosting, short_game, table_of, until, using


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


async def test_a_replay_plays_by_itself_and_steps_both_ways_as_any_seat(snapshot):
    saved = await finished_game()
    replay, last = LocalServices().replay(saved.id), saved.moves
    async with using(Replaying()) as ann:
        await ann.click(f"Recipe Rummy: {', '.join(saved.names)}")
        await ann.see("everything face up", "Pause (Space)")
        presenter = ann.app.page.presenter
        await ann.until(lambda: presenter.playback.step > 0)
        await ann.press("space")
        await ann.see("Play (Space)")
        for keys, step in [
            (["home", "left"], 0),
            (["right"] * 3, 3),
            (["left"], 2),
            (["end", "right"], last),
        ]:
            await ann.press(*keys)
            await ann.see(f"move {step} of {last}")
            assert presenter.board.scene == replay.scene(step, None)
        await ann.see("GAME OVER", "best dish")  # after a jump too
        await ann.press("home")
        await ann.see(*(replay.scene(0, seat).view.hand.recipe for seat in range(len(saved.names))))
        await ann.press("W", "w")
        await ann.see(f"as {saved.names[1]} saw it", "w whose")
        assert presenter.board.scene == replay.scene(0, 1)
        assert "your" not in ann.text.lower()
        assert frame(ann) == snapshot
        await ann.pilot.resize_terminal(*LARGE)
        await ann.press("h", "right")
        await ann.see("Every hand", "move 1 of", "q close  left back")
        for seat in range(len(saved.names)):
            await ann.see(replay.game.wording.holding(replay.scene(1, seat))[:50])
        assert frame(ann) == snapshot
        await ann.press("h")
        await ann.click("q close")
        await ann.see("Host a table")


async def test_the_review_is_one_key_from_the_ending_and_gives_way_to_the_next_deal():
    async with hosting(short_game(bots=["hard"], start_at=2)) as ann:
        await ann.play_out()
        await ann.see("Review (Y)", "Replay (U)", "r play again")
        table = ann.app.page
        await ann.press("y")
        await ann.see("Review for Ann, 1 of")
        assert "you" in ann.app.page.presenter.board.items().status().words.lower()
        await ann.press("q")
        await ann.click("Replay (U)")
        await ann.see("everything face up")
        playback = ann.app.page.presenter.playback
        table.session.party.send(requests.Start())
        await ann.see("YOUR TURN")
        assert ann.app.page is table
        await ann.until(lambda: not playback.is_playing)


async def test_a_thumb_reaches_the_review_its_menu_and_the_way_back():
    async with hosting(short_game(bots=["hard"], start_at=2), size=PORTRAIT) as ann:
        await ann.play_out()
        await ann.click("Review")
        await ann.see("Ann, 1 of")
        await ann.click("Menu")
        await ann.click("Whose review")
        await ann.lose_sight_of("Ann, 1 of")
        await ann.click("Close the review")
        await ann.see("GAME OVER", "Replay")


async def test_a_doubled_press_opens_the_review_and_does_no_more():
    async with hosting(short_game(bots=["hard"], start_at=2), size=PORTRAIT) as ann:
        await ann.play_out()
        await ann.see("Review")
        place = place_of(ann, "Review")
        ann.clock.stop()
        await tap_at(ann, *place)
        await ann.see("Ann, 1 of", "Next")
        ann.clock.wait(0.2)
        await tap_at(ann, *place_of(ann, "Next"))
        await ann.see("Ann, 1 of", "TOO SOON")


async def test_a_record_that_cannot_be_read_is_refused_with_the_reason(home):
    await finished_game()
    with closing(sqlite3.connect(home / "games.sqlite3")) as db, db:
        db.execute("UPDATE games SET record = substr(record, 1, 500)")
    async with using(Replaying()) as ann:
        await ann.click("Recipe Rummy: ")
        await ann.see("damaged: its end is missing")
