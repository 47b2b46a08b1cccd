"""Memos as people make them, from real hums and a fixed seed: with talk, a room, noise and a phone's codec.

It needs WHISTLE_DATA, the folder that holds `humming`. The talk is espeak-ng's.
"""
import array
import os
import pathlib
import random
import subprocess
import wave

from identify import labels, library
from measuring import answer, at_least, at_most, megabytes, seconds, untargeted

RATE = 8_000
REMARKS = ["So I heard this at the station and it has been going round my head ever since.",
           "Right, here is the bit that I remember, I think it is the chorus.",
           "Ask Tom about this one tomorrow, he always knows what they are called.",
           "That is about all I have of it, sorry, it was years ago."]
VOICES = ["en-us", "en-gb", "en-us+f2", "en-gb+f4", "en-gb-scotland+m3"]
# Three reflections, pink noise about 20 dB down, and a telephone's band.
ROOM = "aecho=1:1:23|51|97:0.4|0.3|0.15[wet];anoisesrc=c=pink:r=8000:a=0.05:seed=1[hiss];" \
       "[wet][hiss]amix=duration=first,highpass=200"


def samples(path):
    """The sound of a file, at about the same loudness whatever it was."""
    raw = subprocess.check_output(["ffmpeg", "-v", "error", "-i", path, "-ac", "1", "-ar", str(RATE), "-f", "s16le", "-"])
    sound = array.array("h", raw)
    gain = 16_000 / max(map(abs, sound))
    return array.array("h", (int(sample * gain) for sample in sound))


def silence(length):
    return array.array("h", bytes(2 * int(length * RATE)))


def written(sound, path):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(sound.tobytes())
    return path


def phoned(path):
    subprocess.run(["ffmpeg", "-v", "error", "-y", "-i", path, "-filter_complex", ROOM, "-b:a", "12k",
                    path.with_suffix(".opus")], check=True)
    return path.with_suffix(".opus")


def speeches(scratch):
    for voice in VOICES:
        subprocess.run(["espeak-ng", "-v", voice, "-w", scratch / "talk.wav", " ".join(REMARKS * 2)], check=True)
        yield samples(scratch / "talk.wav")


def labelled(folder, name, every):
    return [(samples(path), title) for path, title in labels(folder / f"{name}.tsv")[::every]]


def first_title(result):
    return next((match["title"] for match in result.get("matches", [])), None)


def timeline(base, hums, chance, scratch):
    """Twelve hums of different songs, joined with pauses."""
    sound, places = silence(1), []
    for title, hum in list({title: hum for hum, title in hums}.items())[:12]:
        places.append(((len(sound) + len(hum) / 2) / RATE, title))
        sound += hum + silence(chance.uniform(1, 3))
    short, long = ([*base, "identify", written(sound * times, scratch / f"{times}.wav"), "--timeline"] for times in (1, 20))
    passages = answer(short)["passages"]
    yield at_least("timeline of 12 hums: named in their place", sum(
        any(passage["start"] <= middle <= passage["end"] and first_title(passage) == title for passage in passages)
        for middle, title in places), 11)
    yield at_most("timeline of 12 hums: passages", len(passages), 15)
    yield at_most("timeline of 20 times as much: time", seconds(long) / seconds(short), 25)
    yield at_most("timeline of 20 times as much: memory", megabytes(long) / megabytes(short), 1.5)


def run(whistle, scratch):
    if "WHISTLE_DATA" not in os.environ:
        print("(skipped the memos: WHISTLE_DATA is not set)")
        return
    folder, chance = pathlib.Path(os.environ["WHISTLE_DATA"]).resolve() / "humming", random.Random(1)
    base, _ = library(whistle, scratch / "tunes.db", folder / "tunes")
    voices, hums, whistles = list(speeches(scratch)), labelled(folder, "hums", 4), labelled(folder, "whistles", 3)

    def talk(length):
        start = chance.randrange(10 * RATE)
        return silence(chance.uniform(0, 0.5)) + chance.choice(voices)[start:start + length * RATE] + silence(chance.uniform(0, 0.5))

    def identified(sound, change=lambda path: path):
        return answer([*base, "identify", change(written(sound, scratch / "memo.wav"))], check=False)

    def first_places(queries, memo, *change):
        return sum(first_title(identified(memo(sound), *change)) == title for sound, title in queries)

    for name, queries, length in [("hums", hums, 3), ("whistles", whistles, 13)]:
        clean = first_places(queries, lambda sound: sound)
        yield untargeted(f"{len(queries)} clean {name}: top1", clean / len(queries))
        yield at_least(f"  after {length} s of talk, against clean", first_places(queries, lambda sound: talk(length) + sound) / clean, 0.95)
        yield at_least("  before 5 s of talk", first_places(queries, lambda sound: sound + talk(5)) / clean, 0.95)
        yield untargeted("  amid talk, with echo and noise, as Opus at 12 kbit/s",
                         first_places(queries, lambda sound: talk(4) + sound + talk(3), phoned) / clean)
    yield at_most("of 40 clips of talk alone, half by phone: heard as melody",
                  sum("matches" in identified(talk(15), *change) for change in [(), (phoned,)] * 20), 2)
    gliding = answer([*base, "identify", folder.parent / "collection/refused-hum.flac"], check=False)
    yield at_least("a hum in short gliding syllables: heard as melody", "matches" in gliding, 1)
    yield from timeline(base, hums, chance, scratch)
