"""A game's table options, as `--set KEY=VALUE` and the lobby offer them."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from kitchen_tui.games.words import fold
from kitchen_tui.text import markc, one_of, series, tr, trc

Settings = dict[str, str]

ON = markc("option value", "on")
OFF = markc("option value", "off")


class BadOption(ValueError):
    def __str__(self) -> str:
        """The very Sentence that it was given, so that a table can send its wording."""
        words: str = self.args[0]
        return words


@dataclass(frozen=True)
class Option:
    """A choice among `words`, or a number within `span`. The lobby steps through `choices`."""

    key: str
    english_label: str
    english_help: str
    default: str
    choices: tuple[str, ...]
    words: tuple[str, ...] = ()
    span: tuple[int, int] | None = None
    unit: str = ""  # a message that holds {value}
    whole: bool = True

    @property
    def label(self) -> str:
        return tr(self.english_label)

    @property
    def help(self) -> str:
        return tr(self.english_help)

    def read(self, typed: str) -> str:
        """A value as it is stored. A word may be typed in English or as it is shown."""
        value = typed.strip().lower()
        if value in self.words:
            return value
        for word in self.words:
            if fold(value) == fold(self.show(word)):
                return word
        with suppress(ValueError):
            number = float(value)
            if self.span and self.span[0] <= number <= self.span[1] and not (self.whole and number % 1):
                return f"{abs(number):g}"
        allowed = one_of([*self._numbers(), *map(self.show, self.words)])
        raise BadOption(
            tr(
                "{option} cannot be {typed}. Use {allowed}.",
                option=self.key,
                typed=repr(typed[:20]),
                allowed=allowed,
            )
        )

    def show(self, value: str) -> str:
        if value in self.words:
            return trc("option value", value)
        return tr(self.unit, value=value) if self.unit else value

    def _numbers(self) -> list[str]:
        if self.span is None:
            return []
        low, high = self.span
        if self.whole:
            return [tr("a whole number from {low} to {high}", low=low, high=high)]
        return [tr("a number from {low} to {high}", low=low, high=high)]


def settle(options: Sequence[Option], chosen: Mapping[str, str]) -> Settings:
    """Every option's value: the chosen one, checked, or else its default."""
    keys = [option.key for option in options]
    for key in chosen:
        if key not in keys:
            raise BadOption(
                tr(
                    "This game has no option {typed}. Choose from: {options}.",
                    typed=repr(key[:20]),
                    options=series(keys),
                )
            )
    return {option.key: option.read(chosen.get(option.key, option.default)) for option in options}
