"""`kitchen review`: the moments that mattered in a finished game."""

import json
import sys

import click
import msgspec

from kitchen_tui.cli.language import in_own_language, language_option
from kitchen_tui.cli.screens import open_screens
from kitchen_tui.cli.services import LocalServices
from kitchen_tui.present.flows import nothing_to_replay
from kitchen_tui.present.opening import Replaying
from kitchen_tui.table.client.replay import Replay
from kitchen_tui.table.storage.preferences import Preferences
from kitchen_tui.text import in_english
from net.errors import Refusal


@click.command("review")
@click.argument("game_id", metavar="[ID]", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print every moment found, as one JSON array.")
@click.option("--plain", is_flag=True, help="Print the review, as it does when there is no terminal.")
@language_option
def command(game_id: str | None, as_json: bool, plain: bool) -> None:
    """Show the moments that mattered in a finished game, by default the latest."""
    if as_json:
        click.echo(json.dumps(_every_moment(LocalServices().replay(game_id or _latest()))))
        return
    with in_own_language(Preferences.load().language):
        game_id = game_id or _latest()
    has_terminal = sys.stdin.isatty() and sys.stdout.isatty()
    open_screens(Replaying(game_id, is_review=True), plain=plain or not has_terminal)


def _latest() -> str:
    if game_id := next((game.id for game in LocalServices().saved_games() if game.finished), None):
        return game_id
    raise Refusal("no_such_game", nothing_to_replay())


def _every_moment(replay: Replay) -> list[dict[str, object]]:
    moments = [moment for seat in range(len(replay.names)) for moment in replay.moments(seat)]
    return [
        {
            "step": moment.step,
            "seat": moment.seat,
            "kind": moment.kind,
            "text": in_english(replay.tell(moment)),
            "moves": msgspec.to_builtins(moment.moves),
        }
        for moment in sorted(moments, key=lambda moment: moment.step)
    ]
