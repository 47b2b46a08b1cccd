"""The memory of `tunes add` at 100,000 tunes, however they are packed, and what a start of the program loads."""
import io
import re
import subprocess
import tarfile

from identify import invented_book
from measuring import answer, at_most, megabytes

TUNES = 100_000


def run(whistle, scratch):
    book, archive, folder = invented_book(scratch / "book.abc", TUNES), scratch / "files.tar.gz", scratch / "files"
    with tarfile.open(archive, "w:gz", compresslevel=1) as packed:
        for number, tune in enumerate(book.read_bytes().split(b"\n\n")):
            member = tarfile.TarInfo(f"{number // 1000}/{number}.abc")
            member.size = len(tune)
            packed.addfile(member, io.BytesIO(tune))
    folder.mkdir()
    subprocess.run(["tar", "-xf", archive, "-C", folder], check=True)

    for name, path in [("one book", book), ("an archive", archive), ("a folder", folder)]:
        base = [whistle, "--store", scratch / f"{path.name}.db"]
        yield at_most(f"tunes add, {TUNES:,} tunes in {name}: MB", megabytes([*base, "tunes", "add", path]), 100)
        yield at_most("the same again, with --json: MB", megabytes([*base, "tunes", "add", path, "--json"]), 100)
        if answer([*base, "stats"])["tunes"] != TUNES:
            raise SystemExit(f"{name} did not give {TUNES:,} tunes")

    linked = subprocess.run(["ldd", whistle], capture_output=True, text=True, check=True).stdout
    yield at_most("libarchive and expat loaded at a start", len(re.findall(r"lib(archive|expat)", linked)), 0)
