import pytest

from kitchen_tui.present.presses import FIRST_REPEAT, HANDOVER, REPEAT, SEEN, Control, Presses
from tests.support.clock import PressClock

DISCARD, END, DRAW = (
    Control("here", "discard"),
    Control("here", "end"),
    Control("here", "draw", harmless=True),
)
SOON = [0.02, 0.15, 0.3, SEEN - 0.01]


class Screen:
    def __init__(self, *controls, asked_for=False):
        self.clock = PressClock().stop()
        self.presses, self.verdicts = Presses(self.clock), []
        self.presses.show("part", controls, asked_for=asked_for)

    def show(self, *controls):
        self.presses.show("part", controls)

    def tap(self, after, place="here"):
        self.clock.wait(after)
        return self.presses.tap("part", place)

    def key(self, after, key="enter"):
        """Returns the verdict, or None while there is none yet."""
        self.clock.wait(after)
        self.presses.key_down(key)
        given = len(self.verdicts)
        self.presses.key("part", "here", self.verdicts.append)
        return self.verdicts[-1] if self.verdicts[given:] else None


BOTH = pytest.mark.parametrize("press", [Screen.tap, Screen.key])


@BOTH
@pytest.mark.parametrize("soon", SOON)
def test_a_control_counts_once_it_has_meant_the_same_for_long_enough(press, soon):
    screen = Screen(DISCARD)
    screen.clock.wait(5)
    screen.show(END)
    assert press(screen, soon) is False
    screen.show(END)  # drawing it again changes nothing
    assert press(screen, 1) is True


@BOTH
@pytest.mark.parametrize("control", [DISCARD, DRAW])
@pytest.mark.parametrize("soon", SOON)
def test_a_doubled_press_counts_once(press, control, soon):
    screen = Screen(control)
    assert [press(screen, 1), press(screen, soon)] == [True, False]


@BOTH
def test_the_second_half_of_a_late_doubled_press_does_not_count_either(press):
    screen = Screen(DISCARD)
    assert [press(screen, 0.3), press(screen, 0.25), press(screen, 1)] == [False, False, True]


@BOTH
def test_a_harmless_control_takes_a_first_press_at_once(press):
    assert press(Screen(DRAW), 0.01) is True


@BOTH
def test_a_control_that_has_gone_takes_no_press(press):
    screen = Screen(DRAW)
    screen.presses.forget("part")
    assert press(screen, 1) is False


@BOTH
def test_a_control_that_steps_takes_every_press(press):
    screen = Screen(Control("here", "next", harmless=True, wait=0))
    assert [press(screen, 0.05) for _ in range(5)] == [True] * 5


@BOTH
def test_the_next_hand_waits_longer(press):
    look = Control("here", "look", wait=HANDOVER)
    assert (press(Screen(look), HANDOVER - 0.05), press(Screen(look), HANDOVER + 0.05)) == (False, True)


def test_a_key_that_waited_for_a_busy_app_is_judged_as_of_its_arrival():
    screen = Screen(DISCARD)
    screen.clock.wait(1)
    screen.presses.key_down("enter", late_by=0.8)
    screen.presses.key("part", "here", screen.verdicts.append)
    assert screen.verdicts == [False]


def test_quick_taps_at_different_places_all_count():
    screen = Screen(*(Control(place, place, harmless=True) for place in range(4)))
    screen.clock.wait(1)
    assert [screen.tap(0.05, place) for place in range(4)] == [True] * 4


@pytest.mark.parametrize("control", [DISCARD, DRAW])
def test_a_tap_that_was_meant_for_a_dialog_does_not_reach_what_was_under_it(control):
    screen = Screen(control)
    screen.clock.wait(5)
    screen.presses.cover_changed()
    assert [screen.tap(0.2), screen.tap(1)] == [False, True]


def test_enter_does_not_count_just_after_the_cursor_has_jumped():
    screen = Screen(DISCARD, asked_for=True)
    screen.clock.wait(5)
    screen.presses.cursor_jumped()
    assert [screen.key(0.2), screen.key(1)] == [False, True]


def test_a_dialog_that_was_asked_for_takes_a_key_at_once_but_not_a_tap_nor_a_row_that_changed():
    assert Screen(DISCARD, asked_for=True).key(0) is True
    assert Screen(DISCARD, asked_for=True).tap(0.1) is False
    screen = Screen(DISCARD, asked_for=True)
    screen.show(END)
    assert screen.key(0) is False


@pytest.mark.parametrize("begins", [0.1, 5], ids=["too soon", "in time"])
@pytest.mark.parametrize("first_repeat", [0.25, 0.5, FIRST_REPEAT - 0.01])
def test_a_held_key_counts_no_more_than_its_first_press_and_every_press_gets_a_verdict(begins, first_repeat):
    screen = Screen(DISCARD)
    for gap in [begins, first_repeat, *[0.04] * 30]:
        screen.key(gap)
    screen.clock.wait(1)
    assert screen.verdicts == [begins > SEEN, *[False] * 31]


@pytest.mark.parametrize("changes", [False, True])
def test_a_quick_second_key_counts_once_it_is_known_not_to_be_held_if_its_control_is_still_there(changes):
    screen = Screen(DISCARD)
    assert [screen.key(1), screen.key(0.5)] == [True, None]
    screen.show(END if changes else DISCARD)
    screen.clock.wait(REPEAT)
    assert screen.verdicts == [True, not changes]
