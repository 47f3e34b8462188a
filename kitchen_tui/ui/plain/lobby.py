"""The words that ask something of the table. Each gives a request to send, or lines that answer it."""

import math
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace

from kitchen_tui import games
from kitchen_tui.games.labels import deck_title
from kitchen_tui.games.options import BadOption, Option
from kitchen_tui.games.words import (
    Unclear,
    any_word,
    either,
    fold,
    matches,
    pick,
    set_apart,
    whole_word,
    without,
    word,
)
from kitchen_tui.present import options
from kitchen_tui.present.items import on_or_off
from kitchen_tui.present.session import TableSession
from kitchen_tui.table.protocol import requests, rights
from kitchen_tui.table.protocol.messages import Person
from kitchen_tui.text import sentences, tr
from kitchen_tui.ui.plain import describe, help_lines, words
from kitchen_tui.ui.plain.device import as_typed
from kitchen_tui.ui.plain.words import line, pick_game, pick_level, pick_word

Reply = requests.Request | list[str]
Word = Callable[[TableSession, str], Reply]  # it is given the rest of the line


def _ids(people: Iterable[Person]) -> dict[str, int]:
    return {person.name: person.id for person in people}


def _person(typed: str, people: Iterable[Person], if_nobody: str) -> int:
    if not (ids := _ids(people)):
        raise Unclear(if_nobody)
    return ids[pick(typed, "person", ids)]


def _away(session: TableSession, typed: str) -> int:
    away = [person for person in session.table.seated if person.away]
    if len(away) == 1 and not typed:
        return away[0].id
    return _person(typed, away, tr("No player is away."))


def _add_bot(_: TableSession, typed: str) -> Reply:
    return requests.AddBot(pick_level(typed) if typed else "normal")


def _remove(session: TableSession, typed: str) -> Reply:
    others = [person for person in session.table.people if person.id != session.table.you]
    return requests.Remove(_person(typed, others, tr("Nobody else is here.")))


def _dealer(session: TableSession, typed: str) -> Reply:
    if not typed:
        return [describe.dealer(session)]
    people = _ids(person for person in session.table.people if not person.bot)
    return requests.MakeDealer(pick_word(typed, {words.ME: session.table.you}, people))


def _deck(session: TableSession, typed: str) -> Reply:
    """The table has already numbered any decks that share a name."""
    ids = {deck.name: deck.id for deck in session.table.decks}
    name = pick(typed, "deck", ids, label=lambda name: deck_title(ids[name], name))
    return requests.Configure(deck=ids[name])


def _options(session: TableSession, _: str) -> Reply:
    lines = describe.choices(session)
    for option in session.game.options:
        row = f"option {option.key}"
        lines[row] = sentences(lines[row], option.help, _how_to_set(option))
    for length in options.length(session):
        lines[length.id] = sentences(lines[length.id], length.hint)
    more = tr("For more, type {choices}.", choices=line(words.HELP, word(words.LOBBY)))
    return [*lines.values(), more]


def _how_to_set(option: Option) -> str:
    values = [as_typed(option, value) for value in option.choices]
    return tr("Type {words}, then {choices}.", words=line(words.SET, option.label), choices=either(values))


def _set(session: TableSession, typed: str) -> Reply:
    """The option is named by its label or its key, with as many words as fit. The rest is the value."""
    by_key = {option.key: option for option in session.game.options}
    english = {option.english_label: option for option in session.game.options}

    def label(key: str) -> str:
        return by_key[key].label

    # A script without spaces puts none before a number either.
    parts = re.sub(r"=|(?<=[^\x00-\x7f])(?=\d)", " ", set_apart(typed, map(label, by_key))).split()
    for size in range(len(parts), 0, -1):
        name, value = " ".join(parts[:size]), " ".join(parts[size:])
        if matches(name, by_key, label):
            return _configure(by_key[pick(name, "option", by_key, label=label)], value)
        if matches(name, english):
            return _configure(english[pick(name, "option", english, label=tr)], value)
    return _configure(by_key[pick(typed, "option", by_key, label=label)], "")


def _configure(option: Option, typed: str) -> Reply:
    value = without(words.TO, typed).removeprefix("$")
    if not value:
        raise Unclear(_how_to_set(option))
    value = next((each for each in option.words if fold(option.show(each)) == fold(value)), value)
    labelled = replace(option, key=option.label)  # a refusal names the key, which is English
    try:
        return requests.Configure(settings={option.key: labelled.read(value)})
    except BadOption as bad:
        raise Unclear(str(bad)) from None


def _starter(session: TableSession, typed: str) -> Reply:
    meanings = {words.RANDOM: None, words.ME: session.table.you}
    return requests.Configure(starter=pick_word(typed, meanings, _ids(session.table.seated)))


def _timer(_: TableSession, typed: str) -> Reply:
    if matches(typed, ["off"], lambda _: on_or_off(False)):
        return requests.Configure(turn_time=None)
    with suppress(ValueError):
        if 0 < (seconds := float(typed)) < math.inf:
            return requests.Configure(turn_time=seconds)
    timer, off = word(words.TIMER), line(words.TIMER, on_or_off(False))
    raise Unclear(tr("Type {timer} and a number of seconds, or {timer_off}.", timer=timer, timer_off=off))


def _pace(_: TableSession, typed: str) -> Reply:
    return requests.Configure(pace=pick(typed, "pace", games.PACES, label=games.pace_label))


def _stand_in(session: TableSession, typed: str) -> Reply:
    return requests.StandIn(_away(session, without(words.FOR, typed)))


def _reseat(session: TableSession, typed: str) -> Reply:
    # Spaces decide if there are any, because a Chinese name may have the word in it.
    cut = re.fullmatch(rf"(.+) {any_word(words.TO)} (.+)", typed, re.IGNORECASE)
    cut = cut or re.fullmatch(rf"(.+){whole_word(words.TO)}(.+)", typed, re.IGNORECASE)
    if cut is None:
        advice = tr("Name the absent player and a watcher: {example}.", example=help_lines.reseat_example())
        raise Unclear(sentences(advice, describe.watchers(session)))
    absent = _away(session, cut[1])
    return requests.GiveSeat(absent, _person(cut[2], session.table.watchers, tr("Nobody is watching.")))


def _aid(session: TableSession, typed: str) -> Reply:
    switches = {row.label: row.choice for row in options.aid_switches(session)}
    request = switches[pick(typed, "person", switches)]
    assert isinstance(request, requests.Configure)
    return request


def _pause(session: TableSession, _: str) -> Reply:
    if session.table.paused_by is None:
        return requests.Pause(True)
    return [tr("The game is paused already. Type {carry_on} to go on.", carry_on=word(words.CARRY_ON))]


def claim_words(session: TableSession) -> dict[str, Word]:
    """Yes and no, which mean something only while a phone asks for a missing player's seat."""
    if not (session.table.claimed and rights.may_answer_claims(session.table)):
        return {}
    return {
        words.YES: lambda session, typed: requests.AnswerClaim(_claimed(session, typed), True),
        words.NO: lambda session, typed: requests.AnswerClaim(_claimed(session, typed), False),
    }


def _claimed(session: TableSession, typed: str) -> int:
    ids = {session.table.name_of(person): person for person in session.table.claimed}
    if len(ids) == 1 and not typed:
        return session.table.claimed[0]
    return ids[pick(typed, "person", ids)]


def _just(request: requests.Request) -> Word:
    return lambda _session, _typed: request


WORDS: dict[str, Word] = {
    words.START: _just(requests.Start()),
    words.AGAIN: _just(requests.Start()),
    words.BOT: _add_bot,
    words.REMOVE: _remove,
    words.DEALER: _dealer,
    words.GAME: lambda _, typed: requests.Configure(game=pick_game(typed)),
    words.DECK: _deck,
    words.OPTIONS: _options,
    words.SET: _set,
    words.STARTER: _starter,
    words.TIMER: _timer,
    words.LOCK: _just(requests.Lock(True)),
    words.UNLOCK: _just(requests.Lock(False)),
    words.STAND_IN: _stand_in,
    words.RESEAT: _reseat,
    words.PAUSE: _pause,
    words.PACE: _pace,
    words.AID: _aid,
    words.RENAME: lambda _, typed: requests.Rename(typed),
    words.STEP_AWAY: _just(requests.StepAway(True)),
    words.COME_BACK: _just(requests.StepAway(False)),
    words.SIT: _just(requests.Sit()),
    words.WATCH: _just(requests.Watch()),
}
