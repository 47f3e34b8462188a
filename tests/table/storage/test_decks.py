import os

import pytest

from kitchen_tui.table.storage import decks
from kitchen_tui.table.storage import paths as homes
from net.errors import Refusal
from tests.support.decks import cookoff, rummy


def names(game="rummy"):
    return [choice.name for choice in decks.choices(game)]


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "nanas_baking.toml"
    path.write_bytes(rummy())
    return path


def test_the_default_deck_comes_first():
    assert [choice.id for choice in decks.choices("cookoff")] == ["diner", "sweets"]
    assert names() == ["Bakery", "Supper (metric)"]


def test_the_decks_folder_is_offered_for_the_right_game():
    (homes.folder("decks") / "a.toml").write_bytes(cookoff(name="Diner"))
    (homes.folder("decks") / "b.TOML").write_bytes(rummy(name="Ours"))
    assert (names("cookoff")[2:], names("rummy")[2:]) == (["Diner (2)"], ["Ours"])


def test_a_remembered_file_is_read_where_it_lies(file):
    choice = decks.remember(str(file))
    assert decks.remember(str(file)) == choice
    assert [(each.id, each.name) for each in decks.choices("rummy")[2:]] == [(choice, "Nanas Baking")]
    file.write_bytes(rummy(name="Edited"))
    assert decks.load_choice("rummy", choice)[1].name == "Edited"
    file.unlink()
    assert names()[2:] == []


def test_only_the_latest_files_are_remembered(tmp_path):
    for number in range(22):
        (tmp_path / f"{number}.toml").write_bytes(rummy())
        decks.remember(str(tmp_path / f"{number}.toml"))
    assert names()[2:] == [str(number) for number in range(21, 1, -1)]


@pytest.mark.parametrize("recent", [b"", b"\xff", b"3", b"[3]", b'["\\u0000"]'])
def test_no_deck_file_breaks_the_lobby(recent):
    folder = homes.folder("decks")
    (folder / "recent.json").write_bytes(recent)
    (folder / "broken.toml").write_bytes(b"game = ")
    (folder / "folder.toml").mkdir()
    if os.name == "posix":  # Windows has no FIFOs, and only its administrators may make links
        (folder / "loop.toml").symlink_to(folder / "loop.toml")
        os.mkfifo(folder / "pipe.toml")
    assert names() == ["Bakery", "Supper (metric)"]


def test_a_guest_cannot_name_a_file_or_learn_of_one(file):
    choice = decks.remember(str(file))
    assert "nana" not in choice
    with pytest.raises(Refusal):
        decks.load_choice("rummy", str(file))
    file.write_bytes(b"secret words")
    for wanted in (choice, "diner"):
        with pytest.raises(Refusal, match=r"^That deck is not one that the host offers, or needs mending\."):
            decks.load_choice("rummy", wanted)


def test_a_file_says_which_game_it_is_for(file):
    assert decks.load(None, str(file))[0].name == decks.load(None, "supper")[0].name == "rummy"


def test_a_missing_file_gets_a_suggestion(file):
    file.rename(f"{file}.txt")
    with pytest.raises(Refusal, match=r'Did you mean "nanas_baking\.toml\.txt"') as caught:
        decks.load(None, str(file))
    assert caught.value.code == "bad_deck"


def test_a_home_that_cannot_be_written_costs_only_the_memory(file, home):
    home.write_text("in the way")
    assert decks.remember(str(file)) is None
    assert decks.load(None, str(file))[1].name == "Nanas Baking"
