"""However the browser door ends a visit, the page says why in its reader's language."""

import re

from kitchen_tui.text import PSEUDO, Reader, reading, tr
from kitchen_tui.ui.web import entrance
from net.guests.run import CANNOT_START, CRASHED, DROPPED, REPLACED, Ending
from tests.text.source import ROOT


def test_no_ending_reaches_a_phone_in_english():
    door = "".join(file.read_text(encoding="utf-8") for file in (ROOT / "net" / "web").glob("*.py"))
    codes = re.findall(r'(?:Rejected|Ending)\(\s*"(\w+)"', door)
    assert "wrong_code" in codes
    endings = [Ending(code, "As the door has it.") for code in codes]
    endings += [CANNOT_START, CRASHED, DROPPED, REPLACED, Ending("new", tr("You left the table."))]
    with reading(Reader(PSEUDO)):
        assert [it.code for it in endings if it.sentence in repr(entrance.page(it, [], "").parts)] == []
        assert "As it came" in repr(entrance.page(Ending("new", "As it came"), [], "").parts)
