"""How a finished game is summed up."""

from typing import Any, NamedTuple

from kitchen_tui.present.board.items import Items
from kitchen_tui.text import all_of, tr, trc


class Result(NamedTuple):
    seat: int
    place: str
    name: str
    short_name: str
    points: int
    score: str  # with its tie-break
    won: bool
    facts: list[str]  # true things to say of this player, the best first


def headline(items: Items[Any, Any]) -> str:
    scene = items.scene
    winners = scene.view.outcome.winners
    others = [scene.names[seat] for seat in winners if seat != scene.you]
    if not winners:
        return tr("Nobody wins")
    if not others:
        return tr("You win!")
    if scene.you in winners:
        return tr("You share the win with {names}!", names=all_of(others))
    if len(others) > 1:
        return tr("{names} share the win!", names=all_of(others))
    return tr("{name} wins!", name=others[0])


def results(items: Items[Any, Any]) -> list[Result]:
    """From first place down."""
    scene, found = items.scene, []
    places = [
        trc("place", "1st"),
        trc("place", "2nd"),
        trc("place", "3rd"),
        trc("place", "4th"),
        trc("place", "5th"),
        trc("place", "6th"),
    ]
    for standing in scene.view.outcome.ranking:
        seat = standing.seat
        found.append(
            Result(
                seat,
                places[standing.place - 1],
                items.name(seat),
                items.name(seat) if seat == scene.you else items.short_name(seat),
                standing.score,
                items.game.wording.score(standing),
                seat in scene.view.outcome.winners,
                items.state.history.remark(scene, seat),
            )
        )
    return found
