import os
from pathlib import Path
from typing import NamedTuple


class Row(NamedTuple):
    what: str
    ours: float
    unit: str
    baseline: float | None = None
    target: str = ""

    def __str__(self):
        baseline = f"{self._show(self.baseline)} | {self.ours / self.baseline:.2f}x" if self.baseline else "|"
        return f"| {self.what} | {self._show(self.ours)} | {baseline} | {self.target} |"

    def _show(self, figure):
        return f"{figure:,.0f} {self.unit}" if figure >= 100 else f"{figure:.3g} {self.unit}"


def memory_mib(pid):
    status = dict(line.split(":") for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    return int(status["VmRSS"].split()[0]) / 1024


def cpu_seconds(pid):
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
