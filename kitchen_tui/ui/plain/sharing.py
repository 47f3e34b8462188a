"""The line mode's words for several people at one computer."""

from kitchen_tui.games.api import Move
from kitchen_tui.games.game import Game
from kitchen_tui.games.phrases import listing
from kitchen_tui.games.scene import AnyScene
from kitchen_tui.games.sharing import Cover, Interrupt, Look
from kitchen_tui.games.words import Unclear, command, either, pick
from kitchen_tui.table.client.party import Party
from kitchen_tui.table.protocol.requests import MAX_NAME
from net.text import clean

HELP = [
    "share Bob, unshare Bob: add someone who plays at this computer, or let them go.",
    "look: hear the cards of whoever is to move. look Bob: hear Bob's. hide: stop saying them.",
    "open hands on, open hands off: say each hand on its owner's turn, without being asked.",
]


def who_is_here(party: Party) -> str:
    if not party.is_shared:
        return ""
    names = listing([person.name for person in party.people])
    return f"At this computer: {names}. The scroll-back shows every hand, so do not read back."


def question(game: Game, scene: AnyScene) -> list[str]:
    """What to say to people who are asked for a move while their hands are covered."""
    assert scene.shared
    if window := game.sharing.window(scene.view):
        word = game.typing.spell(scene, window.interrupt)
        offers = [f"{word} {scene.who(move.seat)}" for move in scene.legal if isinstance(move, Interrupt)]
        return [scene.shared.words, f"Type {either([*offers, 'nobody'])}."]
    kinds = {type(move): move for move in reversed(scene.legal) if not isinstance(move, Look)}
    moves = [game.typing.spell(scene, move) for move in reversed(kinds.values())]
    return [scene.shared.words, f"Type look{', or a move such as ' + either(moves) if moves else ''}."]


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
    words = {"look": "look", "hide": "hide"}
    offers = [move for move in scene.legal if isinstance(move, Interrupt)]
    if offers and (window := game.sharing.window(scene.view)):
        words |= {game.typing.spell(scene, window.interrupt): "interrupt", "nobody": "decline"}
    match command(typed, words):
        case "look", "" if scene.shared and scene.shared.holder is not None:
            return Look(scene.shared.holder)
        case "look", name:
            return Look(seats[pick(name, "person", seats)])
        case "hide", _:
            return Cover()
        case "interrupt", name:
            named = {scene.who(offer.seat): offer for offer in offers}
            return offers[0] if len(offers) == 1 and not name else named[pick(name, "person", named)]
        case "decline", _:
            return scene.legal[0]
    return None


async def share(party: Party, typed: str) -> list[str]:
    if not (name := clean(typed, MAX_NAME)):
        raise Unclear("Type share and a name.")
    await party.add(name)
    return []


async def unshare(party: Party, typed: str) -> list[str]:
    others = {person.name: person.id for person in party.people[1:]}
    if not others:
        raise Unclear("Nobody else is at this computer.")
    await party.leave(others[pick(typed, "person", others)])
    return []
