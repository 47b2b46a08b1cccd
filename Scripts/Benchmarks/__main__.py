"""Prints every measured ratio beside its target.

Usage: python3 Scripts/Benchmarks PROGRAM [PART,...]
The parts are store, transfer, tunebooks, identify, many-tunes, memos, pile, songs, collection, earlier, music-folder
and server.
"""
import pathlib
import subprocess
import sys
import tempfile

import collection
import earlier
import identify
import many_tunes
import memos
import music_folder
import pile
import server
import songs
import store
import transfer
import tunebooks

PARTS = ["store", "transfer", "tunebooks", "identify", "many-tunes", "memos", "pile", "songs", "collection", "earlier",
         "music-folder", "server"]


def filled(scratch, count):
    path = scratch / f"{count}.db"
    if not path.exists():
        print(f"(filling a store with {count:,} whistles)", flush=True)
        subprocess.run([pathlib.Path(__file__).parent.parent / "fill-store", path, str(count)], check=True)
    return path


def measure(part, whistle, scratch):
    own = scratch / part
    own.mkdir()
    if part == "store":
        return store.run(whistle, filled(scratch, 1_000), filled(scratch, 1_000_000))
    if part == "server":
        return server.run(whistle, filled(scratch, 1_000_000), own)
    parts = {"transfer": transfer, "tunebooks": tunebooks, "identify": identify, "many-tunes": many_tunes, "memos": memos,
             "pile": pile, "songs": songs, "collection": collection, "earlier": earlier, "music-folder": music_folder}
    return parts[part].run(whistle, own)


def main(whistle, parts=",".join(PARTS)):
    chosen = parts.split(",")
    if not set(chosen) <= set(PARTS):
        sys.exit(__doc__)
    missed = 0
    with tempfile.TemporaryDirectory(dir="/var/tmp") as scratch:
        for part in chosen:
            print(f"\n== {part}", flush=True)
            for name, figure, target, met in measure(part, pathlib.Path(whistle).resolve(), pathlib.Path(scratch)):
                print(f"{name:<72} {figure:>9.3f}  {target:<10} {'' if met else 'MISSED'}".rstrip(), flush=True)
                missed += not met
    print(f"\n{missed} targets missed.")
    return missed > 0


sys.exit(main(*sys.argv[1:]) if 2 <= len(sys.argv) <= 3 else __doc__)
