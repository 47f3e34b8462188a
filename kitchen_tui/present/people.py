"""The rows about the people at a table. They offer only what the table will grant."""

from kitchen_tui.games.game import SEATS
from kitchen_tui.games.phrases import entry
from kitchen_tui.present import commands
from kitchen_tui.present.commands import Choice
from kitchen_tui.present.items import Item, Role, numbered
from kitchen_tui.present.names import shortened
from kitchen_tui.present.session import TableSession
from kitchen_tui.table.protocol import requests, rights
from kitchen_tui.table.protocol.messages import Person
from kitchen_tui.text import sentences, series, tr, trc, trn

NAME_ON_BUTTON = 6  # letters


def facts(session: TableSession, person: Person) -> list[str]:
    found = session.tags(person)
    if person.seat is None and person.plays_next:
        found.append(tr("plays next"))
    elif person.seat is None:
        found.append(tr("waiting for a seat") if person.wants_seat else tr("watching"))
    if person.wins:
        found.append(trn("{count} win", "{count} wins", person.wins))
    return found


def person_item(session: TableSession, person: Person) -> Item:
    table, about = session.table, series(facts(session, person))
    choice: Choice | None = None
    notes = [entry(person.name, about)] if about else []
    if person.id == table.you and (session.watching or session.phase != "playing"):
        choice = commands.AskName()
        notes.append(tr("Choose this seat to change the name."))
    else:
        if person.id == table.dealer:
            notes.append(tr("The dealer chooses the game and starts it."))
        if person.plain:
            notes.append(tr("The line mode's scroll-back remembers flips."))
        if person.id != table.you and person_choices(session, person):
            choice = commands.OpenPerson(person.id)
            notes.append(tr("Choose them to see what can be done."))
    role: Role = "alarm" if person.away else "text"
    return Item(f"person {person.id}", person.name, choice, about, sentences(*notes), role)


def person_choices(session: TableSession, person: Person) -> list[Item]:
    """What the dealer can do about someone, and anyone about a person at their own computer."""
    table, phase, name = session.table, session.phase, person.name
    playing, items = phase == "playing" and person.seat is not None, []
    if person.id in session.party.ids:
        hint = tr("They stop playing.")
        if playing:
            hint = tr("Their seat is kept, and adding them again takes it back.")
        label = tr("{name} leaves this computer", name=name)
        items.append(Item("let_go", label, commands.LetGo(person.id), hint=hint))
        if not playing:
            return items
    elif rights.may_make_dealer(table, phase, person):
        label, hint = (
            tr("Make {name} the dealer", name=name),
            tr("The dealer chooses the game and starts it."),
        )
        items.append(Item("dealer", label, requests.MakeDealer(person.id), hint=hint))
    if rights.may_stand_in(table, phase, person):
        hint = tr("{name} gets the seat back on returning.", name=name)
        items.append(Item("stand_in", tr("Let a bot stand in"), requests.StandIn(person.id), hint=hint))
    if rights.may_give_seat(table, phase, person):
        hint = tr("For good: {name} cannot take it back.", name=name)
        for taker in rights.seat_takers(table):
            label = tr("Give the seat to {name}", name=taker.name)
            items.append(Item(f"give {taker.id}", label, requests.GiveSeat(person.id, taker.id), hint=hint))
    if rights.may_remove(table, phase, person):
        items += _removals(session, person, playing=playing)
    return items


def _removals(session: TableSession, person: Person, *, playing: bool) -> list[Item]:
    invite, name = session.table.invite, person.name
    is_open = invite.port is not None and not (person.bot or invite.private or session.table.locked)
    notes = [tr("A bot finishes this game in their seat.") if playing else tr("They leave the table.")]
    if is_open:
        notes.append(tr("They could join again as someone new."))
    elif invite.private and not person.bot:
        notes.append(tr("The table gets a new code."))
    label, remove = tr("Remove {name}", name=name), requests.Remove(person.id)
    items = [Item("remove", label, remove, hint=sentences(*notes), role="alarm")]
    if is_open:
        label, hint = (
            tr("Remove, and lock the table"),
            tr("Nobody new can join, so {name} stays out.", name=name),
        )
        items.append(Item("shut_out", label, commands.RemoveAndLock(person.id), hint=hint, role="alarm"))
    return items


def seat_for_a_person(session: TableSession) -> Item | None:
    """For the dealer, where someone is waiting for a seat that a bot has."""
    table = session.table
    waiting = [who for who in table.watchers if who.wants_seat and not (who.bot or who.plays_next)]
    bots = [who for who in table.people if who.bot and who.plays_next]
    if not (waiting and bots and session.phase != "playing"):
        return None
    person, bot = waiting[0], bots[-1]
    if not rights.may_remove(table, session.phase, bot):
        return None
    hint = tr(
        "{name} is waiting for a seat, and can have that of the bot {bot}.", name=person.name, bot=bot.name
    )
    names = tuple(who.name for who in table.people)
    label = tr("Seat {name}", name=shortened(names, NAME_ON_BUTTON)[table.people.index(person)])
    return Item("suggestion", label, requests.Remove(bot.id), hint=hint, role="accent")


def claim_answers(session: TableSession) -> list[Item]:
    """For each missing player who someone with a phone says that they are."""
    table, items = session.table, []
    for person in table.claimed if rights.may_answer_claims(table) else ():
        name = table.name_of(person)
        yes, hint = (
            tr("Yes, it is {name}", name=name),
            tr("That phone gets {name}'s seat and cards.", name=name),
        )
        items.append(Item(f"yes {person}", yes, requests.AnswerClaim(person, True), hint=hint, role="good"))
        no = tr("No, it is not {name}", name=name)
        items.append(Item(f"no {person}", no, requests.AnswerClaim(person, False), role="alarm"))
    return items


def take_back_dealing(session: TableSession) -> list[Item]:
    """For a host who has passed the role on."""
    me = session.state.me
    if not (me and rights.may_make_dealer(session.table, session.phase, me)):
        return []
    hint = tr("The dealer chooses the game and starts it.")
    return [Item("dealer", tr("Be the dealer again"), requests.MakeDealer(me.id), hint=hint)]


def add_bot(session: TableSession) -> list[Item]:
    if not (session.is_dealer and len(session.table.seated) < SEATS[-1]):
        return []
    return [Item("add_bot", tr("Add a bot"), commands.OpenBotLevels(), hint=tr("Fill a seat with a bot."))]


def bot_levels() -> list[Item]:
    rows = [
        ("normal", trc("a bot's level", "Normal"), tr("Plays about as well as a person paying attention.")),
        ("easy", trc("a bot's level", "Easy"), tr("Tries to win, and often slips.")),
        ("hard", trc("a bot's level", "Hard"), tr("Misses very little.")),
    ]
    return numbered([Item(level, label, requests.AddBot(level), hint=hint) for level, label, hint in rows])


def add_person(session: TableSession) -> list[Item]:
    """During a game it brings back someone whose seat is kept, or adds them to the next one."""
    has_room = len(session.table.seated) < SEATS[-1] or session.table.awaited
    if not (session.party.can_grow and has_room) or session.lesson:
        return []
    hint = tr("Someone else who plays at this computer.")
    return [Item("add_person", tr("Add a person here"), commands.AskSharer(), hint=hint)]


def sit_or_watch(session: TableSession) -> list[Item]:
    if rights.may_sit(session.table, session.phase):
        return [Item("seat", tr("Sit down"), commands.Sit(), hint=tr("Take a free seat for the next game."))]
    if not rights.may_watch(session.table, session.phase):
        return []
    if session.party.is_shared:
        name = session.table.name_of(session.table.you)
        hint = tr("{name} watches the next game, and the others here play.", name=name)
        return [Item("seat", tr("Sit out"), requests.Watch(), hint=hint)]
    hint = tr("Give up your seat in the next game, and watch it.")
    return [Item("seat", tr("Watch"), requests.Watch(), hint=hint)]


def step_away(session: TableSession) -> list[Item]:
    """For the host, whose computer has to stay. Anyone else can simply leave."""
    if session.watching or not (session.party.machine and session.table.invite.port):
        return []
    hint = tr("A bot plays instead, and this screen shows the table with no hand.")
    return [Item("step_away", tr("Step away"), requests.StepAway(True), hint=hint)]


def step_back(session: TableSession) -> list[Item]:
    if not session.has_stepped_away:
        return []
    hint = tr("The bot stops playing, and the cards come back to this screen.")
    return [Item("step_back", tr("Take my seat back"), commands.StepBack(), hint=hint, role="accent")]


def lock(session: TableSession, *, short: bool = False) -> list[Item]:
    if not (session.is_dealer and session.table.invite.port):
        return []
    if session.table.locked:
        label = tr("Unlock") if short else tr("Unlock the table")
        return [Item("lock", label, requests.Lock(False), hint=tr("Let new people in again."))]
    label = tr("Lock") if short else tr("Lock the table")
    return [Item("lock", label, requests.Lock(True), hint=tr("Let nobody new in."))]
