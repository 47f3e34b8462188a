"""What really crosses the wire. The rules' own views are checked by the conformance suite."""

import re
from random import Random

import pytest
from msgspec import to_builtins

from kitchen_tui import games
from kitchen_tui.games.cookoff.deck import BURN
from kitchen_tui.table.server import describe, timers
from kitchen_tui.table.server.match import Match
from net.errors import Refusal
from tests.support.kits import KITS
from tests.support.processes import eager_move
from tests.support.rigging import claim_toast
from tests.support.tables import Tables, catch_up, until

# The rulebooks' tables of what each side may know, as the fields that may carry it.
PUBLIC = {"turn", "outcome", "step"}
MAY_KNOW = {
    "cookoff": PUBLIC
    | {"target", "chefs", "hand", "face_up", "holes", "max_flips", "counter", "discard_pile", "draw_pile"}
    | {"claim", "burned", "served", "asked", "revealed"},
    "rummy": PUBLIC
    | {"cooks", "hand", "draw_pile", "discard_pile", "discard_top", "recipe_pile", "laid_down"},
}


def secret_recipes(state, seat):
    """The recipes that are hidden from `seat` now."""
    if hasattr(state, "chefs"):
        others = [card for at, chef in enumerate(state.chefs) if at != seat for card in chef.hand]
        return {*others, *state.draw_pile}
    return {*(cook.recipe for at, cook in enumerate(state.cooks) if at != seat), *state.recipe_pile}


class Auditor:
    """Checks each message to one listener against the true state."""

    def __init__(self, table, player):
        self.table, self.player, self.checked = table, player, 0
        self.shown = set()  # recipes that the whole table has seen, and may see hidden again by a Burn!

    def audit(self):
        match, seat = self.table.match, self.player.view["seat"]
        state, news = match.state, self.player.seen[self.checked :]
        self.checked = len(self.player.seen)
        self.shown |= {e["recipe"] for m in news for e in m.get("events", []) if e["event"] == "claimed"}
        hidden = secret_recipes(state, seat) & set(match.deck.recipe) - self.shown
        for message in news:
            if message["type"] == "record":
                assert state.outcome and seat is not None, "leak: a record"  # noqa: PT018
            elif message["type"] != "deck":
                text = str(message)
                assert state.seed not in text, "leak: the seed"
                assert not [name for name in hidden if re.search(f"['\" ]{name}['\".,]", text)], (
                    f"leak: {text}"
                )
        assert set(self.player.view["game"]) <= MAY_KNOW[match.game.name], "leak: a new field"
        if not state.outcome:
            match.state = KITS[match.game.name].redeal(match.rules, state, seat, Random(self.checked))
            other_world, match.state = to_builtins(describe.view(self.table, seat).game), state
            assert _listed(other_world) == self.player.view["game"], "leak: the view depends on a secret"


def _listed(value):
    if isinstance(value, dict):
        return {key: _listed(item) for key, item in value.items()}
    return [_listed(item) for item in value] if isinstance(value, list | tuple) else value


async def audit_an_evening(tables, game):
    """Joining, a game with wrong moves all through it, a rejoin, and a rematch."""
    ann, bob = await tables.deal("Ann", "Bob", game=game, save=False, seed=3)
    eve = await tables.join("Eve", watch=True)
    junk = [{"do": "flip", "at": "A1"}, {"do": "burn"}, {"do": "lay_down"}, {"do": "discard", "card": "?"}]
    auditors = [Auditor(tables.table, bob), Auditor(tables.table, eve)]
    for _ in range(2):
        while ann.view["phase"] == "playing":
            for wrong in (move for move in junk if move not in bob.view["legal"]):
                assert await bob.move(wrong)
            await eve.move(junk[0])
            for auditor in auditors:
                auditor.audit()
            if len(tables.table.match.steps) == 9:
                bob.drop()
                bob = auditors[0].player = await tables.join("Bob")
                auditors[0].checked = 0
            mover = ann if ann.view["legal"] else bob
            await mover.move(eager_move(mover.view))
            await catch_up(ann, bob, eve)
        for auditor in auditors:
            auditor.audit()
            auditor.shown.clear()
        await ann.ask("start")
        await catch_up(bob, eve)
    everything = str(bob.seen + eve.seen)
    assert not [p for p in tables.players if p.client.route.token in everything]
    return auditors


@pytest.mark.parametrize("game", games.NAMES)
async def test_a_guest_and_a_watcher_are_sent_no_secret(tables, game):
    assert all(auditor.checked > 100 for auditor in await audit_an_evening(tables, game))


def leak_a_hand_to_watchers(monkeypatch):
    honest = describe.view

    def leaky(table, seat):
        view = honest(table, seat)
        if table.match and seat is None:
            view.game = honest(table, 0).game
        return view

    monkeypatch.setattr(describe, "view", leaky)


def leak_in_an_error(monkeypatch):
    honest = Match.check

    def leaky(match, *move):
        try:
            return honest(match, *move)
        except Refusal as refusal:
            raise Refusal(refusal.code, str(match.rules.view(match.state, 0))) from None

    monkeypatch.setattr(Match, "check", leaky)


@pytest.mark.parametrize("game", games.NAMES)
@pytest.mark.parametrize("plant", [leak_a_hand_to_watchers, leak_in_an_error])
async def test_a_planted_leak_is_caught(tables, monkeypatch, game, plant):
    plant(monkeypatch)
    with pytest.raises(AssertionError, match="leak"):
        await audit_an_evening(tables, game)


async def what_the_claimant_meets(monkeypatch, holders):
    """Her messages, and every wait that the table sets, when a person and a bot both let her claim pass."""
    waits = []
    keep = timers.Timers.keep

    def watched(clocks, wanted):
        waits.append([(key, delayed.seconds) for key, delayed in wanted.items()])
        keep(clocks, wanted)

    tables = Tables()
    with monkeypatch.context() as patch:
        ann, bob = await tables.deal(
            "Ann", "Bob", bots=["normal"], bot_delay=0.01, settings={"burn_window": "30"}
        )
        match = tables.table.match
        patch.setattr(match, "bot_move", lambda seat, level: match.legal[seat][0])
        patch.setattr(timers.Timers, "keep", watched)
        start = len(ann.seen)
        await claim_toast(tables.table, ann, holders)
        await until(lambda: match.state.undecided == [1])
        await bob.catch_up()
        assert ({"do": "burn"} in bob.view["legal"]) == bool(holders)
        await bob.move({"do": "pass"})
        await ann.catch_up()
    await tables.close()
    assert ann.view["game"]["chefs"][0]["takings"] == 2
    for view in ann.all("view"):
        view["clocks"] = [(clock["name"], clock["seconds"]) for clock in view["clocks"]]
    return ann.seen[start:], waits


async def test_a_claim_that_is_let_pass_looks_the_same_whoever_holds_a_burn(tables, monkeypatch):
    seen, waits = await what_the_claimant_meets(monkeypatch, [])
    assert (seen, waits) == await what_the_claimant_meets(monkeypatch, [1, 2])
    assert [view["game"]["step"] for view in seen if view["type"] == "view"] == [
        "flip",
        "flip",
        "burn",
        "cook",
    ]


async def test_a_bot_that_hesitates_over_its_burn_is_caught(tables, monkeypatch):
    wait_for = timers.MoveTimers._wait_for

    def hesitant(self, match, seat):
        extra = 0.01 * (BURN in match.state.chefs[seat].hand)
        return {key: a._replace(seconds=a.seconds + extra) for key, a in wait_for(self, match, seat).items()}

    monkeypatch.setattr(timers.MoveTimers, "_wait_for", hesitant)
    assert await what_the_claimant_meets(monkeypatch, []) != await what_the_claimant_meets(
        monkeypatch, [1, 2]
    )
