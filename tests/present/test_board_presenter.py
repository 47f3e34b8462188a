"""A board's presenter with no screen, refereed by the real rules."""

import pytest

from kitchen_tui import games
from kitchen_tui.games.cookoff import moves
from kitchen_tui.games.rummy import moves as rummy
from kitchen_tui.games.scene import Scene
from kitchen_tui.present.board.actions import Cancel, DraftMove, Select
from kitchen_tui.present.board.presenter import ANSWER_TIMEOUT, BoardPresenter
from kitchen_tui.present.board.state import TOO_SOON, keep_places
from kitchen_tui.text import PSEUDO, Reader, reading
from tests.support.play import NAMES, play_legal, rules_of, scene_of, wander
from tests.ui.board import deals

FOUR = ["A3", "C4", "E2", "B6"]


class Seat:
    """The first seat's. Its moves wait in `sent` until the test has the table `answer`."""

    def __init__(self, name, state):
        self.rules = rules_of(name, look_time="0") if name == "cookoff" else rules_of(name)
        self.state, self.sent, self.time, self._question = state, [], 0, 0
        self.presenter = BoardPresenter(games.load(name), self.sent.append)
        self.presenter.now = lambda: self.time
        self.perform = self.presenter.perform
        self._show([])

    @property
    def items(self):
        return self.presenter.items()

    @property
    def buttons(self):
        return {button.label: button.action for button in self.items.buttons()}

    def play(self, seat, move):
        self._show(play_legal(self.rules, self.state, seat, move))

    def answer(self):
        self.play(0, self.sent[-1])

    def _show(self, events):
        view, legal = self.rules.view(self.state, 0), self.rules.legal(self.state, 0)
        names = NAMES[: len(getattr(view, "chefs", None) or view.cooks)]
        self._question += 1
        self.presenter.show(Scene(self.rules.deck, view, names, 0, legal), events, question=self._question)


def cookoff(*hands, **table):
    return Seat("cookoff", deals.cookoff(*hands, **table))


def names_in(panel):
    return [item.name for item in panel.items]


def test_flips_wait_in_line_for_a_slow_table_and_other_moves_are_seen_to_be_ignored():
    ann = cookoff(["Ramen"], ["Nigiri"], face_up=["A1"])
    for action in (moves.Flip("C4"), moves.Flip("D5"), moves.EndTurn()):
        ann.perform(action)
    assert (ann.sent, TOO_SOON in ann.presenter.state.moments) == ([moves.Flip("C4")], True)
    ann.answer()
    ann.answer()
    assert ann.sent == [moves.Flip("C4"), moves.Flip("D5")]


def test_a_table_that_never_answers_does_not_freeze_the_board():
    ann = cookoff(["Ramen"], ["Nigiri"])
    ann.perform(moves.Flip("C4"))
    ann.time += ANSWER_TIMEOUT
    ann.perform(moves.Flip("C4"))
    assert ann.sent == [moves.Flip("C4")] * 2


def test_a_draw_that_waited_in_line_is_not_made_in_another_turn():
    ann = Seat("rummy", deals.rummy("Custard", ["1 cup Flour"], step="discard"))
    ann.perform(rummy.Discard("1 cup Flour"))
    ann.perform(rummy.Draw("deck"))
    ann.answer()
    assert (len(ann.sent), ann.items.status().is_refusal) == (1, False)


def test_a_refusal_is_not_sent_and_is_said_again_in_a_new_language():
    ann = cookoff(["Ramen"], ["Nigiri"], turn=1)
    ann.perform(moves.Flip("C4"))
    assert (ann.sent, ann.items.status().words) == ([], "Wait until Bob has finished.")
    with reading(Reader(PSEUDO)):
        assert "finished" not in ann.items.status().words


def test_a_new_question_drops_a_choice_in_progress():
    ann = cookoff(["Pizza"], ["Ramen"], face_up=FOUR)
    ann.perform(ann.items.hand[0].action)
    assert list(ann.buttons) == ["Cook Pizza", "Back"]
    ann.play(0, moves.TurnBack())
    assert list(ann.buttons) == ["End turn"]


@pytest.mark.parametrize("where", ["hand", "counter"])
def test_extra_goodies_is_named_wherever_it_would_be_spent_and_ready_means_without_it(where):
    recipes = ["Caprese", "Club Sandwich"]
    hand, counter = (recipes, []) if where == "hand" else ([], recipes)
    ann = cookoff([*hand, "Extra Goodies"], ["Ramen"], face_up=["A3", "C4", "E2", "D5"], counter=counter)
    cards = {it.face.name: it for it in [*ann.items.hand, *ann.items.counter().items]}
    assert [cards[recipe].face.stamp for recipe in recipes] == ["ready", "+Goodies"]
    ann.perform(cards["Club Sandwich"].action)
    assert list(ann.buttons) == ["Cook Club Sandwich with Extra Goodies", "Back"]


def test_the_cook_button_names_extra_goodies_after_four_flips():
    ann = cookoff(["Club Sandwich", "Extra Goodies"], ["Ramen"], face_up=["A3", "C4", "E2", "D5"])
    assert list(ann.buttons) == ["Cook Club Sandwich with Extra Goodies", "Don't cook"]


def test_after_dont_cook_the_board_is_as_with_nothing_to_cook_and_extra_flip_is_played():
    ann, missed = (cookoff([dish, "Extra Flip"], ["Nigiri"], face_up=FOUR) for dish in ("Pizza", "Ramen"))
    ann.perform(ann.buttons["Don't cook"])
    assert ann.buttons == missed.buttons | {"Back": Cancel()}
    assert ann.items.hand[1] == missed.items.hand[1]
    ann.perform(ann.buttons["Play Extra Flip"])
    assert ann.sent == [moves.ExtraFlip()]


def test_a_spare_card_offers_its_swap_and_a_wildcard_offers_only_what_is_held():
    ann = Seat("rummy", deals.rummy_midgame())
    ann.play(0, rummy.Draw("deck"))
    egg = next(item for item in ann.items.spare().items if item.name.startswith("1 Egg"))
    assert [button.label for button in egg.action.buttons] == ["Swap 1 Egg", "Discard 1 Egg"]
    offers = {it.face.name: [b.label for b in it.action.buttons] for it in ann.items.wildcards().items}
    assert offers == {"1 cup Butter": [], "1 Egg": ["Swap 1 Egg"]}
    assert [button.label for button in ann.items.all_wildcards().buttons] == ["Swap 1 Egg"]


def test_a_card_that_was_drawn_and_then_swapped_is_no_longer_named():
    state = deals.rummy_midgame()
    state.draw_pile.append("1 cup Butter")
    ann = Seat("rummy", state)
    ann.play(0, rummy.Draw("deck"))
    assert ann.items.status().words.startswith("You got 1 cup Butter.")
    ann.play(0, rummy.Swap("1 cup Butter", "Brioche"))
    assert "You got" not in ann.items.status().words


def test_the_counter_is_not_sorted_again_while_a_rival_flips_or_cooks():
    counter = ["Caprese", "Nigiri", "Ramen", "Paella"]
    ann = cookoff(["Pizza"], ["Omelette"], counter=counter, turn=1)
    ann.state.discard_pile = ["Burn!"] * 3
    before = names_in(ann.items.counter())
    for at in ("C4", "E2"):
        ann.play(1, moves.Flip(at))
        assert names_in(ann.items.counter()) == before
    ann.play(1, moves.Cook("Caprese", ("C4", "E2")))
    assert names_in(ann.items.counter()) == [recipe for recipe in before if recipe != "Caprese"]


def test_a_card_that_goes_leaves_a_gap_which_the_next_one_fills():
    assert keep_places(["a", "b", "c"], ["c", "a"]) == ["a", None, "c"]
    assert keep_places(["a", None, "c"], ["e", "d", "c", "a"]) == ["a", "e", "c", "d"]


def seen_by_the_first_seat(name, seed):
    """Its items after each move of a whole game, and whether it is to move."""
    rules, presenter = rules_of(name), BoardPresenter(games.load(name))
    for number, step in enumerate(wander(name, rules, 3, seed)):
        presenter.show(scene_of(rules, step.after, 0, 3), step.events, question=number)
        yield presenter.items()


@pytest.mark.parametrize("name", games.NAMES)
def test_nothing_that_rivals_do_moves_a_card_in_a_shared_panel(name):
    shared, before, compared = {"counter", "wildcards", "dishes"}, {}, set()
    for items in seen_by_the_first_seat(name, "steady"):
        now = {
            (it.id, card): place
            for it in items.panels()
            if it.id in shared
            for place, card in enumerate(names_in(it))
        }
        if items.view.turn != 0 and not items.view.outcome:
            stayed = {card for card in now.keys() & before.keys() if card[1] != "discards"}
            assert {card: now[card] for card in stayed} == {card: before[card] for card in stayed}
            compared |= {panel for panel, _ in stayed}
        before = now
    assert len(compared) == 2


@pytest.mark.parametrize("name", games.NAMES)
def test_a_tip_that_names_a_move_makes_it_and_no_status_asks_to_turn_the_tiles_back(name):
    """A card that leads to a further choice says so."""
    choices = 0
    for items in seen_by_the_first_seat(name, "tips"):
        assert "turn the tiles back" not in items.status().words.lower()
        for item in (item for panel in items.panels() for item in panel.items if item.verb):
            is_menu = isinstance(item.action, Select) and len(item.action.buttons) > 1
            if is_menu or isinstance(item.action, DraftMove):
                choices += 1
                assert item.verb.startswith(
                    ("Choose ", "Prepare ", "Play or discard ", "Swap or discard ")
                ), item
    assert choices
