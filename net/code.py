"""The code of a private table: three kitchen words."""

import hmac
import secrets
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from net.ratelimit import TryLimiter

# No two sound alike, and each has one common spelling.
_WORD_LIST = """
    almond apple apron bacon bagel banana basil basket biscuit blender bottle bread brownie bucket burger
    butter cabbage cake candle candy carrot cashew celery cheese cherry chicken cider clove cobbler coconut
    coffee cookie corn crab cracker cream crumb crust curry custard dinner dish dumpling egg feast fennel
    fig fork freezer fudge garlic ginger glass grape gravy grill ham honey hungry jelly juice kettle
    kiwi knife ladle lemon lentil lime lobster lunch mango maple melon menu milk mint mixer muffin
    mushroom mustard napkin noodle nutmeg olive onion orange oven oyster pancake pantry papaya parsley pasta
    peach peanut pepper pickle picnic pizza plate popcorn potato pretzel pudding pumpkin radish raisin rice
    salad salmon salt sandwich sausage shrimp skillet snack soup spinach spoon sugar syrup taco teapot
    toast tomato vanilla waffle walnut
"""
WORDS = _WORD_LIST.split()
_SYMBOLS = "acdefhjkmnprtwxy34679"  # none is easily taken for another


def new_code() -> str:
    return "-".join(secrets.choice(WORDS) for _ in range(3))


def new_short_code() -> str:
    """Six symbols to type from a screen."""
    return _short_code(secrets.token_bytes(32))


def link_secret(key: str, code: str) -> str:
    """What the link to a private table carries. It changes with the code, and gives nothing of it away."""
    return _short_code(hmac.digest(key.encode(), code.encode(), "sha256"))


def _short_code(noise: bytes) -> str:
    number = int.from_bytes(noise)
    return "".join(_SYMBOLS[number // len(_SYMBOLS) ** place % len(_SYMBOLS)] for place in range(6))


def normalise(code: str) -> str:
    """Keep only letters and digits, in lower case."""
    return "".join(char for char in unicodedata.normalize("NFKC", code).lower() if char.isalnum())


class CodeLock:
    """A table's code, with one count of wrong tries for all of its doors."""

    def __init__(self, code: str) -> None:
        self.code = code
        self.tries = TryLimiter()

    def check(self, address: str, typed: str) -> bool:
        """Say whether `typed` is the code. Raise Rejected if `address` must wait before it tries again."""
        self.tries.allow(address)
        right = hmac.compare_digest(normalise(typed).encode(), normalise(self.code).encode())
        if not right:
            self.tries.record_wrong(address)
        return right


CurrentLock = Callable[[], CodeLock | None]  # None while the table is open to all


def lock_on(code: Callable[[], str | None]) -> CurrentLock:
    """Follow a code that may change. Each code keeps its lock, and so its count of wrong tries."""
    lock_for = lru_cache(1)(CodeLock)
    return lambda: lock_for(now) if (now := code()) else None
