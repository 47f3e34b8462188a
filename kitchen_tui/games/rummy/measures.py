"""One ingredient of a Recipe Rummy deck: its unit, its measures, and the cards that make an amount."""

from bisect import bisect_right
from collections.abc import Sequence
from fractions import Fraction

from kitchen_tui.games.decks.amounts import check_fineness, read_amount, read_unit, write_amount
from kitchen_tui.games.decks.draft import Entry, read_whole
from kitchen_tui.games.decks.ingredients import DraftIngredient
from kitchen_tui.games.decks.names import key
from kitchen_tui.games.decks.problems import MAX_CARDS, BadValue, quote


def split(amount: Fraction, sizes: Sequence[Fraction]) -> tuple[dict[Fraction, int], Fraction]:
    """How many of each measure make an amount, largest first (R2), and what is left. `sizes` ascend."""
    cards = {}
    while fitting := bisect_right(sizes, amount):
        cards[sizes[fitting - 1]], amount = divmod(amount, sizes[fitting - 1])
    return cards, amount


class Measures:
    """Reads one ingredient's amounts, and holds its unit and the sizes of its cards."""

    def __init__(self, item: DraftIngredient) -> None:
        self.item = item
        self.unit = item.entry.read("unit", read_unit)  # None until one is met; "" for things counted
        self.counts: dict[Fraction, int | None] = {}  # None where the number of cards is to be worked out
        self._declared = self.unit is not None
        self._unit_from = "the ingredient list"
        self._read_cards()

    @property
    def sizes(self) -> list[Fraction]:
        return sorted(self.counts)

    def read(self, entry: Entry, value: object) -> Fraction | None:
        """An amount of this ingredient, in its one unit."""
        return entry.attempt(quote(self.item.name)[1:-1], value, lambda typed: self._number(entry, typed))

    def words(self, number: Fraction) -> tuple[str, str]:
        """The measure and the label: ("1/2 cup", "Sugar") or ("2", "Eggs")."""
        label = self.item.name if self.unit else self.item.one_and_many()[number > 1]
        return write_amount(number, self.unit or ""), label

    def face(self, number: Fraction) -> str:
        return " ".join(self.words(number))

    def _amount(self, value: object) -> tuple[Fraction, str]:
        number, unit = read_amount(value)
        named = key(unit) in map(key, self.item.one_and_many())  # as in Egg = "2 eggs"
        return number, "" if named and not self.unit else unit

    def _number(self, entry: Entry, value: object) -> Fraction:
        number, unit = self._amount(value)
        if self.unit is None:
            self.unit = unit
            self._unit_from = entry.where("needs").replace("Recipe", "recipe", 1)
        elif key(unit) != key(self.unit) and (unit or not self._declared):
            here, there = (f"is in {quote(each)}" if each else "has no unit" for each in (unit, self.unit))
            raise BadValue(
                f"{quote(value)} {here}, but in {self._unit_from} it {there}. "
                "Two units for one ingredient are ambiguous: use the same one everywhere."
            )
        check_fineness(number, self.unit)
        return number

    def _read_cards(self) -> None:
        entry = self.item.entry
        cards = entry.values.get("cards", [])
        if not isinstance(cards, dict | list):
            entry.complain(
                'Write cards = ["1/2", "1"], or with how many of each: cards = { "1/2" = 9, "1" = 12 }.'
            )
            return
        if len(cards) > MAX_CARDS:
            entry.complain(f"It has {len(cards):,} measures, and a deck's limit is {MAX_CARDS:,} cards.")
            return
        pairs = cards.items() if isinstance(cards, dict) else [(size, None) for size in cards]
        for typed, count in pairs:
            if isinstance(count, dict):  # TOML reads { 1.5 = 9 } as { 1 = { 5 = 9 } }
                entry.complain('A measure with a point needs quotes, like cards = { "1.5" = 9 }.')
                continue
            size = entry.attempt("cards", typed, self._size)
            if size in self.counts:
                entry.complain(f"The measure {quote(typed)} is there twice. Keep one.")
            elif size:
                self.counts[size] = None if count is None else entry.attempt("cards", count, _read_count)

    def _size(self, value: object) -> Fraction:
        """A card's measure. One that carries a unit declares it, as `unit` does."""
        number, unit = self._amount(value)
        if unit and self.unit and key(unit) != key(self.unit):
            raise BadValue(f"It has two units, {quote(self.unit)} and {quote(unit)}. Use one everywhere.")
        if unit:
            self.unit, self._declared = unit, True
        return number


def _read_count(value: object) -> int:
    return read_whole(value, 1, MAX_CARDS)
