"""The lobby controls, typed. Each word gives a request to send, or lines that answer it."""

import math
import re
from collections.abc import Callable, Iterable

from kitchen_tui import games
from kitchen_tui.games.options import BadOption
from kitchen_tui.games.phrases import listing
from kitchen_tui.games.words import Unclear, either, fold, matches, pick, without
from kitchen_tui.table.protocol import requests
from kitchen_tui.table.protocol.messages import Person, TableInfo
from kitchen_tui.ui.plain import describe

Word = Callable[[TableInfo, str], requests.Request | list[str]]

HELP = [
    "start, or again: deal. lobby: go back to the lobby.",
    "bot, bot easy, bot hard: add a bot. remove Ann: send a person or bot away.",
    "game rummy, deck Diner: choose what to play.",
    "options: hear the game's options. set target 8: change one.",
    "starter Ann, starter random: choose who goes first.",
    "timer 30, timer off: limit each turn, in seconds.",
    "lock, unlock: keep newcomers out, or let them in.",
    "stand in Ann: let a bot play for someone who is away.",
    "reseat Ann to Bo: give the seat of someone who is away to a watcher.",
    "carry on: stop waiting for the players of a resumed game.",
    "pace relaxed, pace normal, pace brisk: choose how quickly bots move.",
    "aid Ann: give a player the game's aid, or take it back.",
]


def pick_game(typed: str) -> str:
    names = {games.load(name).title: name for name in games.NAMES}
    return names[pick(typed, "game", names)]


def _person(typed: str, people: Iterable[Person], what: str = "person") -> int:
    ids = {who.name: who.id for who in people}
    if not ids:
        raise Unclear(f"There is no {what} here.")
    return ids[pick(typed, what, ids)]


def _away(table: TableInfo, typed: str) -> int:
    away = [who for who in table.seated if who.away]
    return away[0].id if len(away) == 1 and not typed else _person(typed, away, "absent player")


def _deck(table: TableInfo, typed: str) -> requests.Request:
    names = [deck.name for deck in table.decks]
    ids = {d.name if names.count(d.name) == 1 else f"{d.name} ({d.id})": d.id for d in table.decks}
    return requests.Configure(deck=ids[pick(typed, "deck", ids)])


def _options(table: TableInfo, _: str) -> list[str]:
    choices = describe.choices(table)
    for option in games.load(table.game).options:
        choices[option.key] += (
            f" {option.help} Type set {option.key.replace('_', ' ')}, then {either(option.choices)}."
        )
    return [*choices.values(), "Type help lobby for the other controls."]


def _set(table: TableInfo, typed: str) -> requests.Request:
    options = {option.key.replace("_", " "): option for option in games.load(table.game).options}
    if (cut := re.fullmatch(r"(.+?)(?: to |[ =]+)\$?([^ =]+)", typed)) is None or matches(typed, options):
        key = pick(typed, "option", options)
        raise Unclear(f"Type set {key}, then {either(options[key].choices)}.")
    labels = {option.label: option for option in options.values()}
    named = labels if matches(cut[1], labels) and not matches(cut[1], options) else options
    option = named[pick(cut[1], "option", named)]
    try:
        return requests.Configure(settings={option.key: option.read(cut[2])})
    except BadOption as bad:
        raise Unclear(str(bad)) from None


def _starter(table: TableInfo, typed: str) -> requests.Request:
    ids: dict[str, int | None] = {"random": None, "me": table.you}
    ids |= {who.name: who.id for who in table.seated}
    return requests.Configure(starter=ids[pick(typed, "starter", ids)])


def _timer(_: TableInfo, typed: str) -> requests.Request:
    if fold(typed) == "off":
        return requests.Configure(turn_time=None)
    try:
        seconds = float(typed)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise Unclear("Type timer and a number of seconds, or timer off.")
    return requests.Configure(turn_time=seconds)


def _reseat(table: TableInfo, typed: str) -> requests.Request:
    cut = re.fullmatch(r"(.+) to (.+)", typed, re.IGNORECASE)
    if cut is None:
        names = listing(who.name for who in table.watchers) or "nobody"
        raise Unclear(f"Name the absent player and a watcher: reseat Ann to Bo. Watching: {names}.")
    return requests.GiveSeat(_away(table, cut[1]), _person(cut[2], table.watchers, "watcher"))


def _aid(table: TableInfo, typed: str) -> requests.Request:
    people = [who for who in table.people if not who.bot]
    aided = {who.id for who in people if who.aided}
    return requests.Configure(aided=sorted(aided ^ {_person(typed, people)}))


def _carry_on(table: TableInfo, _: str) -> requests.Request:
    seated = table.person(table.you) in table.seated
    return requests.Pause(False) if seated and table.paused_by is not None else requests.CarryOn()


def _pause(table: TableInfo, _: str) -> requests.Request | list[str]:
    if table.pace is None:
        return ["The host's Kitchen is too old to pause."]
    return requests.Pause(True) if table.paused_by is None else ["It is paused already. Type carry on."]


def _just(request: requests.Request) -> Word:
    return lambda _table, _typed: request


WORDS: dict[str, Word] = {
    **dict.fromkeys(["start", "again", "play again"], _just(requests.Start())),
    **dict.fromkeys(
        ["bot", "add bot"], lambda _, typed: requests.AddBot(pick(typed or "normal", "level", games.LEVELS))
    ),
    "remove": lambda table, typed: requests.Remove(
        _person(typed, (p for p in table.people if p.id != table.you))
    ),
    "game": lambda _, typed: requests.Configure(game=pick_game(typed)),
    "deck": _deck,
    "options": _options,
    "set": _set,
    "starter": _starter,
    **dict.fromkeys(["timer", "turn time"], _timer),
    "lock": _just(requests.Lock(True)),
    "unlock": _just(requests.Lock(False)),
    "stand in": lambda table, typed: requests.StandIn(_away(table, without("for", typed))),
    "reseat": _reseat,
    "pause": _pause,
    **dict.fromkeys(["carry on", "unpause"], _carry_on),
    "pace": lambda _, typed: requests.Configure(pace=pick(typed, "pace", games.PACES)),
    "aid": _aid,
    "rename": lambda _, typed: requests.Rename(typed),
    "sit": _just(requests.Sit()),
    "watch": _just(requests.Watch()),
}
