"""What `kitchen serve` shows on a terminal."""

import re

from tests.support.processes import KITCHEN, run
from tests.support.scanner import photograph, scan
from tests.support.terminal import Terminal


def test_the_qr_code_scans_where_glyphs_leave_gaps_between_rows():
    def photographed():
        grey = {"ffffff": 255}
        rows = ([host.screen.buffer[y][x] for x in range(40)] for y in range(3, 20))
        return photograph(
            [[(it.data, grey.get(it.fg, 0), grey.get(it.bg, 0)) for it in row] for row in rows], 3
        )

    with Terminal([*KITCHEN, "serve", "--port=0", "--web-port=0"]) as host:
        link = host.wait_for(lambda text: re.search(r"(http\S+) +\(not", text))[1]
        host.wait_for(lambda text: scan(photographed()) == link, timeout=10)


def test_a_port_that_browsers_block_is_refused():
    refused = run("serve", "--port=0", "--web-port=6666")
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "Browsers refuse to connect to port 6666" in refused.stderr
