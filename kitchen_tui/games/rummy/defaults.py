"""What a Recipe Rummy deck gets where its author says nothing.

A cook waits longer the more kinds of card there are. So measures are kept few, and a deck that has many
kinds all the same gets more wildcards.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import gcd, lcm

from kitchen_tui.games.decks.problems import MAX_CARDS
from kitchen_tui.games.rummy.deck import SPARE_CARDS
from kitchen_tui.games.rummy.measures import split

_LINE_CARDS = 3
_HANDY_CORNER = 7
_EXTRA_PER_KIND = 3
_EXTRA_SHARE = 0.6
_WILD_PER_KIND = 0.005
_WILD_SHARES = (0.05, 0.25)


def spare_corner(corner: int, recipes: int) -> int:
    """How many more cards a recipe may take for the sake of fewer measures."""
    return max(0, min(_HANDY_CORNER, MAX_CARDS * 2 // 3 // recipes) - corner)


def measures(amounts: Mapping[int, Fraction], room: list[int]) -> list[Fraction]:
    """Few measures that make every recipe's amount exactly. It spends `room`, each recipe's spare corner."""
    uses = Counter(amounts.values())
    common = Fraction(gcd(*(n.numerator for n in uses)), lcm(*(n.denominator for n in uses)))
    plans = [_thin_out(sizes, amounts, room) for sizes in ({*uses}, {*uses, common})]
    sizes, cards = min(plans, key=lambda plan: (len(plan[0]), sum(plan[1].values())))
    for recipe, count in cards.items():
        room[recipe] -= count - 1
    return sizes


def _thin_out(
    start: set[Fraction], amounts: Mapping[int, Fraction], room: Sequence[int]
) -> tuple[list[Fraction], dict[int, int]]:
    """Drop each measure that smaller ones can stand in for, largest first. Also each recipe's cards."""
    sizes = sorted(start)
    made = {recipe: {amount: 1} for recipe, amount in amounts.items()}
    for size in sizes[::-1]:
        fewer = [other for other in sizes if other != size]
        tried = {recipe: split(amounts[recipe], fewer) for recipe, cards in made.items() if size in cards}
        if all(
            not left and sum(cards.values()) <= min(_LINE_CARDS, 1 + room[recipe])
            for recipe, (cards, left) in tried.items()
        ):
            sizes = fewer
            made.update((recipe, cards) for recipe, (cards, _) in tried.items())
    return sizes, {recipe: sum(cards.values()) for recipe, cards in made.items()}


def counts(needed: Sequence[int], given: Sequence[int | None], wild: int | None) -> tuple[list[int], int]:
    """How many cards of each kind, and how many wildcards, within the limit if that can be done."""
    least = [count or max(1, need) for need, count in zip(needed, given, strict=True)]
    even = max(_EXTRA_PER_KIND, _EXTRA_SHARE * sum(needed) / len(needed))
    extras = [0 if count else even for count in given]
    share = min(max(_WILD_PER_KIND * len(needed), _WILD_SHARES[0]), _WILD_SHARES[1])
    wanted = (sum(least) + sum(extras)) * share / (1 - share) if wild is None else 0
    room = max(0, MAX_CARDS - sum(least) - (wild or 0))
    if wild is None:  # when room is short, wildcards do more good than extras
        short = sum(needed) + SPARE_CARDS - sum(least)
        wild = min(room, max(round(wanted), short, 2))
        room -= wild
    scale = min(1, room / sum(extras)) if any(extras) else 0
    return [count + int(extra * scale) for count, extra in zip(least, extras, strict=True)], wild
