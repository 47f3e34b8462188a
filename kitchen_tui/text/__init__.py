"""What Kitchen says, in its reader's language.

A message is a whole sentence with named arguments, and its English is its id, as in gettext. `tr` looks it up
in the catalogue of the current `Reader`, who belongs to a task and to the tasks that it starts, so one
process can serve several languages at once. Where there is no reader, everything is in English.

What `tr` returns is a `Sentence`: a str that remembers how it was made. So it can be said again once the
reader has switched (`retell`), or by a client in another language (`to_wire` and `from_wire`).
"""

from kitchen_tui.text.languages import ENGLISH, PSEUDO, choose, from_browser, from_environment, known, offered
from kitchen_tui.text.reader import Reader, language, reading, switch_language
from kitchen_tui.text.saying import (
    Sentence,
    all_of,
    as_plain_str,
    clauses,
    each_sentence,
    in_english,
    mark,
    markc,
    one_of,
    retell,
    retell_for,
    sentences,
    series,
    tr,
    trc,
    trn,
)
from kitchen_tui.text.wire import from_wire, to_wire

__all__ = [
    "ENGLISH",
    "PSEUDO",
    "Reader",
    "Sentence",
    "all_of",
    "as_plain_str",
    "choose",
    "clauses",
    "each_sentence",
    "from_browser",
    "from_environment",
    "from_wire",
    "in_english",
    "known",
    "language",
    "mark",
    "markc",
    "offered",
    "one_of",
    "reading",
    "retell",
    "retell_for",
    "sentences",
    "series",
    "switch_language",
    "to_wire",
    "tr",
    "trc",
    "trn",
]
