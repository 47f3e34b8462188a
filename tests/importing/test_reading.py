import gzip
import io
import json
import os
import socket
import zipfile
from email.message import EmailMessage

import pytest

from kitchen_tui.importing.reading import files, pages
from kitchen_tui.importing.reading.files import RecipeCollector
from tests.support.recipes import note

TITLE = "Crème Caramel"
LINES = ("4 eggs", "500 ml milk", "1½ cups sugar")
SCHEMA = {"@context": "https://schema.org", "@type": "Recipe", "name": TITLE, "recipeIngredient": LINES}
PAPRIKA = gzip.compress(json.dumps({"name": TITLE, "ingredients": "Custard:\n" + "\n".join(LINES)}).encode())
BARE, BULLETS = "\n".join(LINES), "".join(f"* {line}\n" for line in LINES)
ITEMS = "".join(f'<li itemprop="recipeIngredient">{line}</li>' for line in LINES)


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def page(data):
    return f'<html><head><script type="application/ld+json">{json.dumps(data)}</script></head></html>'


def as_mhtml(html):
    message = EmailMessage()
    message.add_related(html, subtype="html", cte="quoted-printable")
    return message.as_bytes()


@pytest.fixture
def read(tmp_path):
    def read(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        collector = RecipeCollector()
        collector.add_paths([path])
        return collector

    return read


MEALIE = [
    {"originalText": "4 eggs", "quantity": 4.0, "unit": {"name": "yellow"}, "food": {"name": "egg"}},
    {"quantity": 500.0, "unit": {"name": "ml"}, "food": {"name": "milk"}, "note": ""},
    {"quantity": 1.0, "unit": None, "food": None, "note": "1½ cups sugar", "display": "1 1½ cups sugar"},
]
WRITTEN = {
    "headings.md": note(TITLE, LINES),
    "front.md": f'---\ntitle: "{TITLE}"\n---\n- Prep time: 5 min\n## Ingredients\n### Base\n{BULLETS}',
    "underlined.md": f"{TITLE}\n=====\n\nIngredients\n-----\n{BULLETS}\nChilling\n-----\n* overnight\n",
    "bold.md": f"**{TITLE}**\n\n**Ingredients:**\n- [ ] 4 **eggs**\n- 500 ml [milk](m)\n- 1½ cups sugar",
    "table.md": f"# {TITLE}\n|Amount|Food|\n|---|---|\n|4|eggs|\n|500 ml|milk|\n|1½ cups|sugar|",
    "no heading.md": f"# {TITLE}\n| | |\n|-|-|\n|4|eggs|\n|500 ml|milk|\n|1½ cups|sugar|\n---",
    "spaced.md": f"# {TITLE}\n|A|B|\n|-|-|\n|4|eggs|\n| | |\n|500 ml|milk|\n| - | - |\n|1½ cups|sugar|",
    "bare.txt": f"{TITLE}\nServes 4\n\n{BARE}\n\nBeat the eggs with the milk and bake.\n20 minutes will do",
    "steps.txt": f"{TITLE}\n{BULLETS}* Beat the eggs into the warm milk.\n* Bake",
    "numbered.txt": f"{TITLE}\n\nINGREDIENTS\n{BARE}\n1. Heat milk\n2. Add eggs",
    "one line.txt": f"Title: {TITLE}\nIngredients: {', '.join(LINES)}.\nMethod: stir the milk",
    "Crème_Caramel.txt": BARE,
    "windows.txt": note(TITLE, LINES).replace("\n", "\r\n").encode("cp1252"),
    "notepad.txt": note(TITLE, LINES).encode("utf-16"),
    "a.cook": f">> title: {TITLE}\nBeat @eggs{{4}} -- @ham\n@milk{{500%ml}} in a #pan, @sugar{{1½%cups}}.",
    "recipe.json": json.dumps(SCHEMA | {"recipeIngredient": ["## Custard", *LINES]}),
    "fenced.txt": f"```json\n{json.dumps(SCHEMA)}\n```\n",
    "coloured.txt": f"\x1b[1m{TITLE}\x1b[0m\n{BARE}\n\nBeat the eggs with the milk and then bake",
    "mealie.json": json.dumps({"name": TITLE, "recipeIngredient": MEALIE}),
    "mealie.zip": zipped({"recipes/a/a.json": json.dumps({"name": TITLE, "recipe_ingredient": MEALIE})}),
    "one.paprikarecipe": PAPRIKA,
    "all.paprikarecipes": zipped({"a.paprikarecipe": PAPRIKA, "__MACOSX/._a.paprikarecipe": "x"}),
    "script.html": page({"@context": "https://schema.org", "@graph": [{"@type": "WebSite"}, SCHEMA]}),
    "no context.html": page({"@type": "Recipe", "name": TITLE, "recipeIngredient": LINES}),
    "microdata.htm": f'<div itemscope itemtype="http://schema.org/Recipe"><b itemprop="name">{TITLE}</b>'
    + ITEMS,
    "no data.html": f"<ul><li>Home</ul><h1>{TITLE}</h1><h2>Ingredients</h2><ul>{ITEMS}</ul>"
    "<h2>Share</h2><li>Mail",
    "phone.mhtml": as_mhtml(page(SCHEMA)),
}


@pytest.mark.parametrize("name", WRITTEN)
def test_a_recipe_is_the_same_however_it_was_kept(read, name, monkeypatch):
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: pytest.fail("something was fetched"))
    collector = read(name, WRITTEN[name])
    assert ([recipe[:2] for recipe in collector.recipes], collector.skipped) == ([(TITLE, LINES)], [])


@pytest.mark.parametrize(
    ("text", "title", "lines"),
    [
        ("Gazpacho\nIngredientes (4 personas):\n1 kg de tomates\nSal\nPreparación\nTriturar", "Gazpacho", 2),
        ("Rührei\nZutaten für 2 Portionen\n4 Ei(er)\netwas Butter\nZubereitung\nRühren", "Rührei", 2),
        (
            "Crêpes\nPréparation : 10 min\nIngrédients\n• 3 œufs\n• 50 cl de lait\nÉtapes\n• Mêler",
            "Crêpes",
            2,
        ),
        ("Pudim\nINGREDIENTES\n3 ovos\n1 lata de leite\nMODO DE PREPARO\nBata tudo", "Pudim", 2),
        (
            "# 番茄炒蛋的做法\n## 用料\n西红柿 2个\n鸡蛋 3个\n盐 适量\n## 做法\n1、切西红柿",
            "番茄炒蛋的做法",
            3,
        ),
        ("番茄炒蛋\n材料：西红柿2个，鸡蛋3个，盐适量。\n做法：先炒鸡蛋。".encode("gb18030"), "番茄炒蛋", 3),
    ],
)
def test_notes_in_the_other_languages(read, text, title, lines):
    (recipe,) = read("a.txt", text).recipes
    assert (recipe.title, len(recipe.lines)) == (title, lines)


@pytest.mark.parametrize(
    "text",
    [
        note("Soup", ["2 leeks", "1 potato"]) + note("Toast", ["bread", "butter"]),
        "# Ours\n\n## Soup\n- 2 leeks\n- 1 potato\n\nBoil them until soft.\n\n## Toast\n- bread\n- butter",
        "## Soup\n- 2 leeks\n- 1 potato\n## Toast\n- bread\n- butter",
        "Soup\nIngredients\n2 leeks\n1 potato\nMethod\nBoil.\n\n---\nToast\nIngredients\nbread\nbutter",
    ],
)
def test_a_note_may_hold_several_recipes(read, text):
    found = [recipe[:2] for recipe in read("a.md", text).recipes]
    assert found == [("Soup", ("2 leeks", "1 potato")), ("Toast", ("bread", "butter"))]


@pytest.mark.parametrize(
    ("encoding", "lines"),
    [
        ("cp1252", ("2 Eier", "1 Käse")),
        ("cp1252", ("2 huevos", "1 piña")),
        ("gb18030", ("82 g 豆腐", "200 g 生菜")),
        ("utf_8", ("277 g 腊肉", "167 奶油")),
        ("utf_8_sig", ("2 Eier", "1 Käse")),
        ("utf_16_le", ("2 eggs", "1 leek")),
    ],
)
def test_a_very_short_note_is_read_in_its_own_encoding(read, encoding, lines):
    (recipe,) = read("a.txt", "\n".join(lines).encode(encoding)).recipes
    assert recipe.lines == lines


def test_a_time_is_no_ingredient_though_one_may_begin_like_it(read):
    (recipe,) = read("a.txt", "Snack\nIngredients\n5 minutes\n10 min\n12 mini doodles\n2 eggs").recipes
    assert recipe.lines == ("12 mini doodles", "2 eggs")


def test_the_parts_of_one_recipe_stay_together(read):
    text = "# Pizza\n## Dough\n- 500 g flour\n- 7 g yeast\n## For the top\n- cheese\n### Optional\n- olives"
    (recipe,) = read("a.md", text).recipes
    assert (recipe.title, len(recipe.lines), recipe.optional) == ("Pizza", 4, {"olives"})


def test_a_page_is_read_by_its_own_sites_reader(read, monkeypatch):
    addresses = []
    monkeypatch.setattr(pages, "_scrape", lambda page, address: addresses.append(address))
    read("a.html", '<link href="https://www.example.com/soup" rel="canonical">')
    assert addresses == ["https://www.example.com/soup"]


UNUSABLE = {
    "empty.txt": ("\n", "It is empty."),
    "letter.txt": ("Dear Sam,\n\n2 eggs are left.\n", "No list of ingredients"),
    "photo.jpg": (b"\xff\xd8\xff", "cannot read this kind"),
    "binary.txt": (bytes(range(256)), "cannot read this kind"),
    "cut.json": (json.dumps(SCHEMA)[:-9], "mistake in line 1"),
    "other.json": ('{"ingredients": 3, "name": []}', "No list of ingredients"),
    "cut.paprikarecipes": (WRITTEN["all.paprikarecipes"][:-30], "damaged"),
    "cut.paprikarecipe": (PAPRIKA[:-20], "damaged"),
    "news.html": ("<html><h1>News</h1><ul><li>2 eggs<li>3 apples", "No list of ingredients"),
    "rules.md": ("Eggs | Milk\n|---|\n---", "No list of ingredients"),
    "number.html": (f"<h1>&#{'9' * 5000};</h1>", "damaged"),
    "nameless.zip": (zipped({"x.md": "eggs"}).replace(b"x.md", b"\0.md"), "No list of ingredients"),
    "long.md": ("x" * (files.MAX_NOTE + 1), "more than 1 MB"),
    "list.md": (note("All", [f"{n} eggs" for n in range(200)]), "more than 100 ingredients"),
    "deep.json": ("[" * 100_000, "nested more than 32"),
    "deep.html": ("<div>" * 5000, "nested more than 500"),
    "broken.html": ("<script " * 90_000, "damaged"),
    "wide.html": ("<br>" * 200_000, "more than 50000 parts"),
    "deep.zip": (zipped({"a.zip": zipped({"b.zip": zipped({"c.md": "x"})})}), "nested more than 2"),
    "many.zip": (zipped({f"{n}.md": "" for n in range(files.MAX_FILES + 1)}), "more than 5000 parts"),
    "bomb.paprikarecipe": (gzip.compress(bytes(files.MAX_FILE + 1), 1), "more than 20 MB"),
}


@pytest.mark.parametrize("name", UNUSABLE)
def test_a_file_that_cannot_be_used_is_named_with_the_reason(read, name):
    content, reason = UNUSABLE[name]
    collector = read(name, content)
    (skipped,) = collector.skipped
    assert (collector.recipes, name in skipped.source) == ([], True)
    assert reason in skipped.reason


def test_an_archive_is_given_up_once_it_has_unpacked_too_much(read, monkeypatch):
    monkeypatch.setattr(files, "MAX_UNPACKED", 3 * 2**20)
    members = {f"{n}.paprikarecipe": gzip.compress(b" " * 2**20) for n in range(50)}
    collector = read("a.paprikarecipes", zipped(members))
    assert (len(collector.skipped), collector.skipped[-1].reason) == (3, "It holds more than 3 MB.")


def test_recipes_past_the_limit_are_refused_and_the_others_kept(read):
    many = [{"name": f"Dish {n}", "ingredients": ["egg"]} for n in range(files.MAX_RECIPES + 50)]
    collector = read("a.json", json.dumps(many))
    assert len(collector.recipes) == files.MAX_RECIPES
    assert [it.reason for it in collector.skipped] == ["One import takes at most 1000 recipes."]


def test_a_bad_file_never_stops_the_rest_and_progress_counts_them_all(tmp_path):
    folder = tmp_path / "book"
    (folder / "b_files").mkdir(parents=True)
    (folder / "b_files" / "frame.html").write_text("<html>")
    (folder / "a.json").write_text("{")
    (folder / "b.html").write_text(page(SCHEMA))
    (folder / "c.zip").write_bytes(zipped({"bad.json": "{", "again.json": json.dumps(SCHEMA)}))
    collector, steps = RecipeCollector(), []
    collector.add_paths([tmp_path / "missing.md", folder], lambda *step: steps.append(step))
    assert [recipe.title for recipe in collector.recipes] == [TITLE]
    assert [it.reason[:12] for it in collector.skipped] == [
        "It cannot be",
        *["Its JSON has"] * 2,
        "It repeats " + str(folder)[0],
    ]
    assert steps[-1] == (6, 6)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs pipes with names")
def test_a_pipe_and_a_link_to_the_folder_itself_are_passed_over(tmp_path):
    folder = tmp_path / "book"
    folder.mkdir()
    os.mkfifo(folder / "pipe.txt")
    (folder / "loop").symlink_to(folder)
    collector = RecipeCollector()
    collector.add_paths([folder])
    assert len(collector.skipped) == 2
