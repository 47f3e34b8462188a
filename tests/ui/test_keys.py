import pytest
from textual.binding import Binding

from kitchen_tui import games
from kitchen_tui.present.board.presenter import BoardPresenter
from kitchen_tui.ui.terminal import keys
from kitchen_tui.ui.terminal.board import create_board
from kitchen_tui.ui.terminal.commands import Learn, PlayBots


def keys_of(bindings):
    return [binding.key for binding in Binding.make_bindings(bindings)]


@pytest.mark.parametrize("bindings", [keys.HOME, keys.TABLE + keys.LOBBY, keys.REPLAY])
def test_each_key_has_one_command(bindings):
    # In a lesson, the key for a real game replaces the one to play again. The key that leads to the lobby
    # is free once there. Someone who has stepped away has a seat, so cannot ask for one.
    shared = ("play a real game", "lobby", "take my seat back")
    names = keys_of([it for it in bindings if it.description not in shared])
    assert len(set(names)) == len(names)


@pytest.mark.parametrize("name", games.NAMES)
def test_the_tables_keys_keep_clear_of_a_boards(name):
    board = create_board(BoardPresenter(games.load(name)))
    assert set(keys_of(keys.TABLE)) & set(keys_of(board.key_help())) <= {"escape"}


def test_the_home_screen_has_two_keys_for_every_game():
    for name in games.NAMES:
        assert keys.key_for(PlayBots(name))
        assert keys.key_for(Learn(name))
