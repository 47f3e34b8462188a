import subprocess
import sys

import pytest

from kitchen_tui import text


@pytest.fixture(autouse=True)
def languages(add_language):
    for code in ("de", "pt", "zh"):
        add_language(code)


def test_each_language_is_offered_under_its_own_name():
    assert text.offered() == {"en": "English", "de": "Deutsch", "pt": "Português", "zh": "中文"}


@pytest.mark.parametrize(
    ("tag", "code"),
    [
        ("pt_BR.UTF-8", "pt"),
        ("zh-Hans-CN", "zh"),
        ("DE", "de"),
        ("de@euro", "de"),
        ("C", None),
        ("../de", None),
    ],
)
def test_a_regional_form_falls_to_its_language(tag, code):
    assert text.known(tag) == code


@pytest.mark.parametrize(
    ("flag", "setting", "environment", "code"),
    [
        ("zh", "pt", {"LANG": "de_DE"}, "zh"),
        (None, "pt", {"LANGUAGE": "de"}, "pt"),
        (None, "gone", {"LANG": "de_DE"}, "de"),
        (None, None, {"LANGUAGE": "nl:pt_BR:de", "LC_ALL": "zh_CN"}, "pt"),
        (None, None, {"LANGUAGE": "nl", "LC_ALL": "zh_CN", "LC_MESSAGES": "de_DE"}, "zh"),
        (None, None, {"LC_ALL": "", "LC_MESSAGES": "de_DE", "LANG": "pt_PT"}, "de"),
        (None, None, {"LC_ALL": "C", "LANG": "de_DE"}, "en"),
        (None, None, {"LANG": "nl_NL"}, "en"),
    ],
)
def test_the_flag_comes_first_then_the_setting_then_the_locale(flag, setting, environment, code):
    assert text.choose(flag, setting, environment) == code


def test_a_guest_who_asks_for_nothing_that_we_have_has_no_language():
    assert [text.from_environment(it) for it in ({}, {"LANG": "nl"}, {"LANG": "de"})] == [None, None, "de"]


@pytest.mark.parametrize(
    ("header", "code"),
    [
        ("nl, de-CH;q=0.8, en;q=0.5", "de"),
        ("en;q=0.5, pt-BR", "pt"),
        ("en-US,de", "en"),
        ("de;q=0, nl", None),
        ("de;q=much, zh;q=nan, pt;q=0.1", "pt"),
        ("", None),
    ],
)
def test_a_browser_gets_the_best_of_its_list(header, code):
    assert text.from_browser(header) == code


def test_english_imports_no_library():
    script = (
        "import sys; from kitchen_tui.text import *; offered(); all_of([tr('a'), 'b']);"
        "print({'polib', 'gettext', 'babel'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"
