"""One ingredient of a Recipe Rummy deck: its unit, its measures, and the cards that make an amount."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from kitchen_tui.games.decks.amounts import (
    Amount,
    check_fineness,
    is_doubtful,
    read_amount,
    write_amount,
    write_number,
)
from kitchen_tui.games.decks.draft import Draft, Entry, read_whole
from kitchen_tui.games.decks.ingredients import DraftIngredient, describe_joins
from kitchen_tui.games.decks.names import key, spelling
from kitchen_tui.games.decks.problems import MAX_CARDS, BadValue, quote
from kitchen_tui.games.decks.units import is_metric, read_unit, size_of
from kitchen_tui.games.phrases import listing


def split(amount: Fraction, sizes: Sequence[Fraction]) -> tuple[dict[Fraction, int], Fraction]:
    """How many of each measure make an amount, largest first (R2), and what is left. `sizes` ascend."""
    cards = {}
    while fitting := bisect_right(sizes, amount):
        cards[sizes[fitting - 1]], amount = divmod(amount, sizes[fitting - 1])
    return cards, amount


class Measures:
    """Reads one ingredient's amounts, and holds its units and the sizes of its cards.

    Every amount is `read` first, and then `settle` picks the one unit that they are all counted in.
    """

    def __init__(self, draft: Draft, item: DraftIngredient) -> None:
        self.item = item
        self.unit = item.entry.read("unit", read_unit) or ""  # "" for things that are counted
        self.counts: dict[Fraction, int | None] = {}  # None where the number of cards is to be worked out
        self._draft = draft
        self._amounts: dict[Entry, Amount] = {}  # by recipe
        self._typed_units: dict[Fraction, str] = {}  # the unit that each size was first written in
        self._cards = self._read_cards()

    @property
    def sizes(self) -> list[Fraction]:
        return sorted(self.counts)

    def read(self, recipe: Entry, value: object) -> None:
        if amount := recipe.attempt(quote(self.item.name)[1:-1], value, self._amount):
            self._amounts[recipe] = Amount(amount.number, amount.unit or self.unit)

    def settle(self) -> dict[Entry, Fraction]:
        """Each recipe's amount, in the ingredient's one unit."""
        amounts = self._on_one_scale()
        units = [amount.unit for amount in amounts.values()]
        if not self.unit and units:
            self.unit = min(units, key=lambda unit: size_of(unit).steps)
            if self._cards and len(set(map(size_of, units))) > 1:
                self.item.entry.complain(
                    'Its recipes use several units. Say which its cards are in: unit = "...".'
                )
                return {}
        for amount, count in self._cards:
            size = self._convert(Amount(amount.number, amount.unit or self.unit))
            if size in self.counts:
                self.item.entry.complain(
                    f"The measure {quote(write_amount(*amount))} is there twice. Keep one."
                )
            self.counts[size] = count
        self._report_units([self.unit, *units, *(amount.unit for amount, _ in self._cards if amount.unit)])
        where = quote(self.item.name)[1:-1]
        sizes = {
            recipe: recipe.attempt(where, amount, self._kitchen_size) for recipe, amount in amounts.items()
        }
        return {recipe: size for recipe, size in sizes.items() if size}

    def words(self, size: Fraction) -> tuple[str, str]:
        """The measure and the label: ("1/2 cup", "Sugar") or ("2", "Eggs")."""
        unit = self._typed_units.get(size) or self._unit_for(size)
        if unit:
            label = self.item.name
        else:
            one, many = self.item.one_and_many()
            label = many if size > 1 else one
        return write_amount(size * size_of(self.unit).steps / size_of(unit).steps, unit), label

    def face(self, size: Fraction) -> str:
        return " ".join(self.words(size))

    def _unit_for(self, size: Fraction) -> str:
        """The unit for a size that nobody typed, in the singular or plural as the file has it."""
        typed = (unit for other, unit in self._typed_units.items() if (other > 1) == (size > 1))
        return next((unit for unit in typed if size_of(unit) == size_of(self.unit)), self.unit)

    def _amount(self, value: object) -> Amount:
        number, unit = read_amount(value)
        if not self.unit and key(unit) in map(key, self.item.one_and_many()):  # as in Egg = "2 eggs"
            return Amount(number, "")
        first, _, rest = unit.partition(" ")
        if rest and key(rest.removeprefix("of ")) == key(self.item.name):  # as in Flour = "2 cups of flour"
            unit = read_unit(first)
        if is_doubtful(value, unit):
            self._draft.advice.append(
                f"{quote(value)} of {quote(self.item.name)} is read as {write_number(number, unit)} "
                f"of a unit called {quote(unit)}."
            )
        return Amount(number, unit)

    def _convert(self, amount: Amount) -> Fraction:
        size = amount.number * size_of(amount.unit).steps / size_of(self.unit).steps
        if not is_metric(self.unit):  # 1000 g reads as well as 1 kg, but 96 tsp does not read as 2 cups
            self._typed_units.setdefault(
                size, self.unit if key(amount.unit) == key(self.unit) else amount.unit
            )
        return size

    def _kitchen_size(self, amount: Amount) -> Fraction:
        size = self._convert(amount)
        check_fineness(*(Amount(size, self.unit) if is_metric(self.unit) else amount))
        return size

    def _on_one_scale(self) -> dict[Entry, Amount]:
        """The amounts that convert to the declared unit, or else to most others. The rest are one problem."""
        units = [self.unit] if self.unit else [amount.unit for amount in self._amounts.values()]
        scales = Counter(size_of(unit).scale for unit in units)
        usual = max(units, key=lambda unit: (scales[size_of(unit).scale], units.count(unit)), default="")
        odd = {
            r: each for r, each in self._amounts.items() if size_of(each.unit).scale != size_of(usual).scale
        }
        fitting = {recipe: amount for recipe, amount in self._amounts.items() if recipe not in odd}
        if odd:
            titles = (recipe.title for recipe in fitting)
            source = "the ingredient list" if self.unit else listing(titles, limit=3)
            how = f"is in {quote(usual)}" if usual else "has no unit"
            changes = listing(f"{recipe.title} ({write_amount(*amount)})" for recipe, amount in odd.items())
            joins = "" if self.item.is_english else describe_joins([self.item])
            self.item.entry.complain(
                f"It {how} in {source}. Change {changes} to match, as there is no exact "
                f"conversion. {joins}".rstrip()
            )
        return fitting

    def _report_units(self, units: Sequence[str]) -> None:
        """Say which units were taken to be one, and at what rates the others were converted."""
        by_size: dict[int, dict[str, str]] = {}
        for unit in sorted(units, key=len):
            by_size.setdefault(size_of(unit).steps, {}).setdefault(spelling(unit), unit)
        facts = [f"{listing(names.values())} are one unit" for names in by_size.values() if len(names) > 1]
        rungs = [(steps, next(iter(names.values()))) for steps, names in sorted(by_size.items())]
        facts += [
            f"1 {large} is {write_amount(Fraction(more, fewer), small)}"
            for (fewer, small), (more, large) in pairwise(rungs)
        ]
        if facts:
            self._draft.chosen.append(f"Units for {self.item.name}: {'; '.join(facts)}.")

    def _read_cards(self) -> list[tuple[Amount, int | None]]:
        entry = self.item.entry
        cards = entry.values.get("cards", [])
        if not isinstance(cards, dict | list):
            entry.complain(
                'Write cards = ["1/2", "1"], or with how many of each: cards = { "1/2" = 9, "1" = 12 }.'
            )
            return []
        if len(cards) > MAX_CARDS:
            entry.complain(f"It has {len(cards):,} measures, and a deck's limit is {MAX_CARDS:,} cards.")
            return []
        read = []
        for typed, count in cards.items() if isinstance(cards, dict) else [(size, None) for size in cards]:
            if isinstance(count, dict):  # TOML reads { 1.5 = 9 } as { 1 = { 5 = 9 } }
                entry.complain('A measure with a point needs quotes, like cards = { "1.5" = 9 }.')
            elif amount := entry.attempt("cards", typed, self._measure):
                read.append((amount, None if count is None else entry.attempt("cards", count, _read_count)))
        return read

    def _measure(self, value: object) -> Amount:
        """A card's measure. The first that carries a unit declares it, as `unit` does."""
        amount = self._amount(value)
        if not self.unit or key(amount.unit) == key(self.unit):  # of two spellings, the last is shown
            self.unit = amount.unit
        if amount.unit and size_of(amount.unit).scale != size_of(self.unit).scale:
            raise BadValue(
                f"It has two units, {quote(self.unit)} and {quote(amount.unit)}. Use one everywhere."
            )
        return amount


def _read_count(value: object) -> int:
    return read_whole(value, 1, MAX_CARDS)
