"""How well `similar` groups a pile of memos, and how true the notes of a MIDI export are.

The real hums are other people's recordings: WHISTLE_DATA names the folder that holds `humming`.
"""
import collections
import difflib
import itertools
import os
import pathlib
import wave

from identify import labels
from measuring import answer, at_least, at_most, seconds, untargeted

COPIES = 5
SEARCHES = 20


def intervals(base, tune):
    """The steps between a tune's notes, which do not depend on its octave. A repeated note is a step of 0."""
    pitches = [note["pitch"] for note in answer([*base, "tunes", "show", str(tune)])["notes"]]
    return [later - earlier for earlier, later in zip(pitches, pitches[1:])]


def written_notes(whistle, scratch):
    """A note that is wrong, missing or extra spoils the steps on both of its sides, so this errs on the strict side."""
    book, heard = ([whistle, "--store", scratch / name] for name in ("book.db", "heard.db"))
    right = total = 0
    for tune in map(str, range(1, answer([*book, "tunes", "add", "--starter"])["added"] + 1)):
        answer([*book, "tunes", "play", tune, "-o", scratch / f"{tune}.wav"])
        answer([*heard, "record", "--from", scratch / f"{tune}.wav"])
        answer([*heard, "play-export", tune, "-o", scratch / f"{tune}.mid"])
        answer([*heard, "tunes", "add", scratch / f"{tune}.mid"])
        written, found = intervals(book, tune), intervals(heard, tune)
        right += sum(block.size for block in difflib.SequenceMatcher(None, written, found, False).get_matching_blocks())
        total += max(len(written), len(found))
    return at_least("notes of the starter tunes that come back right from MIDI", right / total, 0.95)


def grouping(base, songs):
    groups = answer([*base, "similar", "--all"])["groups"]
    made = [songs[a] == songs[b] for group in groups for a, b in itertools.combinations(group, 2)]
    true = sum(count * (count - 1) // 2 for count in collections.Counter(songs.values()).values())
    yield at_least("similar --all on the hums: pairs that are right", sum(made) / max(len(made), 1), 0.9)
    yield at_least("similar --all on the hums: true pairs that are found", sum(made) / true, 0.5)


def exported_hums(whistle, base, songs, humming, scratch):
    """Each hum's MIDI file is whistled by `tunes play`, and that is identified."""
    library, notes = ([whistle, "--store", scratch / name] for name in ("library.db", "notes.db"))
    answer([*library, "tunes", "add", humming / "tunes"], check=False)
    named = 0
    for hum, song in songs.items():
        midi, sound = scratch / f"hum-{hum}.mid", scratch / "whistled.wav"
        if "error" in answer([*base, "play-export", str(hum), "-o", midi], check=False):
            continue
        if not answer([*notes, "tunes", "add", midi], check=False)["added"]:
            continue
        tune = answer([*notes, "tunes", "list", "--search", midi.name])["tunes"][-1]["id"]
        answer([*notes, "tunes", "play", str(tune), "-o", sound, "--force"])
        matches = answer([*library, "identify", sound], check=False).get("matches")
        named += bool(matches) and matches[0]["title"] == song
    return untargeted("real hums whose exported notes still name their song", named / len(songs))


def cost(whistle, hums, scratch):
    """A pile of the hums at several speeds, so that no two memos have the same melody."""
    folder, base = scratch / "memos", [whistle, "--store", scratch / "large.db"]
    folder.mkdir()
    for hum, copy in itertools.product(hums, range(COPIES)):
        with wave.open(str(hum)) as source, wave.open(str(folder / f"{copy}-{hum.name}"), "wb") as memo:
            memo.setparams(source.getparams()._replace(framerate=source.getframerate() * (18 + copy) // 20))
            memo.writeframes(source.readframes(source.getnframes()))
    count = len(answer([*base, "import", folder])["imported"])
    answer([*base, "reindex"])
    found = [id for id in range(1, 2 * SEARCHES) if "similar" in answer([*base, "similar", str(id)], check=False)]
    one = sum(seconds([*base, "similar", id]) for id in found[:SEARCHES]) / SEARCHES
    whole = seconds([*base, "similar", "--all"])
    return at_most(f"similar --all on {count:,} memos ({whole:.1f} s), in single searches", whole / one, count // 2)


def run(whistle, scratch):
    yield written_notes(whistle, scratch)
    if "WHISTLE_DATA" not in os.environ:
        print("(skipped the real hums: WHISTLE_DATA is not set)")
        return
    humming = pathlib.Path(os.environ["WHISTLE_DATA"]).resolve() / "humming"
    titles = dict(labels(humming / "hums.tsv"))
    base = [whistle, "--store", scratch / "hums.db"]
    songs = {each["id"]: titles[pathlib.Path(each["path"])] for each in answer([*base, "import", *titles])["imported"]}
    yield from grouping(base, songs)
    yield exported_hums(whistle, base, songs, humming, scratch)
    yield cost(whistle, list(titles), scratch)
