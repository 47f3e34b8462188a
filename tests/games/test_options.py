import pytest

from kitchen_tui import games
from kitchen_tui.games.options import BadOption, settle

COOKOFF = games.load("cookoff").options


@pytest.mark.parametrize("name", games.NAMES)
def test_the_lobbys_choices_are_all_valid_and_include_the_default(name):
    for option in games.load(name).options:
        assert option.default in option.choices
        assert tuple(map(option.read, option.choices)) == option.choices


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        ("target", " 15.0 ", "15"),
        ("look_time", "-0", "0"),
        ("look_time", "0.5", "0.5"),
        ("burn_window", "OFF", "off"),
    ],
)
def test_a_value_is_kept_in_one_spelling(key, typed, value):
    assert settle(COOKOFF, {key: typed}) == settle(COOKOFF, {}) | {key: value}


@pytest.mark.parametrize(
    ("key", "typed", "advice"),
    [
        ("target", "4", "a whole number from 5 to 20"),
        ("target", "7.5", "a whole number from 5 to 20"),
        ("look_time", "nan", "a number from 0 to 10"),
        ("burn_window", "0", "from 1 to 30 or off"),
        ("actions", "1", "on or off"),
        ("tagret", "10", "target, look_time, burn_window, actions"),
    ],
)
def test_a_bad_option_is_refused_with_what_is_allowed(key, typed, advice):
    with pytest.raises(BadOption, match=advice):
        settle(COOKOFF, {key: typed})
