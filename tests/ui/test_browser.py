"""The settings that a browser hands back, which may be anything."""

import pytest

from kitchen_tui.table.storage.preferences import Preferences
from kitchen_tui.ui.terminal.browser import guest_preferences
from net.guests.guest import Terminal


@pytest.mark.parametrize(
    "settings",
    ["", "{", "[]", '{"motion": 7}', '{"a":' + "[" * 9000, '{"name": "Eve", "problem": "none", "newer": 1}'],
    ids=lambda settings: settings[:12],
)
def test_settings_that_make_no_sense_are_the_defaults(settings):
    preferences = guest_preferences("Bob", Terminal(settings=settings))
    assert (preferences, preferences.problem) == (Preferences(name="Bob"), None)
