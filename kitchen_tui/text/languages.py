"""The languages on offer, and which of them a person wants."""

import re
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

ENGLISH = "en"
PSEUDO = "qps"  # for tests, and never offered; ISO 639 keeps this code for private use
CATALOGUES = Path(__file__).with_name("catalogues")
NAME_HEADER = "X-Language-Name"


@cache
def catalogue_files() -> dict[str, Path]:
    return {file.stem: file for file in sorted(CATALOGUES.glob("*.po"))}


@cache
def offered() -> dict[str, str]:
    """Each language's own name for itself, by its code. English is first."""
    names = {ENGLISH: "English"}
    for code, file in catalogue_files().items():
        # To parse every catalogue for this one line would take longer than Kitchen takes to start.
        header = re.search(rf'^"{NAME_HEADER}: (.+)\\n"$', file.read_text(encoding="utf-8"), re.MULTILINE)
        names[code] = header[1] if header else code
    return names


def known(tag: str | None) -> str | None:
    """Our code for a locale or a language tag, if we have its language: "pt" for "pt_BR.UTF-8"."""
    code = re.split(r"[-_.@]", (tag or "").strip().lower())[0]
    return code if code in (ENGLISH, PSEUDO) or code in catalogue_files() else None


def choose(flag: str | None, setting: str | None, environment: Mapping[str, str]) -> str:
    """The language for a terminal on this machine: `--lang`, the setting, the locale, or Windows's."""
    return _first_known([flag, setting, *(_locales(environment) or _windows_locales())]) or ENGLISH


def from_environment(environment: Mapping[str, str]) -> str | None:
    """The language that some locale variables ask for, such as those that an SSH client sent."""
    return _first_known(_locales(environment))


def from_browser(accept_language: str) -> str | None:
    """The best that we have of a browser's list, such as "nl, de-CH;q=0.8, en;q=0.5"."""
    weights = {}
    for entry in accept_language.split(","):
        tag, _, weight = entry.replace(" ", "").partition(";q=")
        with suppress(ValueError):
            weights[tag] = float(weight or 1)
    wanted = [tag for tag, weight in weights.items() if weight > 0]
    return _first_known(sorted(wanted, key=lambda tag: -weights[tag]))


def _first_known(tags: Iterable[str | None]) -> str | None:
    return next((code for tag in tags if (code := known(tag))), None)


def _locales(environment: Mapping[str, str]) -> list[str]:
    """LANGUAGE is a list. Of the others only the first that is set counts, so LC_ALL=C means English."""
    preferred = [tag for tag in environment.get("LANGUAGE", "").split(":") if tag]
    locales = [tag for name in ("LC_ALL", "LC_MESSAGES", "LANG") if (tag := environment.get(name))]
    return preferred + locales[:1]


def _windows_locales() -> list[str]:
    locales: list[str] = []
    if sys.platform == "win32":
        import ctypes
        import locale

        locales.append(locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), ""))
    return locales
