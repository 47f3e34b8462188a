"""Recipes in Markdown or plain text, one or several to a file, with or without headings."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise

from kitchen_tui.games.decks.widths import room_for
from kitchen_tui.importing import vocabulary
from kitchen_tui.importing.dishes.mentions import mentions_a_food
from kitchen_tui.importing.recipe import MAX_TEXT, Recipe, recipe_of, too_many, without_colours

MAX_ROWS = 20_000

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(.*?)\n\1[ \t]*(?:\n|\Z)", re.DOTALL)
_STATED_TITLE = re.compile(
    r"^(?:title|name|titel|titre|t[ií]tulo)[ \t]*[:=](.+)", re.MULTILINE | re.IGNORECASE
)
_BULLET = re.compile(r"(?:[-*+–—]\s+|-(?=\w)|[•·▪◦●○‣▢□☐]\s*)(?:\[[ xX]?\]\s*)?")
_NUMBERED = re.compile(r"\d{1,2}(?:[.)]\s+|、)")
_RULE = re.compile(r"[-=*_~|: ]{3,}")
_PICTURE = re.compile(r"!\[[^\]]*\]\([^)]*\)|<!--.*?-->|\{\{.*?\}\}")
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)|\[\[([^\[\]]*)\]\]")
_EMPHASIS = re.compile(r"\*\*|__|`|^[*_](?=\w)|(?<=\S)[*_]$")
_LEADING_AMOUNT = re.compile(r"[\d¼-¾⅐-⅞]")
_TIME_OR_HEAT = re.compile(r"\d ?(mins?\b|minut|h\b|hour|°)")
_SHORT_WORDS = 6  # in a heading that has no mark
_LOOK_AHEAD = 8  # rows between a title and its list


@dataclass
class Row:
    text: str
    level: int = 0  # of a Markdown heading
    bullet: bool = False
    numbered: bool = False
    indent: int = 0
    after_gap: bool = False

    @cached_property
    def plain(self) -> str:
        return re.sub(r"^\W+", "", vocabulary.plain(self.text))

    @cached_property
    def section(self) -> str:
        """Either "ingredients" or "method", if this is the heading of one."""
        label = re.split("[:：]", self.text)[0]
        if not self.level and (self.bullet or len(label.split()) > _SHORT_WORDS or label.endswith(".")):
            return ""
        if self.is_fact and not vocabulary.pattern("ingredients").match(self.plain):
            return ""
        return next((it for it in ("ingredients", "method") if vocabulary.pattern(it).match(self.plain)), "")

    @cached_property
    def is_fact(self) -> bool:
        """Such as "Serves 4", "4 Portionen" or "Preparation: 20 min"."""
        if self.text.startswith(("http:", "https:")) or _TIME_OR_HEAT.search(self.text):
            return not mentions_a_food(self.text)
        words = re.sub(r"^(?:\w{1,4} )?[\d ]+", "", self.plain)
        return bool(vocabulary.pattern("facts").match(words)) and not mentions_a_food(self.text)

    @property
    def is_sentence(self) -> bool:
        if self.bullet or (_LEADING_AMOUNT.match(self.text) and not self.numbered):
            return False
        words = max(len(self.text.split()), room_for(self.text) // 7)
        return (
            words > (7 if self.after_gap else 12)
            or self.text.endswith("。")
            or (words > 3 and self.text.endswith((".", "!")))
        )

    @property
    def is_step(self) -> bool:
        """A sentence with a bullet."""
        return self.bullet and not self.has_amount and len(self.text.split()) > 5 and self.text.endswith(".")

    @property
    def is_subheading(self) -> bool:
        return bool(self.level) or self.text.endswith((":", "：")) or self.names_a_part

    @property
    def names_a_part(self) -> bool:
        """Such as "For the sauce"."""
        return not self.bullet and bool(re.match(r"(for|fur|para|pour) ", self.plain))

    @property
    def has_amount(self) -> bool:
        """At its start, or at its end as in "Flour 200 g"."""
        return bool(_LEADING_AMOUNT.match(self.text) or re.search(r"\d ?\w{0,4}$|适量$|少许$", self.text))

    @property
    def could_be_title(self) -> bool:
        if self.section or self.names_a_part:
            return False
        listed = self.bullet or self.numbered or (self.has_amount and mentions_a_food(self.text))
        return bool(self.level) or not (listed or self.is_sentence or self.is_fact)


def read(text: str, *, needs_heading: bool = False) -> list[Recipe]:
    """With `needs_heading`, a list counts only under a heading such as "Ingredients"."""
    title, body = split_front_matter(text)
    rows = _rows(body)
    if needs_heading and not any(row.section == "ingredients" for row in rows):
        return []
    starts = [] if title or needs_heading else _later_titles(rows)
    parts = [rows[start:end] for start, end in pairwise([0, *starts, len(rows)])]
    return [_recipe(part, title, one_of_many=bool(starts)) for part in parts if part]


def split_front_matter(text: str) -> tuple[str, str]:
    """The title that it states, if any, and the text after it."""
    text = "\n".join(without_colours(text).splitlines()).lstrip("\ufeff")
    front = _FRONT_MATTER.match(text)
    if not front or not re.match(r"\s*[\w-]+ ?[:=]", front[2]):
        return "", text
    stated = _STATED_TITLE.search(front[2])
    title = stated[1].strip() if stated else ""
    if len(title) > 1 and title[0] == title[-1] and title[0] in "\"'":
        title = title[1:-1].replace('\\"', '"').replace("''", "'")
    return title, text[front.end() :]


def _rows(text: str) -> list[Row]:
    lines = text.expandtabs(4).split("\n")
    if len(lines) > MAX_ROWS:
        raise too_many(MAX_ROWS)
    rows: list[Row] = []
    after_gap = True
    for line in _without_table_headings(lines):
        words = _PICTURE.sub("", line.strip()[: 2 * MAX_TEXT]).lstrip("> ").strip()
        if not words or words.startswith("```"):
            after_gap = True
        elif not _RULE.fullmatch(words):
            rows.append(_row(words, len(line) - len(line.lstrip()), after_gap))
            after_gap = False
        else:
            if not after_gap and not rows[-1].bullet and not rows[-1].is_sentence:
                rows[-1].level = 1 if "=" in words else 2
            after_gap = True
    return [row for row in rows if row.text]


def _without_table_headings(lines: Iterable[str]) -> Iterator[str]:
    """A table loses its rules, its empty lines, and the heading that stands over its first rule."""
    for is_table, group in groupby(lines, lambda line: "|" in line):
        if not is_table:
            yield from group
            continue
        table = list(group)
        rules = {place for place, line in enumerate(table) if _RULE.fullmatch(line.strip("> "))}
        heading = min((place - 1 for place in rules if re.search("[-=]", table[place])), default=None)
        yield from (line for place, line in enumerate(table) if place not in rules and place != heading)


def _row(words: str, indent: int, after_gap: bool) -> Row:
    row = Row("", indent=indent, after_gap=after_gap)
    if heading := re.match(r"(#{1,6})(?: +|(?=[A-Z]))", words):
        row.level, words = len(heading[1]), words[heading.end() :].rstrip("# ")
    elif bullet := _BULLET.match(words):
        row.bullet, words = True, words[bullet.end() :]
    elif number := _NUMBERED.match(words):
        row.numbered, words = True, words[number.end() :]
    elif words.startswith("|"):
        row.bullet, words = True, words.replace("|", " ")
    row.text = " ".join(_EMPHASIS.sub("", _LINK.sub(lambda link: link[1] or link[2] or "", words)).split())
    return row


def _later_titles(rows: Sequence[Row]) -> list[int]:
    """Where each recipe after the first begins."""
    headed = any(row.section == "ingredients" for row in rows)
    starts = []
    has_list = past_list = False
    for place, row in enumerate(rows):
        like_the_first = row.level == rows[0].level > 0
        if has_list and (past_list or like_the_first) and row.could_be_title and (row.after_gap or row.level):
            ahead = rows[place + 1 : place + _LOOK_AHEAD]
            if _list_comes_next(ahead, headed):
                starts.append(place)
                has_list = past_list = False
        elif row.section == "ingredients" or (not headed and _is_listed(row)):
            has_list, past_list = True, False
        elif has_list and (row.section or row.is_sentence):
            past_list = True
    return starts


def _list_comes_next(rows: Sequence[Row], headed: bool) -> bool:
    for row in rows:
        if row.section == "ingredients" or (not headed and _is_listed(row)):
            return True
        if row.level or row.section or row.numbered:
            break
    return False


def _is_listed(row: Row) -> bool:
    """Whether it reads as an ingredient, with no heading to say so."""
    if row.level or row.numbered or row.is_sentence or row.is_fact or row.is_subheading:
        return False
    return (row.bullet or row.has_amount) and len(row.text.split()) <= 12 and mentions_a_food(row.text)


def _recipe(rows: Sequence[Row], title: str, *, one_of_many: bool) -> Recipe:
    start = next((place for place, row in enumerate(rows) if row.section == "ingredients"), None)
    if start is None:
        start = _start_of_bare_list(rows)
    lines, optional = _ingredients(rows[start:])
    if start < len(rows) and not rows[start].section and sum(map(mentions_a_food, lines)) < 2:
        lines = []  # one line about food does not make a letter a recipe
    return recipe_of(title or _title(rows[:start], one_of_many), lines, optional)


def _start_of_bare_list(rows: Sequence[Row]) -> int:
    """The first row that is listed, or the first of several that are each only a food."""

    def is_only_food(row: Row) -> bool:
        return (
            not row.level and not row.is_sentence and len(row.text.split()) <= 4 and mentions_a_food(row.text)
        )

    for place, row in enumerate(rows):
        if _is_listed(row) or (place and all(map(is_only_food, rows[place : place + 2]))):
            return place
    return len(rows)


def _title(rows: Sequence[Row], one_of_many: bool) -> str:
    for row in rows:
        if stated := _STATED_TITLE.match(row.text):
            return stated[1]
    headings = [row for row in rows if row.level and row.could_be_title]
    if headings:
        return headings[-1 if one_of_many else 0].text  # the first of many may be the book's own title
    if rows and not (rows[0].section or rows[0].is_fact) and len(rows[0].text.split()) <= 14:
        return rows[0].text.rstrip(":：")
    return ""


def _ingredients(rows: Sequence[Row]) -> tuple[list[str], list[str]]:
    """The lines of the list that these rows begin with, and those of them under an "Optional" heading."""
    lines: list[str] = []
    optional: list[str] = []
    extras: Row | None = None
    in_list, bulleted = True, False
    for row, below in pairwise([*rows, Row("")]):
        if row.section:
            in_list, extras = row.section == "ingredients", None
            lines += _inline_list(row.text) if in_list else []
        elif not in_list or row.is_fact:
            continue
        elif lines and 0 < row.level <= rows[0].level and not (below.has_amount and _is_listed(below)):
            in_list = row.names_a_part  # a heading that is not known here
        elif row.is_step and not rows[0].section:
            in_list = False
        elif row.is_subheading and not (row.bullet and row.has_amount):
            extras = row if vocabulary.pattern("optional").search(row.plain) else None
        elif row.numbered and lines and not rows[1].numbered:
            in_list = False  # the steps have begun
        elif row.is_sentence:
            in_list = bulleted or not lines  # a remark, if the list is plain to see
        elif row.bullet or not bulleted or row.has_amount:
            bulleted |= row.bullet
            lines.append(row.text)
            if extras and not (extras.bullet and row.indent <= extras.indent):
                optional.append(row.text)
    return lines, optional


def _inline_list(heading: str) -> list[str]:
    """What follows the colon in "Ingredients: 2 eggs, 1,5 dl milk"."""
    items = re.split(r",(?!\d)|[;，、；]", "".join(re.split("[:：]", heading, maxsplit=1)[1:]))
    return [item.strip(" .。") for item in items] if any(map(mentions_a_food, items)) else []
