"""Decides which keys, taps and typed lines count.

A press should do what its owner saw, and people press twice, hold keys down and press a moment too late.
So a front end reports every control that it shows: where it is, and what it means. `Presses` remembers
since when each has been there with that meaning, and lets a press count only if that was long enough
for it to be seen. It does not matter how the control got there. A new question, a selection, a dialog,
the end of the game and a rival's move are all the same to it.

There are three refinements. The same key, or a tap at the same place, does not count twice in quick
succession, nor straight after it was ignored. A harmless control, such as drawing from the deck, takes a
first press at once. And a dialog that someone has just asked for takes a different key at once, so that
they can type ahead.

Every press gets a verdict, so that a front end can show that it was ignored.
"""

from collections.abc import Callable, Hashable, Iterable
from math import inf
from typing import NamedTuple, Protocol

SEEN = 0.4  # seconds; nobody takes in something new and acts on it sooner
HANDOVER = 0.7  # and at a shared terminal, the last player needs this long to let go
FIRST_REPEAT = 0.7  # a held key has begun to repeat by now
REPEAT = 0.12  # and then repeats at least this often
HEARD = 2.0  # nobody hears a question and types its answer sooner

Verdict = Callable[[bool], object]  # it is told whether the press counts


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    """An asyncio event loop is one."""

    def time(self) -> float: ...

    def call_later(self, delay: float, callback: Callable[[], object], /) -> Timer: ...


class Control(NamedTuple):
    """Something that can be pressed. If its place or its meaning changes, it is a new one."""

    place: Hashable
    meaning: object
    harmless: bool = False
    wait: float = SEEN  # with 0, every press counts: it turns a page, say


class _Shown(NamedTuple):
    control: Control
    since: float
    asked_for: bool


class _Undecided(NamedTuple):
    """A key that may be deliberate, or the first repeat of one that is being held."""

    still_shown: Callable[[], bool]
    verdict: Verdict
    timer: Timer


class Presses:
    """One screen's. A `part` is any name for a group of controls that are shown together."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._parts: dict[Hashable, dict[Hashable, _Shown]] = {}
        self._cover_changed_at = -inf
        self._cursor_jumped_at = -inf
        self._tapped: tuple[Hashable, Hashable] | None = None  # the last tap that counted
        self._tapped_at = -inf
        self._ignored: tuple[Hashable, Hashable] | None = None  # and the last that did not
        self._ignored_at = -inf
        self._key = ""
        self._key_at = -inf
        self._gap = inf  # since this key was last down
        self._counted_at = -inf  # of this key's latest press that was not ignored, this one included
        self._counted_before_at = -inf  # and of the one before that
        self._undecided: _Undecided | None = None

    # What is on the screen

    def show(self, part: Hashable, controls: Iterable[Control], *, asked_for: bool = False) -> None:
        """Call it whenever the part is drawn. It is `asked_for` if only its owner's press brings it up."""
        now, before = self._clock.time(), self._parts.get(part)
        shown = self._parts[part] = {}
        for control in controls:
            old = before.get(control.place) if before else None
            if old and old.control == control:
                shown[control.place] = old
            else:
                shown[control.place] = _Shown(control, now, asked_for and before is None)

    def forget(self, part: Hashable) -> None:
        self._parts.pop(part, None)

    def cover_changed(self) -> None:
        """A dialog or a screen has come, gone or changed shape, so something else is under a finger."""
        self._cover_changed_at = self._clock.time()

    def cursor_jumped(self) -> None:
        """The cursor has moved though no key moved it, so Enter means something else."""
        self._cursor_jumped_at = self._clock.time()

    # Taps and clicks

    def tap(self, part: Hashable, place: Hashable, late_by: float = 0) -> bool:
        """Whether a tap counts. `late_by` is the time lost on a network, or waiting for a busy app."""
        now, shown = self._clock.time() - late_by, self._find(part, place)
        if shown is None:
            return False
        is_second = now - self._tapped_at < SEEN
        if shown.control.wait == 0 and self._tapped == (part, place):
            counts = True
        elif now - max(shown.since, self._cover_changed_at) >= max(shown.control.wait, SEEN):
            is_doubled = is_second and self._tapped == (part, place)
            follows_ignored = now - self._ignored_at < SEEN and self._ignored == (part, place)
            counts = not is_doubled and (shown.control.harmless or not follows_ignored)
        else:
            counts = shown.control.harmless and not is_second and now - self._cover_changed_at >= SEEN
        if counts:
            self._tapped, self._tapped_at, self._key = (part, place), now, ""
        else:
            self._ignored, self._ignored_at = (part, place), now
        return counts

    # Keys

    def key_down(self, key: str, late_by: float = 0) -> None:
        """Call it for every key, before anything acts on it."""
        is_same = key == self._key
        self._decide(meant=not is_same)
        now = self._clock.time() - late_by
        self._gap = now - self._key_at if is_same else inf
        self._counted_before_at = self._counted_at if is_same else -inf
        self._key, self._key_at, self._counted_at = key, now, now

    def key(self, part: Hashable, place: Hashable, verdict: Verdict) -> None:
        """Judge the key that has just gone down as a press of this control. It may take a moment."""
        shown = self._find(part, place)
        if shown and shown.control.wait == 0:
            verdict(True)
        elif shown and (shown.control.harmless or self._was_seen(shown)):
            self._judge_key(
                lambda: self._find(part, place) is shown, verdict, harmless=shown.control.harmless
            )
        else:
            self._ignore_key(verdict)

    def shortcut(self, verdict: Verdict) -> None:
        """The same, for a key that always means one thing."""
        self._judge_key(lambda: True, verdict, harmless=True)

    def _was_seen(self, shown: _Shown) -> bool:
        if self._key_at - self._cursor_jumped_at < SEEN:
            return False
        return shown.asked_for or self._key_at - shown.since >= shown.control.wait

    def _judge_key(self, still_shown: Callable[[], bool], verdict: Verdict, *, harmless: bool) -> None:
        # The echo of a press that came too soon may do what is harmless, and nothing else.
        since_last = self._key_at - self._counted_before_at if harmless else self._gap
        if self._gap < REPEAT or since_last < SEEN:
            self._ignore_key(verdict)
        elif since_last < FIRST_REPEAT:  # it counts unless it comes again at once
            self._decide(meant=False)
            self._undecided = _Undecided(still_shown, verdict, self._clock.call_later(REPEAT, self._decide))
        else:
            verdict(True)

    def _ignore_key(self, verdict: Verdict) -> None:
        self._counted_at = self._counted_before_at
        verdict(False)

    def _decide(self, *, meant: bool = True) -> None:
        if undecided := self._undecided:
            self._undecided = None
            undecided.timer.cancel()
            undecided.verdict(meant and undecided.still_shown())

    def _find(self, part: Hashable, place: Hashable) -> _Shown | None:
        return self._parts.get(part, {}).get(place)


class TypedLines:
    """The same for the line mode: a line that was typed for one question does not answer the next.

    A terminal shows us a line only when it is finished, so we cannot see when it was begun.
    """

    def __init__(self) -> None:
        self._asked_at = 0.0
        self._grace = 0.0
        self._silent = False

    def asked(self, now: float) -> None:
        # If the last question ran out with no line typed, its answer may be half typed.
        self._asked_at, self._grace, self._silent = now, HEARD if self._silent else 0, True

    def admits(self, arrived: float) -> bool:
        """Whether a line that arrived then can be meant for the current question. Call it for every line."""
        meant = arrived >= self._asked_at + self._grace
        self._grace, self._silent = 0, False
        return meant
