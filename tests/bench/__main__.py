"""`python -m tests.bench`: every figure in docs/benchmarks.md, each beside its baseline."""

import argparse
import json
import os
import platform
import tempfile
from pathlib import Path

from tests.bench import handover, importing, kills, progress, review, rules, screens, web, wire

PARTS = {
    "screens": screens,
    "wire": wire,
    "web": web,
    "rules": rules,
    "progress": progress,
    "review": review,
    "import": importing,
    "handover": handover,
    "kills": kills,
}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    parser.add_argument(
        "parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default all but handover and kills"
    )
    parser.add_argument("--runs", type=int, default=5, help="each figure is the median of this many")
    parser.add_argument("--peers", type=Path, action="append", default=[], help="a peer's figures, as JSON")
    parser.add_argument(
        "--boardgame-io", type=Path, help="its node_modules: run it in turn with the wire part"
    )
    args = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed Kitchen is compiled already
    if unknown := set(args.parts) - PARTS.keys():
        parser.error(f"there is no part called {unknown.pop()}")
    peers = {key: value for path in args.peers for key, value in json.loads(path.read_text()).items()}
    peers["node_modules"] = args.boardgame_io

    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores, ", end="")
    print(f"load {os.getloadavg()[0]:.1f}\n\n| What | Kitchen | Baseline | Ratio | Target |")
    print("| --- | --- | --- | --- | --- |")
    for name in args.parts or ["screens", "wire", "web", "rules", "progress", "review", "import"]:
        with tempfile.TemporaryDirectory() as home:
            os.environ.update(KITCHEN_HOME=home, KITCHEN_BIND="127.0.0.1")
            for row in PARTS[name].measure(args.runs, peers):
                print(row, flush=True)


main()
