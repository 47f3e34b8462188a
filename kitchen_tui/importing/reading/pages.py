"""Saved web pages. recipe-scrapers reads them, from the text that it is given: nothing is fetched."""

import html
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from kitchen_tui.importing.reading import exports, notes
from kitchen_tui.importing.recipe import Recipe, Unusable, damaged, recipe_of, too_deep, too_many

MAX_TAGS = 50_000
MAX_DEPTH = 500

_MOST_BROKEN = 500  # tags and comments that never end
_NO_SITE = "https://saved.invalid/"
_TAG = re.compile(r"<(/?)([a-zA-Z][\w-]*+)([^<>]*+)>")
# Tags that need no end, and so say nothing about depth.
_UNCLOSED = re.compile(
    "area|base|br|col|d[dt]|embed|hr|img|input|li|link|meta|option|p|path|source|t[dhr]|use|wbr"
)
_RAW = re.compile(r"<(script|style)\b([^<>]*+)>(.*?)(?:</\1\s*>|\Z)", re.DOTALL | re.IGNORECASE)
_ADDRESS = re.compile(r"""https?://[^\s"'<>]+""")
_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(https?://\S+)")


def unwrap(data: bytes) -> bytes:
    """The page in an MHTML file, which is how a phone's browser saves one."""
    import email

    try:
        for part in email.message_from_bytes(data).walk():
            page = part.get_payload(decode=True) if part.get_content_type() == "text/html" else None
            if isinstance(page, bytes):
                return page
    except RecursionError:
        pass
    raise damaged()


def read(page: str) -> list[Recipe]:
    if page.count("<") > 2 * MAX_TAGS:  # most have a start and an end
        raise too_many(MAX_TAGS)
    markup = _RAW.sub("", page)
    _check_tags(markup)
    # Most pages describe their recipe in a script, and reading that alone is many times faster.
    scripts = [found for found in _RAW.finditer(page) if "ld+json" in found[2].lower()]
    head = "".join(script[0] for script in scripts)
    if head and (recipe := _scrape(f"<html><head>{head}</head></html>", _NO_SITE)):
        return [recipe]
    if recipe := _scrape(page, next(_addresses(markup), _NO_SITE)):
        return [recipe]
    for script in scripts:  # the library passes over data that does not say whose schema it follows
        with suppress(Unusable):
            if recipes := exports.read(script[3]):
                return recipes
    return notes.read(_as_note(markup), needs_heading=True)


def _check_tags(markup: str) -> None:
    tags = _TAG.findall(markup)
    if markup.count("<") - markup.count("-->") - len(tags) > _MOST_BROKEN:
        raise damaged()  # the parser would read to the end of the page for each of them
    depth = 0
    for closing, name, rest in tags:
        if not _UNCLOSED.fullmatch(name.lower()) and not rest.endswith("/"):
            depth = max(0, depth - 1) if closing else depth + 1
        if depth > MAX_DEPTH:
            raise too_deep(MAX_DEPTH)


def _addresses(markup: str) -> Iterator[str]:
    """Where the page says that it came from. That chooses among the library's readers for each site."""
    for tag in _TAG.finditer(markup):
        if ("canonical" in tag[3] or "og:url" in tag[3]) and (address := _ADDRESS.search(tag[3])):
            yield address[0]
    if saved := _SAVED_FROM.search(markup):
        yield saved[1]


def _scrape(page: str, address: str) -> Recipe | None:
    from recipe_scrapers import scrape_html

    try:
        with warnings.catch_warnings(action="ignore"):
            scraper: Any = scrape_html(page, address, supported_only=False)
            recipe = recipe_of(scraper.title() or "", scraper.ingredients())
    except Exception:  # each site's reader fails in its own way on a page that it does not expect
        return None
    return recipe if recipe.lines else None


def _as_note(markup: str) -> str:
    """A page with no recipe data, such as a note that was exported, as Markdown."""

    def mark(tag: re.Match[str]) -> str:
        name = tag[2].lower()
        if re.fullmatch("h[1-6]", name):
            return "\n" if tag[1] else f"\n{'#' * int(name[1])} "
        if name == "li":
            return "\n" if tag[1] else "\n- "
        if name in ("td", "th"):
            return " "
        return "\n" if name in ("br", "p", "div", "tr", "title", "ul", "ol") else ""

    one_line = re.sub(r"<![^<>]*+>", "", " ".join(markup.split()))
    try:
        text = html.unescape(_TAG.sub(mark, one_line))
    except ValueError:  # a character whose number has thousands of digits
        raise damaged() from None
    text = re.sub(r"\n- \s++", "\n- ", text)
    title = re.search(r"^# ", text, re.MULTILINE)  # what stands before it is the site's menu
    return text[title.start() :] if title else text
