import polib
import pytest

from kitchen_tui.text import catalogue, languages, saying
from tests.text import catalogues, source


@pytest.fixture
def add_language(tmp_path, monkeypatch):
    """Puts a folder in place of Kitchen's catalogues, and gives a function that writes one there."""

    def forget():
        for cached in (languages.catalogue_files, languages.offered, catalogue.load, saying._constant):
            cached.cache_clear()

    def add(code, translations=None):
        """A translation is a string, or a tuple of plural forms."""
        translations = translations or {}
        file = tmp_path / f"{code}.po"
        catalogues.update(file, {key: source.Uses() for key in translations})
        entries = polib.pofile(str(file), encoding="utf-8")
        for entry, translation in zip(entries, translations.values(), strict=True):
            if entry.msgid_plural:
                entry.msgstr_plural = dict(enumerate(translation))
            else:
                entry.msgstr = translation
        entries.save()
        forget()
        return file

    monkeypatch.setattr(languages, "CATALOGUES", tmp_path)
    forget()
    yield add
    forget()
