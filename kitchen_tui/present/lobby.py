"""Between games: the six places, what stands in the way of a deal, and the buttons."""

from dataclasses import replace
from typing import NamedTuple

from kitchen_tui.games.game import SEATS
from kitchen_tui.present import commands, options, people
from kitchen_tui.present.items import Item
from kitchen_tui.present.session import TableSession
from kitchen_tui.table.protocol.messages import Person
from kitchen_tui.text import all_of, mark, retell, sentences, series, tr, trc, trn


class Place(NamedTuple):
    person: Person | None
    item: Item  # for an empty place, it may offer a way to fill it


def places(session: TableSession) -> list[Place]:
    found = []
    for person in session.table.seated:
        found.append(
            Place(person, replace(people.person_item(session, person), value=series(session.tags(person))))
        )
    found += [Place(None, replace(it, label=tr("+ add a bot"))) for it in people.add_bot(session)]
    found += [Place(None, replace(it, label=tr("+ a person"))) for it in people.add_person(session)]
    free = Place(None, Item("free", trc("a seat", "free")))
    return [*found, *[free] * SEATS[-1]][: SEATS[-1]]


def suggestion(session: TableSession) -> Item | None:
    """The one thing that the dealer would do well to change before dealing."""
    return people.seat_for_a_person(session) or options.better_options(session)


def absent(session: TableSession) -> list[Person]:
    """Those who would be dealt in although they are away."""
    return [person for person in session.table.people if person.plays_next and person.away]


def absence(session: TableSession) -> str:
    names = [person.name for person in absent(session)]
    if not names:
        return ""
    return trn(
        "{names} is away, and the game would wait at their turn.",
        "{names} are away, and the game would wait at their turns.",
        len(names),
        names=all_of(names),
    )


def caution(session: TableSession) -> str:
    """Why the next game cannot start, or what could be better about it."""
    if session.table.obstacle:
        return retell(session.table.obstacle)
    if suggested := suggestion(session):
        key = session.device.key_for(commands.TakeSuggestion())
        return (
            suggested.hint if session.device.touch else sentences(suggested.hint, tr("Press {key}.", key=key))
        )
    return absence(session) or retell(session.table.warning or "")


def start_button(session: TableSession) -> Item:
    if not session.is_dealer:
        hint = tr("The dealer will start the game.")
        if session.dealer_name:
            hint = tr("{name} will start the game.", name=session.dealer_name)
        return Item("start", tr("Waiting to start"), hint=hint, role="muted")
    button = Item("start", tr("Start the game"), commands.Deal(), role="muted")
    if len(session.table.seated) < SEATS[0]:
        hint = session.advice(
            commands.OpenBotLevels(),
            keys=mark("Invite a friend, or press {key} to add a bot."),
            touch=mark("Invite a friend, or add a bot."),
            lines=mark("Invite a friend, or type {key} to add a bot."),
        )
        return replace(button, hint=hint)
    if trouble := retell(session.table.obstacle or "") or absence(session):
        return replace(button, hint=trouble)
    hint = session.advice(
        commands.Deal(),
        keys=mark("All set. Press Enter to deal."),
        touch=mark("All set."),
        lines=mark("All set. Type {key} to deal."),
    )
    return replace(button, hint=hint, role="good")


def buttons(session: TableSession) -> list[Item]:
    """The ones that every lobby shows."""
    suggested = suggestion(session)
    second = [suggested] if suggested else people.add_bot(session)
    if session.is_dealer and not second:  # it keeps its place, so that the others do not move
        second = [Item("add_bot", tr("Add a bot"), hint=tr("All the seats are taken."), role="muted")]
    return [start_button(session), *second, *(people.step_back(session) or people.sit_or_watch(session))]
