import pytest
from textual.binding import Binding

from kitchen_tui import games
from kitchen_tui.ui.terminal import keys
from kitchen_tui.ui.terminal.app import KitchenApp
from kitchen_tui.ui.terminal.board import create_board
from kitchen_tui.ui.terminal.home.screen import HomeScreen
from kitchen_tui.ui.terminal.replay.screen import ReplayScreen
from kitchen_tui.ui.terminal.table.screen import TableScreen


def keys_of(bindings):
    return [binding.key for binding in Binding.make_bindings(bindings)]


@pytest.mark.parametrize(
    ("screen", "bindings"),
    [
        (HomeScreen, keys.HOME),
        (TableScreen, keys.TABLE + keys.LOBBY),
        (ReplayScreen, keys.REPLAY),
    ],
)
def test_each_key_has_one_action_and_its_screen_can_do_it(screen, bindings):
    names = keys_of([it for it in bindings if it.action != "real_game"])  # in a lesson it replaces play_again
    assert len(set(names)) == len(names)
    for binding in bindings:
        namespace, _, name = binding.action.partition("(")[0].rpartition(".")
        assert hasattr(KitchenApp if namespace == "app" else screen, f"action_{name}")


@pytest.mark.parametrize("name", games.NAMES)
def test_the_tables_keys_keep_clear_of_a_boards(name):
    board = create_board(games.load(name))
    assert set(keys_of(keys.TABLE)) & set(keys_of(board.key_help())) <= {"escape"}


def test_the_home_screen_has_two_keys_for_every_game():
    for place in range(len(games.NAMES)):
        assert keys.key_for(f"play_bots({place})")
        assert keys.key_for(f"learn({place})")
