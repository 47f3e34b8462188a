"""Whole games in the real app. A bot says which move to make, and a hand must find it on the screen."""

import asyncio
from random import Random

import pytest
from textual import events

from kitchen_tui import games
from kitchen_tui.games.cookoff.moves import Cook, ToTheCounter
from kitchen_tui.table.client.services import TableOptions
from tests.ui.user import hosting

SHORT = {"cookoff": {"target": "5", "look_time": "0", "burn_window": "off"}, "rummy": {"recipes": "4"}}


class Hand:
    def __init__(self, user):
        self.user, self.area = user, user.app.screen.stage.area

    async def make(self, move):
        """Choose the move's spot. If it has none, open the chooser that leads to it and take the default."""
        if isinstance(move, Cook | ToTheCounter) and not self._place_of(move):
            card = move.recipe if isinstance(move, Cook) else "To the Counter"
            await self.choose(next(place for place in self.spots if place[1].split(" #")[0] == card))
            if self._place_of(move) or ("buttons", "Serve") in self.spots:
                await self.choose(self._place_of(move) or ("buttons", "Serve"))
            return
        # A card that is scrolled out of sight has no action until it comes into sight.
        face = getattr(move, "card", None) or getattr(move, "recipe", None)
        await self.choose(self._place_of(move) or next(p for p in self.spots if p[1].startswith(face)))

    @property
    def spots(self):
        return self.area.frame.spots

    def _place_of(self, move):
        return next((place for place, spot in self.spots.items() if spot.action == move), None)


class Keyboard(Hand):
    async def choose(self, place):
        for _ in range(80):
            if self.area.has_focus and self.area.cursor.place == place:
                return await self.user.press("enter")
            here, there = self.spots[self.area.cursor.place].region, self.spots[place].region
            if not self.area.has_focus or self.area.cursor.place[0] != place[0]:
                await self.user.press("tab")
            elif here.y != there.y:
                await self.user.press("down" if here.y < there.y else "up")
            else:
                await self.user.press("right" if here.x < there.x else "left")
        raise AssertionError(f"never reached {place}:\n{self.user.text}")


class Mouse(Hand):
    async def choose(self, place):
        while self.spots[place].hidden:
            order = list(self.spots)
            signs = {box: to for box, to in self.area.frame.signs.items() if to[0] == place[0]}
            await self._click(min(signs, key=lambda box: abs(order.index(signs[box]) - order.index(place))))
        await self._click(self.spots[place].region)

    async def _click(self, region):
        x, y = region.offset + self.area.region.offset
        for kind in (events.MouseDown, events.MouseUp):
            self.user.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))
        for _ in range(2):
            await self.user.pilot.pause(0)


@pytest.mark.parametrize("hand", [Keyboard, Mouse])
@pytest.mark.parametrize("name", games.NAMES)
async def test_a_whole_game(name, hand):
    plan = TableOptions(name, settings=SHORT[name], bots=["easy"] * 2, bot_delay=0, start_at=3, offline=True)
    async with hosting(plan) as ann:
        state = ann.room.state
        await ann.until(lambda: ann.app.screen.stage.area and ann.app.screen.stage.area.frame)
        player, made = hand(ann), 0
        bot = state.game.bot("hard", state.scene.deck, state.scene.seat, Random(1))
        while not (scene := player.area.scene).view.outcome:
            bot.observe(scene.view, [])
            if not scene.legal:
                await asyncio.sleep(0.002)
                continue
            prompt = state.view.prompt
            await player.make(bot.choose(scene.view, scene.legal))
            await ann.until(lambda: state.view.prompt != prompt or not state.scene.legal)  # noqa: B023
            made += 1
        await ann.see("GAME OVER", "1st")
        assert made > 5
        assert not scene.view.outcome.stalled


@pytest.mark.parametrize("name", games.NAMES)
async def test_a_lesson_shows_each_hint_whole_and_needs_only_enter(name):
    async with hosting(TableOptions(name, lesson=True, bot_delay=0)) as ann:
        state = ann.room.state
        for cue in games.load(name).lesson.cues:
            if cue.seat == 0:
                await ann.until(lambda: state.scene and state.scene.legal == [cue.move])  # noqa: B023
                await ann.see("GUIDE", "Enter: ")
                assert " ".join(cue.say.split()) in " ".join(ann.text.split())
                prompt = state.view.prompt
                await ann.press("enter")
                await ann.until(lambda: state.view.prompt != prompt or not state.scene.legal)  # noqa: B023
