"""What one connection's page has been sent, and which of its presses count."""

from collections import OrderedDict
from typing import Any

from kitchen_tui.present.presses import Clock, Control, Presses
from kitchen_tui.ui.web.elements import Element, Part
from kitchen_tui.ui.web.sketch import Pressable, Sketch
from net.web.messages import Press

VERSIONS_KEPT = 64  # a press on an older picture than this is long out of date
PAGE = "page"


class Display:
    """Every picture of the page has a version. A press names the one that it was made on, and its age then.

    So a press is judged as of the moment that the finger came down, however slow the network was.
    """

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._presses = Presses(clock)
        self._version = 0
        self._sent_at: OrderedDict[int, float] = OrderedDict()  # by version
        self._parts: dict[str, Part] = {}
        self._drawings: set[str] = set()
        self._pressables: dict[str, Pressable] = {}
        self._controls: dict[str, Control] = {}
        self._first_shown: dict[str, int] = {}  # the version that brought each control
        self._cover: object = None

    def start_afresh(self) -> None:
        """A new connection's page may know nothing."""
        self._parts, self._drawings = {}, set()

    def changes(self, root: Element, sketch: Sketch, cover: object) -> dict[str, Any]:
        """The fields of a `draw` message, or none if nothing has changed. `cover` names what lies on top."""
        changed = {key: part for key, part in root.parts.items() if self._parts.get(key) != part}
        drawings = {name: svg for name, svg in sketch.drawings.items() if name not in self._drawings}
        controls = {key: control for key, (control, _) in sketch.pressables.items()}
        is_same = controls == self._controls
        if changed or not is_same:
            self._note_version(controls, cover)
        self._parts, self._pressables, self._controls = root.parts, sketch.pressables, controls
        self._drawings |= drawings.keys()
        if is_same and not (changed or drawings):
            return {}
        return {"version": self._version, "parts": changed, "drawings": drawings}

    def _note_version(self, controls: dict[str, Control], cover: object) -> None:
        self._version += 1
        self._sent_at[self._version] = self._clock.time()
        if len(self._sent_at) > VERSIONS_KEPT:
            self._sent_at.popitem(last=False)
        if cover != self._cover:
            self._cover = cover
            self._presses.cover_changed()
        self._first_shown = {
            key: self._first_shown[key] if self._controls.get(key) == control else self._version
            for key, control in controls.items()
        }
        self._presses.show(PAGE, controls.values())

    def judge(self, press: Press) -> Pressable | None:
        """What was pressed, if the press counts."""
        if press.echo:
            return None
        sent_at = self._sent_at.get(press.version)
        if sent_at is None or press.version < self._first_shown.get(press.key, self._version + 1):
            return None
        late_by = max(self._clock.time() - sent_at - press.age, 0)
        return self._pressables[press.key] if self._presses.tap(PAGE, press.key, late_by) else None
