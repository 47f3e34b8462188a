"""Who an SSH guest is, as the door tells the table."""

import secrets
from dataclasses import dataclass

from net.code import normalise

KEY = "key:"
CODE = "code:"

_SYMBOLS = "acdefhjkmnprtwxy34679"  # none is easily taken for another


@dataclass(frozen=True)
class Guest:
    name: str
    address: str
    identity: str  # KEY and the fingerprint of a proven key, or CODE and a normalised rejoin code
    rejoin_code: str | None  # to show a guest who has no key

    @classmethod
    def with_key(cls, name: str, address: str, fingerprint: str) -> "Guest":
        return cls(name, address, KEY + fingerprint, None)

    @classmethod
    def with_code(cls, name: str, address: str, typed: str) -> "Guest":
        code = normalise(typed)
        return cls(name, address, CODE + code, f"{code[:3]}-{code[3:]}".upper())


def new_rejoin_code() -> str:
    return "".join(secrets.choice(_SYMBOLS) for _ in range(6))
