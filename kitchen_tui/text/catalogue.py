"""One language's translations. English has no catalogue, and so reads no file and imports no library."""

import re
from functools import cache
from pathlib import Path
from string import Formatter
from typing import NamedTuple, Protocol

from kitchen_tui.text import pseudo
from kitchen_tui.text.languages import ENGLISH, PSEUDO, catalogue_files


class Key(NamedTuple):
    """A message's id: its English."""

    message: str
    context: str = ""
    plural: str = ""

    def english(self, count: int) -> str:
        return self.plural if self.plural and count != 1 else self.message


class Catalogue(Protocol):
    def template(self, key: Key, count: int) -> str | None:
        """The translation, if there is one that is safe to fill in."""


class FileCatalogue:
    """A gettext .po file. A fuzzy or unfinished entry counts as missing."""

    def __init__(self, file: Path) -> None:
        import gettext

        import polib

        # The notes for translators are a quarter of the time that parsing takes.
        text = re.sub(r"\n#[:.].*", "", file.read_text(encoding="utf-8"))
        entries = polib.pofile(text, encoding="utf-8")
        self._form_for = gettext.c2py(entries.metadata["Plural-Forms"].partition("plural=")[2].rstrip("; "))
        self._forms = {
            Key(entry.msgid, entry.msgctxt or "", entry.msgid_plural): entry.msgstr_plural
            or {0: entry.msgstr}
            for entry in entries.translated_entries()
        }

    def template(self, key: Key, count: int) -> str | None:
        template = self._forms.get(key, {}).get(self._form_for(count) if key.plural else 0)
        return template if template and is_safe(template, key) else None


class PseudoCatalogue:
    """Has every message. It notes those that it is asked for, so a test can tell if any is not extracted."""

    def __init__(self) -> None:
        self.asked: set[Key] = set()

    def template(self, key: Key, count: int) -> str | None:
        self.asked.add(key)
        english = key.english(count)
        return pseudo.translate(english) if is_safe(english, key) else None


@cache
def load(language: str) -> Catalogue | None:
    if language == ENGLISH:
        return None
    if language == PSEUDO:
        return PseudoCatalogue()
    file = catalogue_files().get(language)
    return FileCatalogue(file) if file else None


def placeholders(template: str) -> set[tuple[str, str | None, str | None]]:
    """Each one's name, format and conversion. Raises ValueError if the braces do not pair up."""
    return {(name, spec, how) for _, name, spec, how in Formatter().parse(template) if name is not None}


@cache
def is_safe(template: str, key: Key) -> bool:
    """Whether it asks only for what its English does, and for nothing inside an argument, as {a.b} would."""
    try:
        used, allowed = placeholders(template), placeholders(key.message) | placeholders(key.plural)
    except ValueError:
        return False
    if key.plural:
        allowed.add(("count", "", None))
    return used <= allowed and all(name.isidentifier() and "{" not in (spec or "") for name, spec, _ in used)
