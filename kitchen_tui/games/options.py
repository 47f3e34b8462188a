"""A game's table options, as `--set KEY=VALUE` and the lobby offer them."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

Settings = dict[str, str]


class BadOption(ValueError):
    pass


@dataclass(frozen=True)
class Option:
    """A choice among `words`, or a number within `span`. The lobby steps through `choices`."""

    key: str
    label: str
    help: str
    default: str
    choices: tuple[str, ...]
    words: tuple[str, ...] = ()
    span: tuple[int, int] | None = None
    unit: str = ""
    whole: bool = True

    def read(self, typed: str) -> str:
        value = typed.strip().lower()
        if value in self.words:
            return value
        with suppress(ValueError):
            number = float(value)
            if self.span and self.span[0] <= number <= self.span[1] and not (self.whole and number % 1):
                return f"{abs(number):g}"
        kind = "a whole number" if self.whole else "a number"
        allowed = [f"{kind} from {self.span[0]} to {self.span[1]}"] if self.span else []
        raise BadOption(f"{self.key} cannot be {typed[:20]!r}. Use {' or '.join([*allowed, *self.words])}.")

    def show(self, value: str) -> str:
        return value if value in self.words or not self.unit else self.unit.format(value)


def settle(options: Sequence[Option], chosen: Mapping[str, str]) -> Settings:
    """Every option's value: the chosen one, checked, or else its default."""
    keys = [option.key for option in options]
    for key in chosen:
        if key not in keys:
            raise BadOption(f"This game has no option {key[:20]!r}. Choose from: {', '.join(keys)}.")
    return {option.key: option.read(chosen.get(option.key, option.default)) for option in options}
