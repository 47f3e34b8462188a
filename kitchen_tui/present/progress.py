"""A person's record, cookbook and memory, as sections that any front end can draw."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kitchen_tui import games
from kitchen_tui.games import labels
from kitchen_tui.games.phrases import entry
from kitchen_tui.present.items import labelled
from kitchen_tui.table.storage.progress import Chapter, Progress, Remembered, Score, StepUp
from kitchen_tui.table.storage.stats import Stats
from kitchen_tui.text import mark, series, tr, trn

AGAINST = {
    "easy": mark("Against easy bots"),
    "normal": mark("Against normal bots"),
    "hard": mark("Against hard bots"),
    "bots": mark("Against bots"),
    "people": mark("Against people"),
}
# Translators: these are said of anyone, so name no "you". {game} is a game's title.
BEATEN = {
    "easy": mark("{game}: won {wins} of the last {games} against easy bots. Time to try normal ones!"),
    "normal": mark("{game}: won {wins} of the last {games} against normal bots. Time to try hard ones!"),
    "hard": mark("{game}: won {wins} of the last {games} against hard bots. There are none stronger!"),
}
GAMES_FOR_A_TREND = 4
STEADY = 15  # percentage points; a game has only a few chances, so less is noise


class Line(NamedTuple):
    label: str
    value: str = ""
    share: float | None = None  # from 0 to 1, to be drawn as a bar


class Dish(NamedTuple):
    label: str
    times: int  # 0 for one that is still to cook


@dataclass(frozen=True)
class Section:
    heading: Line | None = None
    text: str = ""
    lines: Sequence[Line] = ()
    dishes: Sequence[Dish] = ()
    is_news: bool = False  # its text should catch the eye


def page_titles() -> dict[str, str]:
    # Translators: three tabs. The record is a person's wins and losses.
    return {"record": tr("Record"), "cookbook": tr("Cookbook"), "memory": tr("Memory")}


def page(name: str, person: Progress) -> list[Section]:
    """One of `page_titles`."""
    return {"record": record, "cookbook": cookbook, "memory": memory}[name](person)


def no_record_yet() -> str:
    return tr("Finish a game, and your record starts.")


# The record


def tally(stats: Stats) -> str:
    wins = trn("{count} win", "{count} wins", stats.wins)
    # Translators: {wins} is like "3 wins".
    return trn("{wins} in {count} game", "{wins} in {count} games", stats.games, wins=wins)


def summary(stats: Stats) -> str:
    if stats.streak < 2:
        return tally(stats)
    # Translators: {tally} is like "3 wins in 5 games", and {streak} counts wins.
    return tr("{tally}, {streak} in a row", tally=tally(stats), streak=stats.streak)


def record(person: Progress) -> list[Section]:
    """Each line adds up, and the lines of a game add up to its heading."""
    stats, sections = person.stats, []
    for game, scores in person.scores().items():
        total = Score(*map(sum, zip(*scores.values(), strict=True)))
        lines = [Line(tr(AGAINST[kind]), _score(score)) for kind, score in scores.items()]
        sections.append(Section(Line(games.title(game), _score(total)), lines=lines))
    streak = tr("{streak} now, {best} at best", streak=stats.streak, best=stats.best_streak)
    sections.append(Section(Line(tr("Wins in a row"), streak)))
    if len(stats.bots) > 1:
        sections.append(Section(text=tr("Each game counts once, under the strongest bot in it.")))
    news = [Section(text=step_up(step), is_news=True) for step in person.steps_up()]
    return news + sections


def _score(score: Score) -> str:
    numbers = {"wins": score.won, "losses": score.lost, "games": score.games}
    if score.drawn:
        return tr("won {wins}, lost {losses}, drew {draws} of {games}", draws=score.drawn, **numbers)
    return tr("won {wins}, lost {losses} of {games}", **numbers)


def step_up(step: StepUp) -> str:
    return tr(BEATEN[step.beaten], game=games.title(step.game), wins=step.score.won, games=step.score.games)


def others(people: Sequence[Progress], shown: Progress) -> list[Section]:
    lines = [Line(person.stats.name, summary(person.stats)) for person in people if person is not shown]
    return [Section(Line(tr("Others who have played here")), lines=lines)] if lines else []


def worth_suggesting(steps: Sequence[StepUp], usual_bots: Sequence[str]) -> StepUp | None:
    """The next opponent to offer at home, unless a quick game has one as strong already."""
    strongest = max(map(games.LEVELS.index, usual_bots))
    return next((it for it in steps if it.level and games.LEVELS.index(it.level) > strongest), None)


# The cookbook


def cookbook(person: Progress) -> list[Section]:
    return [_chapter(chapter) for chapter in person.cookbook()]


def _chapter(chapter: Chapter) -> Section:
    deck, cooked = chapter.deck, len(chapter.cooked)
    title = labels.translate_deck(deck.deck) if deck.built_in else deck.deck
    dishes = [
        Dish(labels.translate_card(name) if deck.built_in else name, chapter.cooked.get(name, 0))
        for name in [*chapter.cooked, *chapter.to_cook]
    ]
    heading = Line(
        labelled(games.title(deck.game), title), _some_of(cooked, len(dishes)), cooked / len(dishes)
    )
    if chapter.to_cook:
        return Section(heading, dishes=dishes)
    return Section(heading, tr("Every dish cooked!"), dishes=dishes, is_news=True)


def dishes_cooked(person: Progress) -> Line:
    chapters = person.cookbook()
    cooked, to_cook = sum(len(it.cooked) for it in chapters), sum(len(it.to_cook) for it in chapters)
    return Line(tr("Dishes cooked"), _some_of(cooked, cooked + to_cook))


def cooked_label(dish: Dish) -> str:
    # Translators: a dish, and how many times it has been cooked.
    return tr("{dish} ({times})", dish=dish.label, times=dish.times) if dish.times > 1 else dish.label


def _some_of(some: int, total: int) -> str:
    # Translators: such as "3 of 24", of dishes or of chances.
    return tr("{some} of {total}", some=some, total=total)


# Memory


def memory(person: Progress) -> list[Section]:
    if not (recent := person.memory()):
        words = tr("Nothing to measure yet. It takes a game of Cook-Off with a chance to cook from memory.")
        return [Section(text=words)]
    taken, chances = _totals(recent)
    lines = [
        Line(
            time.strftime("%Y-%m-%d", time.localtime(game.started)),
            _some_of(game.taken, game.chances),
            game.taken / game.chances,
        )
        for game in reversed(recent)
    ]
    meaning = tr("Turns that cooked a dish, out of those where all of a dish's tiles had been shown before.")
    sections = [
        Section(Line(tr("Cooked from memory"), _some_of(taken, chances), taken / chances), meaning, lines)
    ]
    if len(recent) >= GAMES_FOR_A_TREND:
        sections.insert(0, Section(text=_trend(recent), is_news=True))
    return sections


def _trend(recent: Sequence[Remembered]) -> str:
    """The later half of the games against the earlier."""
    half = len(recent) // 2
    before, now = _percent(recent[:-half]), _percent(recent[-half:])
    numbers = {"games": half, "now": now, "before": before}
    if now - before >= STEADY:
        return tr("Getting sharper: {now}% in the last {games} games, up from {before}%.", **numbers)
    if before - now >= STEADY:
        return tr("A little rusty: {now}% in the last {games} games, down from {before}%.", **numbers)
    return tr("Holding steady: {now}% in the last {games} games, and {before}% before.", **numbers)


def _totals(recent: Sequence[Remembered]) -> tuple[int, int]:
    return sum(game.taken for game in recent), sum(game.chances for game in recent)


def _percent(recent: Sequence[Remembered]) -> int:
    taken, chances = _totals(recent)
    return round(100 * taken / chances)


# Where there are only words


def dishes_in_words(section: Section) -> list[str]:
    lists = {
        tr("Cooked"): [cooked_label(dish) for dish in section.dishes if dish.times],
        tr("Still to cook"): [dish.label for dish in section.dishes if not dish.times],
    }
    return [entry(heading, series(dishes)) for heading, dishes in lists.items() if dishes]


def in_words(sections: Sequence[Section], indent: str = "") -> list[str]:
    """A sentence to a line. What belongs under a heading begins with `indent`."""
    said = []
    for section in sections:
        under = [section.text] if section.text else []
        under += [entry(line.label, line.value) for line in section.lines] + dishes_in_words(section)
        if heading := section.heading:
            said.append(entry(heading.label, heading.value) if heading.value else heading.label)
        said += [indent + words if heading else words for words in under]
    return said
