"""The flows as the app runs them: questions are dialogs, and a table or a replay is a screen."""

import time
from typing import TYPE_CHECKING

from kitchen_tui import games
from kitchen_tui.games.phrases import entry
from kitchen_tui.present.flows import Flows, seat_in_use, who_plays
from kitchen_tui.present.items import Item, Menu, Question, confirmation, labelled
from kitchen_tui.present.opening import Joining
from kitchen_tui.table.client.party import Party
from kitchen_tui.table.client.services import TableOptions
from kitchen_tui.table.protocol.requests import MAX_NAME
from kitchen_tui.table.storage.formats import SavedGame
from kitchen_tui.table.storage.preferences import login_name
from kitchen_tui.text import all_of, series, tr, trn
from kitchen_tui.ui.terminal.commands import Pick
from kitchen_tui.ui.terminal.themed_app import ThemedApp
from kitchen_tui.ui.terminal.widgets.dialogs import MenuDialog
from kitchen_tui.ui.terminal.widgets.field import TextDialog
from net.errors import Refusal

if TYPE_CHECKING:
    from kitchen_tui.table.client.replay import Replay
    from net.advert import Listing

MAX_ADDRESS = 260
MAX_CODE = 60
MAX_NAMES = 140


class ScreenFlows(Flows):
    """They wait for screens, so they run in a worker."""

    plain = False

    def __init__(self, app: ThemedApp) -> None:
        super().__init__(app.services, app.preferences.name or login_name())
        self.goes_home = False  # from the last table, even if the command line led straight to it
        self._app = app
        self._joining = app.opening if isinstance(app.opening, Joining) else Joining()

    async def _ask(self, question: Question, *, appending: bool = False) -> str | None:
        return await self._app.push_screen_wait(TextDialog(question, appending=appending))

    async def _pick(self, menu: Menu) -> str | None:
        chosen = await self._app.push_screen_wait(MenuDialog(menu))
        return chosen.value if isinstance(chosen, Pick) else None

    async def rename(self) -> None:
        question = Question(tr("Your name"), tr("What should the others call you?"), MAX_NAME, self.name)
        if name := await self._ask(question):
            self.name = name
            self._app.prefer("name", name)

    async def host_new(self) -> str | None:
        last = self._app.preferences.game
        options = TableOptions(game=last if last in games.NAMES else None)
        return await self.host(options) if await self._has_name() else None

    async def join_address(self) -> str | None:
        text = tr("Type the address that the host's lobby shows, such as 192.168.1.20 or 192.168.1.20:6742.")
        typed = await self._ask(Question(tr("Join by address"), text, MAX_ADDRESS))
        return await self.join_named(typed.removeprefix("kitchen join").strip()) if typed else None

    async def join_named(self, where: "str | Listing") -> str | None:
        return await self.join(where, self._joining) if await self._has_name() else None

    async def make_deck(self) -> str | None:
        from kitchen_tui.ui.terminal.deck_making.screen import DeckScreen

        play = await self._app.push_screen_wait(DeckScreen())
        if play and play.with_bots:
            return await self.play_bots(play.game, self._app.preferences.opponent_levels, play.deck)
        if play and await self._has_name():
            return await self.host(TableOptions(game=play.game, deck=play.deck))
        return None

    async def _has_name(self) -> bool:
        if not self._app.preferences.name:
            await self.rename()
        return bool(self._app.preferences.name)

    async def ask_code(self, refusal: Refusal) -> str | None:
        if self._joining.code:  # a wrong code from the command line is an error; one typed here is not
            raise refusal
        text = tr("Ask the host for the three words in their lobby.")
        text = text if refusal.code == "code_needed" else str(refusal)
        return await self._ask(Question(tr("This table is private"), text, MAX_CODE))

    async def ask_rejoin(self, name: str, in_use: bool) -> bool:
        text = seat_in_use(name) if in_use else tr("This table has kept a seat for {name}.", name=name)
        yes = Item("yes", tr("Move that seat here") if in_use else tr("Take that seat"), Pick(name))
        title, no = tr("Rejoin as {name}?", name=name), tr("Join as a new player")
        return await self._pick(confirmation(title, text, yes, no, harmful=in_use)) is not None

    async def ask_names(self, last: str, problem: str | None) -> str | None:
        # Typing replaces the last party, and adds to a list that is unfinished or was refused.
        question = Question(tr("Play on this computer"), problem or who_plays(), MAX_NAMES, last)
        return await self._ask(question, appending=bool(problem) or last.endswith(", "))

    async def ask_saved_game(self, saved: list[SavedGame]) -> str | None:
        title = tr("Replays") if saved[0].finished else tr("Resume a game")
        return await self._pick(Menu(title, [*map(_saved_game_item, saved)], out=tr("Cancel"), wide=True))

    async def sit(self, party: Party) -> str | None:
        from kitchen_tui.ui.terminal.table.screen import TableScreen

        screen = TableScreen(party)
        parting = await self._app.push_screen_wait(screen)
        self.goes_home = screen.presenter.goes_home
        if isinstance(parting, Refusal):
            raise parting
        return parting

    async def show_replay(self, replay: "Replay", *, is_review: bool) -> None:
        from kitchen_tui.present.replay.opening import saved
        from kitchen_tui.ui.terminal.replay.screen import ReplayScreen

        await self._app.push_screen_wait(ReplayScreen(saved(replay, self.name, is_review=is_review)))


def _saved_game_item(game: SavedGame) -> Item:
    facts = [trn("{count} move", "{count} moves", game.moves)]
    if game.arriving_from:
        facts.append(tr("on its way from {name}", name=game.arriving_from))
    if game.winners:
        facts.append(tr("won by {names}", names=all_of(game.shown_winners)))
    return Item(
        game.id,
        labelled(games.title(game.game), series(game.shown_names)),
        Pick(game.id),
        value=time.strftime("%Y-%m-%d %H:%M", time.localtime(game.started)),
        hint=entry(game.shown_title, series(facts)),
    )
