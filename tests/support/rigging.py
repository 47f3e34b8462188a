"""Putting a live game of Cook-Off into a position."""

from kitchen_tui.games.cookoff.deck import BURN


def rig_toast(table, holders):
    """Seat 0 can cook French Toast from A1 and A2. Only the seats in `holders` have a Burn!."""
    state = table.match.state
    state.pantry |= {"A1": "Bread", "A2": "Egg"}
    state.chefs[0].hand = ["French Toast", "Pizza", "Ramen"]
    for seat, chef in enumerate(state.chefs[1:], 1):
        chef.hand = [BURN if seat in holders else "Paella", "Burrito", "Gnocchi"]


async def claim_toast(table, player, holders):
    rig_toast(table, holders)
    for at in ("A1", "A2"):
        assert await player.move({"do": "flip", "at": at}) is None
    assert await player.move({"do": "cook", "recipe": "French Toast", "tiles": ["A2", "A1"]}) is None
