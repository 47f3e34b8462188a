"""The rows of home's three menus. What the first paint does not need is imported later."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from kitchen_tui import games
from kitchen_tui.present import commands
from kitchen_tui.present.commands import Choice
from kitchen_tui.present.items import Item, Role, grouped, labelled
from kitchen_tui.present.settings import level_label, settings_item
from kitchen_tui.text import retell, sentences, series, tr, trc
from kitchen_tui.ui.terminal import commands as home
from kitchen_tui.ui.terminal import keys

if TYPE_CHECKING:
    from kitchen_tui.games.game import Game
    from kitchen_tui.table.storage.progress import Glance, StepUp
    from net.advert import Listing


def start_items(
    loaded: "Mapping[str, Game]", own_name: str | None, yours: list[Item], *, touch: bool
) -> list[Item]:
    def row(name: str, label: str, choice: Choice, hint: str) -> Item:
        return Item(name, label, choice, hint=hint)

    quick, lessons = [], []
    for name in games.NAMES:
        game = loaded.get(name)  # its keys work before it has loaded
        title, blurb = (game.title, game.blurb) if game else ("...", "")
        quick.append(row(f"play {name}", tr("{game} with bots", game=title), home.PlayBots(name), blurb))
        lesson = tr("Learn {game}", game=title)
        lessons.append(row(f"learn {name}", lesson, home.Learn(name), tr("A two-minute lesson.")))
    starts = [
        row("host", tr("Host a table"), home.Host(), tr("Open a table that others can join.")),
        row("join", tr("Join by address"), home.AskAddress(), tr("For a table that is not listed.")),
        row(
            "here",
            tr("Play on this computer"),
            home.PlayHere(),
            tr("Two to six people, taking turns at it."),
        ),
        *quick,
        *lessons,
    ]
    name_label = tr("Name: {name}", name=own_name) if own_name else tr("Your name")
    others = [
        row("resume", tr("Resume a game"), home.OpenUnfinished(), tr("Carry on a game that you hosted.")),
        row("replay", tr("Replays"), home.OpenReplays(), tr("Step through a finished game.")),
        row("rename", name_label, commands.AskName(), tr("What others call you.")),
        settings_item(),
    ]
    if touch:  # there is no key bar, and no room for a second menu
        starts += yours
        others.append(row("help", tr("Rules"), commands.OpenRules(), tr("How to play each game.")))
        others.append(row("leave", tr("Quit"), commands.Leave(), tr("Close Kitchen.")))
    return grouped(starts, others)


def your_items(opponent_levels: Sequence[str]) -> list[Item]:
    levels = series(map(level_label, opponent_levels))
    return [
        Item("opponents", tr("Opponents"), home.OpenOpponents(), levels, tr("The bots in a quick game.")),
        Item("deck", tr("Make a deck"), home.MakeDeck(), hint=tr("Play with your own family's recipes.")),
    ]


def record_items(glance: "Glance", step: "StepUp | None", own_name: str, *, touch: bool) -> list[Item]:
    from kitchen_tui.present import progress

    items = []
    if step:
        play, hint = home.PlayNextOpponent(), progress.step_up(step)
        if not touch:
            hint = sentences(hint, tr("Press {key}.", key=keys.key_for(play)))
        value = labelled(games.title(step.game), level_label(step.level or ""))
        items.append(Item("next", tr("Next opponent"), play, value, hint, "good"))
    # Those who share this computer may all play under other names than yours.
    name, hint = glance.stats.name, tr("Wins, the cookbook, and how memory has gone.")
    is_own = name.casefold() == own_name.casefold()
    title = tr("Your record") if is_own else tr("{name}'s record", name=name)
    return [*items, Item("record", title, commands.OpenRecord(), progress.tally(glance.stats), hint)]


def table_item(listing: "Listing", listings: "list[Listing]", dot: str) -> Item:
    advert, playing = listing.advert, listing.advert.phase == "playing"
    facts = [games.title(advert.game)]
    role: Role = "muted" if playing else "good"
    if listing.obstacle:
        facts.append(listing.obstacle.label)
        hint, role = sentences(listing.obstacle.cause, tr("Press Enter for what to do.")), "alarm"
    else:
        facts.append(tr("{taken}/{seats} seats", taken=advert.seats, seats=advert.capacity))
        facts.append(trc("a table", "playing") if playing else trc("a table", "waiting"))
        if advert.private:
            facts.append(trc("a table", "private"))
        hint = tr("Press Enter to join this table, at {address}.", address=listing.address)
        if playing or advert.seats >= advert.capacity:
            hint = tr("Press Enter to watch this table, at {address}.", address=listing.address)
    if listing.shares_title(listings):
        facts.append(listing.address)
    return Item(
        f"{advert.table} {listing.address}",
        retell(advert.title),
        home.JoinListed(advert.table, listing.address),
        value=f" {dot} ".join(facts),
        hint=hint,
        role=role,
    )
