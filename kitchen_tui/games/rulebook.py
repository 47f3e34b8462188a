"""A game's rules as they are played at one table."""

from collections.abc import Mapping
from contextlib import suppress

from kitchen_tui import builtin
from kitchen_tui.games.game import Game
from kitchen_tui.games.options import BadOption, Option
from kitchen_tui.text import tr

HEADING = "\n## "


def at_table(game: Game, settings: Mapping[str, str]) -> str:
    """The rulebook with this table's numbers in it, and its options listed after "How to play"."""
    chosen = _valid(game, settings)
    rules = builtin.rulebook(game.name, {option.key: value for option, value in chosen.items()})
    if not chosen:
        return rules
    lines = [tr("{option}: {value}", option=it.label, value=it.show(value)) for it, value in chosen.items()]
    section = tr("At this table") + "\n\n" + "".join(f"- {line}\n" for line in lines)
    title, how_to_play, rest = rules.split(HEADING, maxsplit=2)
    return HEADING.join([title, how_to_play, section, rest])


def _valid(game: Game, settings: Mapping[str, str]) -> dict[Option, str]:
    """Settings come from a host and go into Markdown, so anything else is left out."""
    chosen = {}
    for option in game.options:
        with suppress(KeyError, BadOption):
            chosen[option] = option.read(settings[option.key])
    return chosen
