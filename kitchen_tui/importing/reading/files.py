"""Walks files, folders and archives, within limits, and hands each file to the reader of its format."""

import gzip
import io
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import IO

from kitchen_tui.importing.reading import cooklang, exports, notes, pages
from kitchen_tui.importing.recipe import (
    MAX_LINES,
    MAX_RECIPES,
    MAX_TEXT,
    Recipe,
    Skipped,
    Unusable,
    damaged,
    no_recipe,
    recipe_of,
    too_deep,
    too_large,
    too_many,
)
from kitchen_tui.text import tr
from net.text import clean

MAX_FILES = 5000  # in a folder or an archive
MAX_FOLDER_DEPTH = 8
MAX_ARCHIVE_DEPTH = 2
MAX_NOTE = 2**20
MAX_FILE = 20 * 2**20  # pages and exports carry their photographs
MAX_UNPACKED = 300 * 2**20

NOTES = ("", ".txt", ".text", ".md", ".markdown", ".cook")
PAGES = (".html", ".htm", ".xhtml", ".mht", ".mhtml")
EXPORTS = (".json", ".jsonld", ".paprikarecipe")
ARCHIVES = (".zip", ".paprikarecipes")
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "gb18030")

_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)

Progress = Callable[[int, int], None]  # how many files are done, and of how many


class RecipeCollector:
    """The recipes that have been read so far, and the files that gave none."""

    def __init__(self) -> None:
        self.recipes: list[Recipe] = []
        self.skipped: list[Skipped] = []
        self._sources: dict[tuple[str, tuple[str, ...]], str] = {}
        self._unpacked = 0
        self._done, self._total = 0, 0
        self._progress: Progress = lambda done, total: None

    def add_paths(self, paths: Sequence[Path], progress: Progress = lambda done, total: None) -> None:
        files = [file for path in paths for file in self._files_in(path)]
        self._done, self._total, self._progress = 0, len(files), progress
        for file in files:
            self._unpacked = 0
            try:
                self._add_file(file)
            except Unusable as unusable:
                self._skip(str(file), unusable.reason)
            self._advance()

    def add_text(self, text: str, source: str) -> None:
        """What was pasted."""
        try:
            if len(text) > MAX_NOTE:
                raise too_large(MAX_NOTE)
            self._keep(read_text(text), source, tr("My Recipe"))
        except Unusable as unusable:
            self._skip(source, unusable.reason)

    def _files_in(self, path: Path) -> list[Path]:
        if not os.path.isdir(path):  # noqa: PTH112 (never raises)
            return [path]
        files = []
        for file in self._walk(path, 0):
            files.append(file)
            if len(files) > MAX_FILES:
                self._skip(str(path), too_many(MAX_FILES).reason)
                return []
        if not files:
            self._skip(str(path), tr("It is empty."))
        return files

    def _walk(self, folder: Path, depth: int) -> Iterator[Path]:
        if depth > MAX_FOLDER_DEPTH:
            self._skip(str(folder), too_deep(MAX_FOLDER_DEPTH).reason)
            return
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name.casefold())
        except OSError as error:
            self._skip(str(folder), _unreadable(error).reason)
            return
        page_names = {Path(entry.name).stem for entry in entries if entry.name.lower().endswith(PAGES)}
        for entry in entries:
            if _is_hidden(entry.name):
                continue
            if not entry.is_dir(follow_symlinks=False):
                yield Path(entry)
            elif entry.name.rpartition("_")[0] not in page_names:  # Soup_files has the scripts of Soup.html
                yield from self._walk(Path(entry), depth + 1)

    def _add_file(self, path: Path) -> None:
        try:
            if path.exists() and not path.is_file():  # reading a pipe or a device might never end
                raise _other_kind()
            with path.open("rb") as file:
                self._add(file, PurePosixPath(path.name), str(path), 0)
        except OSError as error:
            if str(path).startswith(("http:", "https:", "www.")):
                raise Unusable(tr("Kitchen fetches nothing. Save the page, and give that file.")) from None
            raise _unreadable(error) from None

    def _add(self, file: IO[bytes], name: PurePosixPath, source: str, depth: int) -> None:
        ending = name.suffix.lower()
        if len(self.recipes) >= MAX_RECIPES:
            raise _too_many_recipes()
        if ending in ARCHIVES:
            self._add_archive(io.BytesIO(self._take(file, MAX_FILE)) if depth else file, source, depth)
            return
        if ending not in NOTES + PAGES + EXPORTS:
            raise _other_kind()
        data = self._take(file, MAX_NOTE if ending in NOTES else MAX_FILE)
        if data.startswith(b"\x1f\x8b"):  # as each of Paprika's recipes is
            try:
                data = self._take(gzip.GzipFile(fileobj=io.BytesIO(data)), MAX_FILE)
            except _ZIP_ERRORS:
                raise damaged() from None
        self._keep(_read(data, ending), source, name.stem.replace("_", " ").replace("-", " "))

    def _add_archive(self, file: IO[bytes], source: str, depth: int) -> None:
        if depth >= MAX_ARCHIVE_DEPTH:
            raise too_deep(MAX_ARCHIVE_DEPTH)
        _refuse_long_index(file)
        try:
            archive = zipfile.ZipFile(file)
        except _ZIP_ERRORS:
            raise damaged() from None
        files = [it for it in archive.infolist() if not it.filename.endswith("/")]  # `is_dir` needs a name
        members = [it for it in files if not _is_hidden(it.filename)]
        if len(members) > MAX_FILES:
            raise too_many(MAX_FILES)
        if not members:
            raise Unusable(tr("It is empty."))
        if sum(it.file_size for it in members if is_readable(it.filename)) > MAX_UNPACKED:
            raise too_large(MAX_UNPACKED)
        self._total += len(members)
        for member in members:
            try:
                self._add_member(archive, member, f"{source}/{member.filename}", depth + 1)
            except Unusable as unusable:
                if self._unpacked > MAX_UNPACKED:
                    raise
                self._skip(f"{source}/{member.filename}", unusable.reason)
            self._advance()

    def _add_member(self, archive: zipfile.ZipFile, member: zipfile.ZipInfo, source: str, depth: int) -> None:
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise _other_kind()  # the other methods unpack a block whole, however large it turns out
        try:
            with archive.open(member) as file:
                self._add(file, PurePosixPath(member.filename), source, depth)
        except _ZIP_ERRORS:
            raise damaged() from None

    def _take(self, file: IO[bytes] | gzip.GzipFile, limit: int) -> bytes:
        data = file.read(limit + 1)
        self._unpacked += len(data)
        if self._unpacked > MAX_UNPACKED:
            raise too_large(MAX_UNPACKED)
        if len(data) > limit:
            raise too_large(limit)
        return data

    def _keep(self, recipes: Sequence[Recipe], source: str, untitled: str) -> None:
        if not any(recipe.lines for recipe in recipes):
            raise no_recipe()
        for number, found in enumerate(recipes):
            recipe = recipe_of(found.title or untitled, found.lines, found.optional)
            place = f"{source}: {recipe.title}" if len(recipes) > 1 else source
            if max(number, len(self.recipes)) >= MAX_RECIPES:
                raise _too_many_recipes()
            if not recipe.lines:
                self._skip(place, no_recipe().reason)
            elif len(recipe.lines) > MAX_LINES:
                self._skip(place, tr("It has more than {limit} ingredients.", limit=MAX_LINES))
            elif first := self._sources.get((recipe.title, recipe.lines)):
                self._skip(place, tr("It repeats {source}.", source=first))
            else:
                recipe = recipe._replace(source=clean(source, MAX_TEXT))
                self._sources[recipe.title, recipe.lines] = recipe.source
                self.recipes.append(recipe)

    def _skip(self, source: str, reason: str) -> None:
        self.skipped.append(Skipped(clean(source, MAX_TEXT), reason))

    def _advance(self) -> None:
        self._done += 1
        self._progress(self._done, self._total)


def is_readable(name: str) -> bool:
    """Whether a file's ending is that of a format which can be imported."""
    return PurePosixPath(name).suffix.lower() in NOTES + PAGES + EXPORTS + ARCHIVES


def read_text(text: str) -> list[Recipe]:
    """Text with no ending to go by."""
    start = exports.unfenced(text).lstrip()[:200].lower()
    if start.startswith(("<!doctype html", "<html")):
        return pages.read(text)
    if start.startswith("{") or start.replace(" ", "").replace("\n", "").startswith("[{"):
        return exports.read(text)
    return cooklang.read(text) if cooklang.is_cooklang(text) else notes.read(text)


def _read(data: bytes, ending: str) -> list[Recipe]:
    if not data.strip():
        raise Unusable(tr("It is empty."))
    text = _decode(pages.unwrap(data) if ending.startswith(".mht") else data)
    if ending in PAGES:
        return pages.read(text)
    if ending in EXPORTS:
        return exports.read(text)
    return cooklang.read(text) if ending == ".cook" else read_text(text)


def _decode(data: bytes) -> str:
    import chardet

    encoding = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data))["encoding"]
    text = data.decode(encoding, errors="replace") if encoding else None
    if text is None or "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        raise _other_kind()
    return text.removeprefix("\ufeff")


def _refuse_long_index(file: IO[bytes]) -> None:
    """zipfile reads all of an archive's index before it can say how long that is."""
    file.seek(max(0, file.seek(0, os.SEEK_END) - 2**16 - 22))
    _, found, record = file.read().rpartition(b"PK\x05\x06")
    entries, size = int.from_bytes(record[6:8], "little"), int.from_bytes(record[8:12], "little")
    if found and (entries > 2 * MAX_FILES or size > 1000 * MAX_FILES):  # its folders are entries too
        raise too_many(MAX_FILES)


def _is_hidden(name: str) -> bool:
    return any(part.startswith((".", "__MACOSX")) for part in name.split("/") if part not in (".", ".."))


def _other_kind() -> Unusable:
    return Unusable(tr("Kitchen cannot read this kind of file. Save a recipe as text, or as a web page."))


def _unreadable(error: OSError) -> Unusable:
    return Unusable(tr("It cannot be read: {cause}.", cause=error.strerror or error))


def _too_many_recipes() -> Unusable:
    return Unusable(tr("One import takes at most {limit} recipes.", limit=MAX_RECIPES))
