"""Brings every catalogue up to date with the source, and says what is left to translate.

python -m tests.text.catalogues [CODE...]

A language that is named, and has no catalogue yet, gets an empty one.
"""

import gettext
import re
import sys

import polib
from babel import Locale
from babel.messages.plurals import get_plural

from kitchen_tui.text.catalogue import Key, is_safe, placeholders
from kitchen_tui.text.languages import CATALOGUES, NAME_HEADER
from tests.text import source


def update(file, messages):
    """What is already translated is kept. What the source has lost stays at the end, as obsolete entries."""
    catalogue = polib.pofile(str(file), encoding="utf-8") if file.exists() else _empty(file.stem)
    forms = _plural_forms(catalogue)[0]
    old = {_key(entry): entry for entry in catalogue}
    catalogue.clear()
    for key, uses in messages.items():
        entry = old.pop(key, None) or _untranslated(key, forms)
        entry.obsolete = False
        entry.occurrences = [(name, "") for name in sorted(uses.files)]
        entry.comment = "\n".join(sorted(uses.comments))
        catalogue.append(entry)
    for entry in old.values():
        if entry.msgstr or any(entry.msgstr_plural.values()):
            entry.obsolete = True
            catalogue.append(entry)
    catalogue.wrapwidth = 0
    file.parent.mkdir(exist_ok=True)
    file.write_text(str(catalogue), encoding="utf-8", newline="\n")


def _empty(code):
    name = Locale.parse(code).get_language_name()
    catalogue = polib.POFile()
    catalogue.metadata = {
        "Language": code,
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": get_plural(code).plural_forms,
        NAME_HEADER: name[0].upper() + name[1:],
    }
    return catalogue


def _untranslated(key, forms):
    entry = polib.POEntry(msgid=key.message, msgctxt=key.context or None)
    if key.plural:
        entry.msgid_plural, entry.msgstr_plural = key.plural, dict.fromkeys(range(forms), "")
    return entry


def _key(entry):
    return Key(entry.msgid, entry.msgctxt or "", entry.msgid_plural)


def _plural_forms(catalogue):
    """How many there are, and the function that chooses one."""
    header = re.fullmatch(r"nplurals=(\d); plural=(.*?);?", catalogue.metadata["Plural-Forms"])
    return int(header[1]), gettext.c2py(header[2])


def problems(file, messages):
    catalogue = polib.pofile(str(file), encoding="utf-8")
    entries = {_key(entry): entry for entry in catalogue if not entry.obsolete}
    found = _header_problems(catalogue, file.stem)
    found += [
        f"stale: {entry.msgid!r}" for entry in catalogue if entry.obsolete or _key(entry) not in messages
    ]
    for key in messages:
        if problem := _problem(key, entries.get(key), _plural_forms(catalogue)[0]):
            found.append(f"{problem}: {key.message!r}")
    return found


def _header_problems(catalogue, code):
    found = []
    if not catalogue.metadata.get(NAME_HEADER):
        found.append(f"the header lacks {NAME_HEADER}")
    (forms, choose), usual = _plural_forms(catalogue), _plural_forms(_empty(code))
    if forms != usual[0] or any(choose(count) != usual[1](count) for count in range(1, 200)):
        found.append(f"wrong Plural-Forms: expected {get_plural(code).plural_forms}")
    return found


def _problem(key, entry, forms):
    if entry is None:
        return "missing"
    if entry.fuzzy:
        return "fuzzy"
    if key.plural and sorted(entry.msgstr_plural) != list(range(forms)):
        return "wrong plural forms"
    templates = [entry.msgstr_plural[form] for form in range(forms)] if key.plural else [entry.msgstr]
    if not all(templates):
        return "missing"
    if not all(is_safe(template, key) for template in templates):
        return "wrong placeholder"
    # A form for one may leave its number out, but the last form is for many.
    in_last = placeholders(key.plural or key.message)
    in_all = {it for it in in_last & placeholders(key.message) if not (key.plural and it[0] == "count")}
    if in_last - placeholders(templates[-1]) or any(in_all - placeholders(it) for it in templates):
        return "wrong placeholder"
    return None


def main(codes):
    messages = source.kitchen().messages
    for file in sorted({*CATALOGUES.glob("*.po"), *(CATALOGUES / f"{code}.po" for code in codes)}):
        update(file, messages)
        left = problems(file, messages)
        print(f"{file.relative_to(source.ROOT)}: {len(messages)} messages, {len(left)} to see to")
        print("".join(f"  {problem}\n" for problem in left[:10]), end="")


if __name__ == "__main__":
    main(sys.argv[1:])
