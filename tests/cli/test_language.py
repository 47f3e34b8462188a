"""Which language a command speaks. The made-up one stands for any that is not English."""

import json

import pytest

from kitchen_tui.text import PSEUDO, pseudo
from tests.support.processes import QUICK_RUMMY, Join, Serve, play, run
from tests.support.terminal import KITCHEN, Terminal

NO_LOCALE = {"LANGUAGE": "", "LC_ALL": "", "LC_MESSAGES": "", "LANG": "", "PYTHONUTF8": "1"}
LOCALE = f"{PSEUDO}_XX.UTF-8"


def output(*args, **variables):
    return run(*args, env=NO_LOCALE | variables, encoding="utf-8", input="").stdout


def store(home, **settings):
    home.mkdir(exist_ok=True)
    (home / "settings.json").write_text(json.dumps(settings), encoding="utf-8")


@pytest.mark.parametrize(
    ("args", "setting", "variables", "is_english"),
    [
        (["history"], "", {"LANG": LOCALE}, False),
        (["history"], "", {"LANG": "tlh_US.UTF-8"}, True),
        (["history"], "en", {"LANG": LOCALE}, True),
        (["history"], PSEUDO, {"LANG": "en_GB.UTF-8"}, False),
        (["history"], "tlh", {"LANG": LOCALE}, False),
        (["history", "--lang", "en"], PSEUDO, {}, True),
        (["--lang", PSEUDO, "history"], "en", {}, False),
    ],
)
def test_the_flag_outranks_the_setting_which_outranks_the_locale(home, args, setting, variables, is_english):
    store(home, language=setting)
    expected = "No games yet." if is_english else pseudo.translate("No games yet.")
    assert output(*args, **variables).startswith(expected)


def test_a_language_that_we_lack_is_refused_with_those_that_we_have():
    result = run("host", "--lang", "klingon")
    assert result.returncode == 2
    assert "Kitchen has no language 'klingon'. It has en (English)" in result.stderr


def test_the_app_opens_in_the_flags_language_and_does_not_store_it(home):
    store(home, name="Ann")
    with Terminal([*KITCHEN, "--lang", PSEUDO]) as ann:
        ann.wait_for(pseudo.translate("Host a table"))
        ann.choose("q")
        assert ann.wait_for_exit() == 0
    assert json.loads((home / "settings.json").read_bytes()) == {"name": "Ann"}


def test_json_stays_as_it_is_while_the_same_facts_in_words_are_translated(home, tmp_path):
    store(home, language=PSEUDO)
    with (
        Serve(*QUICK_RUMMY, "--bots", "easy", "--start-at", 2) as host,
        Join(host.address, "Ann", "--lang", PSEUDO) as ann,
    ):
        play([ann])
        ann.expect("record")
    assert all(message.get("message", "").isascii() for message in ann.seen)
    for command in "history", "stats":
        assert output(command, "--json") == output(command, "--json", "--lang", "en")
        assert pseudo.translate("Recipe Rummy") in output(command)
    assert pseudo.translate("Against easy bots") in output("stats")
