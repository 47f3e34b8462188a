"""The table's commands that need no menu: buttons on the board, and keys."""

from collections.abc import Callable
from dataclasses import replace

from kitchen_tui.present import commands, dialogs, lobby, people
from kitchen_tui.present.commands import Choice
from kitchen_tui.present.items import Item
from kitchen_tui.present.presses import Control
from kitchen_tui.present.replay.opening import replay_item, review_item
from kitchen_tui.present.session import TableSession
from kitchen_tui.text import tr


def board_commands(session: TableSession, allows: Callable[[Choice], bool]) -> list[Item]:
    play_again, real_game, _ = dialogs.after_game_items(session)
    menu = Item("table_menu", tr("Menu"), commands.OpenTableMenu())
    look_back = [_with_key(session, review_item()), _with_key(session, replay_item())]
    go_on = [dialogs.carry_on_item(), *people.step_back(session)]
    offered = [*look_back, play_again, real_game, *go_on, menu]
    return [item for item in offered if item.choice and allows(item.choice)]


def _with_key(session: TableSession, item: Item) -> Item:
    return replace(item, key=session.device.key_for(item.choice).upper()) if item.choice else item


def timely_keys(session: TableSession, allows: Callable[[Choice], bool]) -> list[Control]:
    """The commands whose keys come and go with what others do. Each is its own place."""
    if not session.is_seated:
        return []
    suggested = lobby.suggestion(session)
    meanings: dict[commands.Command, object] = {
        commands.PlayAgain(): None,
        commands.PlayRealGame(): None,
        commands.BackToLobby(): None,
        commands.CarryOn(): session.table.waiting,
        commands.TakeSuggestion(): suggested and suggested.choice,
    }
    return [Control(command, meaning) for command, meaning in meanings.items() if allows(command)]
