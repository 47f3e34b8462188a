"""Whether a terminal has more than ASCII, and spelling text for one that has not."""

import re
import unicodedata
from collections.abc import Mapping

# Each keeps its one cell, which anyascii does not promise.
_PUNCTUATION = str.maketrans("·–—‘’“”×•▌─━│⁄", "---''\"\"x*|--|/")
_BEFORE_A_FRACTION = re.compile(r"(?<=\d)(?=[¼-¾⅐-⅞])")


def to_ascii(text: str) -> str:
    """Straße becomes Strasse, and 李 Li. The width may change, so measure the result."""
    text = _BEFORE_A_FRACTION.sub(" ", text).translate(_PUNCTUATION)  # 1½ must not become 11/2
    if text.isascii():
        return text
    from anyascii import anyascii

    # Letters may be silent, but a symbol that has no spelling must leave a trace.
    return "".join(anyascii(char) or ("?" if _is_symbol(char) else "") for char in text)


def _is_symbol(char: str) -> bool:
    return unicodedata.category(char) in ("So", "Co", "Cn")


def says_utf8(environment: Mapping[str, str]) -> bool:
    """Whether the locale's name says UTF-8. The terminal then has it, even if the locale is not installed."""
    name = environment.get("LC_ALL") or environment.get("LC_CTYPE") or environment.get("LANG") or ""
    return "utf8" in name.lower().replace("-", "")
