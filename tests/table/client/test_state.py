import copy
import json

import pytest

from kitchen_tui import games
from kitchen_tui.table.client.state import ClientState
from net.errors import Refusal
from tests.support.tables import play


def strings(value, path=()):
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from strings(item, (*path, key))


def with_value(message, path, value):
    message = holder = json.loads(json.dumps(message))
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    return message


@pytest.mark.parametrize("game", games.NAMES)
async def test_a_view_that_names_any_piece_not_in_the_deck_is_refused_in_a_sentence(tables, game):
    ann, _ = players = await tables.deal("Ann", "Bob", game=game)
    await play(players)
    pieces = {text for _, text in strings(ann.last["deck"]["deck"])} | {"A1", "B2", "C3", "D4"}
    state, tried = ClientState(), set()
    for message in ann.seen:
        for path, text in strings(message) if message["type"] == "view" else []:
            kind = tuple(key for key in path if isinstance(key, str) and key not in pieces)
            if text in pieces and kind not in tried:
                tried.add(kind)
                with pytest.raises(Refusal, match="cannot show"):
                    copy.copy(state).take(with_value(message, path, "Moon Cheese"))
        state.take(message)
    assert len(tried) > 6


@pytest.mark.parametrize(
    ("game", "path", "count"),
    [
        ("cookoff", ("target",), 0),
        ("cookoff", ("target",), 10**9),
        ("cookoff", ("max_flips",), 10**9),
        ("cookoff", ("chefs", 1, "cards"), 10**9),
        ("rummy", ("cooks", 1, "cards"), -1),
        ("rummy", ("cooks", 1, "spare"), 10**9),
    ],
)
async def test_a_view_with_a_count_that_no_screen_could_draw_is_refused(tables, game, path, count):
    ann, _ = await tables.deal("Ann", "Bob", game=game)
    state = ClientState()
    for message in ann.seen:
        state.take(message)
    with pytest.raises(Refusal, match="cannot show"):
        state.take(with_value(ann.view, ("game", *path), count))
