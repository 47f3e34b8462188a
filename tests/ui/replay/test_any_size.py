"""A replay's and a review's boards, in windows of many sizes."""

from random import Random

import pytest

from kitchen_tui import games
from kitchen_tui.present.replay.commands import NextSeat, Step
from kitchen_tui.present.replay.opening import LookBack
from kitchen_tui.present.replay.playback import review_of
from kitchen_tui.present.replay.presenter import ReplayPresenter
from kitchen_tui.table.client.replay import Replay
from kitchen_tui.ui.terminal.board import create_board
from tests.support.play import rules_of, wander
from tests.support.records import record_of
from tests.ui.board.stage import Stage
from tests.ui.board.test_any_size import SMALLEST, THEMES, check_picture, clipped, random_size

__all__ = ["clipped"]


class ReplayStage(Stage):
    def __init__(self, name, seats, theme, *, is_review):
        steps = wander(name, rules_of(name), seats, f"sizes {seats}", whim=0.1)
        super().__init__(name, steps[0].before, theme=theme)
        opened = LookBack(Replay(record_of(name, steps, seats)), [0], 0, is_review)
        self.looking_back = ReplayPresenter(opened, self.command, lambda choice: "K")
        self.board = create_board(self.looking_back.board)

    def show(self):
        self.looking_back.start()
        self.looking_back.pause()

    @property
    def letters(self):
        return "".join(self.text.split())


@pytest.mark.parametrize("seats", [2, 3, 4, 6])
@pytest.mark.parametrize("name", games.NAMES)
async def test_every_hand_is_in_sight_face_up(name, seats, clipped):
    dice = Random(seats)
    async with ReplayStage(name, seats, THEMES[0], is_review=False).open() as stage:
        for number, size in enumerate([*SMALLEST, (80, 23), *(random_size(dice) for _ in range(7))]):
            stage.ui_theme = THEMES[(number + seats) % len(THEMES)]
            stage.looking_back.playback.go(dice.randrange(stage.looking_back.playback.last))
            await stage.resize(size)
            stage.looking_back.show()
            check_picture(stage, clipped)
            for hand in stage.looking_back.board.items().open_hands():
                for item in hand.items[: 1 if name == "rummy" else None]:
                    assert "".join(stage.ui_theme.spell(item.face.name).split())[:4] in stage.letters, (
                        stage.text
                    )


@pytest.mark.parametrize("size", SMALLEST)
@pytest.mark.parametrize("name", games.NAMES)
async def test_a_reviews_sentence_is_whole_in_the_smallest_windows(name, size, clipped):
    async with ReplayStage(name, 6, THEMES[0], is_review=True).open(size) as stage:
        presenter = stage.looking_back
        for seat in range(6):
            for moment in review_of(presenter.replay, [seat]):
                check_picture(stage, clipped)
                sentence = presenter.replay.tell(moment, is_you=seat == 0)
                assert "".join(sentence.split()) in stage.letters, stage.text
                presenter.perform(Step(1))
            presenter.perform(NextSeat())
