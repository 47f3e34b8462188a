"""The record, the cookbook and the next opponent, as lines to read out."""

from collections.abc import Sequence

from kitchen_tui.games.phrases import entry, type_one_of
from kitchen_tui.games.words import pick, word
from kitchen_tui.present import progress
from kitchen_tui.present.settings import level_label
from kitchen_tui.table.client.services import Services
from kitchen_tui.table.storage.preferences import Preferences
from kitchen_tui.table.storage.progress import Progress, StepUp
from kitchen_tui.text import sentences, tr
from kitchen_tui.ui.plain import words
from kitchen_tui.ui.plain.words import line
from net.errors import Refusal


def stats(people: Sequence[Progress], typed: str) -> list[str]:
    """For the person who was typed, or else for the first, with a line for each of the others."""
    if not people:
        return [tr("No finished games yet.")]
    person = _chosen(people, typed)
    cooked = progress.dishes_cooked(person)
    lines = [
        entry(person.stats.name, progress.summary(person.stats)),
        *progress.in_words(progress.record(person)),
        *(progress.in_words(progress.memory(person)) if person.memory() else []),
        sentences(entry(cooked.label, cooked.value), _for_more(person if typed else None)),
    ]
    if not typed:
        lines += progress.in_words(progress.others(people, person))
    step = progress.worth_suggesting(person.steps_up(), Preferences.load().opponent_levels)
    return [*lines, _how_to_play(step)] if step else lines


def cookbook(people: Sequence[Progress], typed: str) -> list[str]:
    if not people:
        return [tr("No finished games yet.")]
    person = _chosen(people, typed)
    return [entry(tr("Cookbook"), person.stats.name), *progress.in_words(progress.cookbook(person))]


def suggestion(services: Services, name: str) -> str:
    """The next opponent, if there is one to suggest."""
    try:
        glance = services.glance(name)
    except Refusal:  # the game itself has said what is wrong with the store
        return ""
    step = glance and progress.worth_suggesting(glance.steps_up, Preferences.load().opponent_levels)
    return sentences(progress.step_up(step), _how_to_play(step)) if step else ""


def _chosen(people: Sequence[Progress], typed: str) -> Progress:
    by_name = {person.stats.name: person for person in people}
    return by_name[pick(typed, "person", by_name)] if typed else people[0]


def _for_more(person: Progress | None) -> str:
    choice = line(words.COOKBOOK, person.stats.name) if person else word(words.COOKBOOK)
    return tr("For more, type {choices}.", choices=choice)


def _how_to_play(step: StepUp) -> str:
    command = line(words.BOTS, *map(level_label, step.bots))
    return sentences(entry(tr("Next opponent"), level_label(step.level or "")), type_one_of([command]))
