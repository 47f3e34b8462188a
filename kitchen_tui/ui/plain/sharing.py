"""The line mode's words for several people at one computer."""

from enum import Enum, auto

from kitchen_tui.games.api import Move
from kitchen_tui.games.game import Game
from kitchen_tui.games.phrases import LOOK, entry, type_one_of
from kitchen_tui.games.scene import AnyScene
from kitchen_tui.games.sharing import Cover, Interrupt, Look
from kitchen_tui.games.words import Unclear, command, either, pick, vocabulary, word
from kitchen_tui.present.items import on_or_off
from kitchen_tui.present.session import TableSession
from kitchen_tui.table.client.party import Party
from kitchen_tui.table.protocol.requests import MAX_NAME
from kitchen_tui.text import ENGLISH, Reader, reading, tr
from kitchen_tui.ui.plain import words
from net.text import clean


class Verb(Enum):
    LOOK = auto()
    HIDE = auto()
    INTERRUPT = auto()
    DECLINE = auto()


def question(game: Game, scene: AnyScene) -> list[str]:
    """What to say to people who are asked for a move while their hands are covered."""
    assert scene.shared
    if window := game.sharing.window(scene.view):
        verb = game.typing.spell(scene, window.interrupt)
        offers = [f"{verb} {scene.names[move.seat]}" for move in scene.legal if isinstance(move, Interrupt)]
        return [scene.shared.words, type_one_of([*offers, word(words.NOBODY)])]
    kinds = {type(move): move for move in reversed(scene.legal) if not isinstance(move, Look)}
    moves = [game.typing.spell(scene, move) for move in reversed(kinds.values())]
    if not moves:
        return [scene.shared.words, type_one_of([word(LOOK)])]
    advice = tr("Type {look}, or a move such as {moves}.", look=word(LOOK), moves=either(moves))
    return [scene.shared.words, advice]


def uncovered(game: Game, scene: AnyScene) -> list[str]:
    """The hand that has just been asked for, unless the question that follows will say it."""
    hand, briefing = game.typing.answer(scene, "hand"), game.typing.briefing(scene) if scene.legal else []
    return [] if isinstance(hand, list) and hand[0] in briefing else [game.wording.holding(scene)]


def move(party: Party, typed: str) -> Move | None:
    """The move for one of the words that only a shared game has."""
    game, scene = party.state.game, party.state.scene
    if not (game and scene and scene.shared) or scene.view.outcome:
        return None
    seats = {person.name: person.seat for person in party.people if person.seat is not None}
    verbs = vocabulary({LOOK: Verb.LOOK, words.HIDE: Verb.HIDE})
    offers = [move for move in scene.legal if isinstance(move, Interrupt)]
    if offers and (window := game.sharing.window(scene.view)):
        verbs[game.typing.spell(scene, window.interrupt)] = Verb.INTERRUPT
        verbs |= vocabulary({words.NOBODY: Verb.DECLINE})
        with reading(Reader(ENGLISH)):
            verbs[game.typing.spell(scene, window.interrupt)] = Verb.INTERRUPT
    match command(typed, verbs):
        case Verb.LOOK, "" if scene.shared and scene.shared.holder is not None:
            return Look(scene.shared.holder)
        case Verb.LOOK, name:
            return Look(seats[pick(name, "person", seats)])
        case Verb.HIDE, _:
            return Cover()
        case Verb.INTERRUPT, name:
            named = {scene.names[offer.seat]: offer for offer in offers}
            return offers[0] if len(offers) == 1 and not name else named[pick(name, "person", named)]
        case Verb.DECLINE, _:
            return scene.legal[0]
    return None


async def share(session: TableSession, typed: str) -> list[str]:
    if not (name := clean(typed, MAX_NAME)):
        raise Unclear(tr("Type {share} and a name.", share=word(words.SHARE)))
    await session.party.add(name)
    return []


async def unshare(session: TableSession, typed: str) -> list[str]:
    others = {person.name: person.id for person in session.party.people[1:]}
    if not others:
        raise Unclear(tr("Nobody else is at this computer."))
    await session.party.leave(others[pick(typed, "person", others)])
    return []


def open_hands(session: TableSession, typed: str) -> list[str]:
    if typed:
        session.party.set_open_hands(words.pick_on_or_off(typed))
        session.device.prefer("open_hands", session.party.open_hands)
    return [entry(tr("Open hands"), on_or_off(session.party.open_hands))]
