"""A fault in one page's screen or lesson stays there, and nothing outlives the door."""

import asyncio
import threading

import pytest

from kitchen_tui.present.table import TablePresenter
from kitchen_tui.ui.web import screen
from tests.support.tables import until


@pytest.mark.parametrize(
    ("owner", "step"), [(screen, "draw"), (TablePresenter, "perform"), (TablePresenter, "_note")]
)
async def test_a_fault_in_one_screen_ends_only_its_connection(house, monkeypatch, capfd, owner, step):
    """Whether it comes in drawing, in acting on the page's input, or in following the table."""
    bob, cy = await house.seat(), await house.seat("cy")
    works = getattr(owner, step)

    def fails_for_bob(*arguments):
        (presenter,) = [it for it in arguments if isinstance(it, TablePresenter)]
        if presenter.session.device.name == "bob":
            raise RuntimeError("a secret")
        return works(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(owner, step, fails_for_bob)
        await bob.press("Menu")
        await house.plays_on(cy)
        assert await bob.ending() == "crashed"
    assert "a secret" not in "".join(bob.received)
    await house.seat(table=house.table.id)
    assert house.here == ["bob", "cy"]
    assert capfd.readouterr().err == ""


async def test_a_fault_in_a_lesson_ends_only_its_connection(house, monkeypatch):
    bob, cy = await house.seat(), await house.seat("cy")
    monkeypatch.setattr(TablePresenter, "_replace_board", lambda presenter: 1 / 0)
    await bob.press("Try a lesson")
    assert await bob.ending() == "crashed"
    await house.plays_on(cy)


async def test_a_lesson_waits_for_its_page_and_nothing_outlives_the_door(house):
    def lessons():
        return [thread for thread in threading.enumerate() if thread.name == "table"]

    pages = [await house.seat(name) for name in ("bob", "cy")]
    for page in pages:
        await page.press("Try a lesson")
        await page.until(lambda page=page: "Stop" in page.buttons.values())
    assert len(lessons()) == 2
    await pages[0].close()
    await until(lambda: house.here == ["cy"])
    assert len(lessons()) == 2
    _, code = await asyncio.gather(house.listeners.switch("web", False), pages[1].ending())
    assert code == "closed"
    assert (lessons(), house.here, house.listeners.guests.running) == ([], [], {})
