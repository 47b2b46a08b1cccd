"""Reads and writes on a million whistles, against the sqlite3 shell and against a thousand whistles."""
import pathlib
import subprocess
import time

from measuring import answer, at_most, medians, megabytes, seconds

RUNS = 101
VISIBLE = "(w.private = 0 OR w.author_id = (SELECT id FROM person WHERE key = 'listener'))"
WHISTLES = f"""
    SELECT w.id, w.created, g.name, p.name, w.duration, w.suggestion_count, w.solution_title, w.comments, w.source
    FROM whistle w CROSS JOIN genre g ON g.id = w.genre_id CROSS JOIN person p ON p.id = w.author_id WHERE {VISIBLE}"""
PAGE = "ORDER BY w.created DESC, w.id DESC LIMIT 51"


def cases(whistle, store):
    """For each case, its whistle command, and the same query for the shell where that is compared."""
    base = [whistle, "--store", store, "--as", "listener"]
    count = int(subprocess.check_output(["sqlite3", store, "SELECT max(id) FROM whistle"]))
    page = answer([*base, "list", "--limit", str(count * 9 // 10), "--fields", "id"])
    deep = page["whistles"][-1]["id"]
    created = int(subprocess.check_output(["sqlite3", store, f"SELECT created FROM whistle WHERE id = {deep}"]))
    middle = count // 2
    assert len(answer([*base, "list", "--search", "zugzwang"])["whistles"]) == 5
    assert len(answer([*base, "inbox", "--keep"])["notifications"]) == 20
    table = {
        "list": (["list"], f"{WHISTLES} {PAGE}"),
        "list --genre": (["list", "--genre", "jazz"],
                         f"{WHISTLES} AND w.genre_id = (SELECT id FROM genre WHERE key = 'jazz') {PAGE}"),
        "list --unsolved": (["list", "--unsolved"], f"{WHISTLES} AND w.solution_title IS NULL {PAGE}"),
        "a deep page": (["list", "--after", page["next"]],
                        f"{WHISTLES} AND (w.created, w.id) < ({created}, {deep}) {PAGE}"),
        "show": (["show", middle], f"""{WHISTLES} AND w.id = {middle};
            SELECT s.id, s.created, p.name, s.text FROM suggestion s CROSS JOIN person p ON p.id = s.author_id
            WHERE s.whistle_id = {middle} ORDER BY s.created, s.id"""),
        "inbox --keep": (["inbox", "--keep"], f"""
            SELECT n.id, n.created, n.kind, n.whistle_id, g.name FROM notification n INDEXED BY notification_unread
            CROSS JOIN whistle w ON w.id = n.whistle_id LEFT JOIN genre g ON g.id = n.genre_id
            WHERE n.person_id = (SELECT id FROM person WHERE key = 'listener') AND n.read = 0 AND {VISIBLE}
            ORDER BY n.id"""),
        "suggest": (["suggest", middle + 1, "Take Five"], None),
        "a search for a rare word": (["list", "--search", "zugzwang"], None),
    }
    return {name: ([*base, *words], query and ["sqlite3", store, query]) for name, (words, query) in table.items()}


def watching(whistle, store):
    """From the start of a `suggest` until `watch` has printed it, and the processor time of a watch with no news."""
    author = [whistle, "--store", store, "--as", answer([whistle, "--store", store, "show", "1"])["author"]]
    answer([*author, "inbox"])
    with subprocess.Popen([*author, "watch"], stdout=subprocess.PIPE) as watch:
        def delay():
            time.sleep(0.3)
            start = time.perf_counter()
            seconds([whistle, "--store", store, "--as", "listener", "suggest", "1", "Take Five"])
            assert watch.stdout.readline(), "watch has ended"
            return time.perf_counter() - start

        def busy():
            threads = pathlib.Path(f"/proc/{watch.pid}/task").iterdir()
            return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e9

        longest, before = max(delay() for _ in range(10)), busy()
        time.sleep(10)
        idle = (busy() - before) / 10
        watch.terminate()
    yield at_most("watch: the longest delay of ten, s", longest, 1)
    yield at_most("watch: idle, % of a core", idle * 100, 0.5)


def growth(name, on_million, on_thousand):
    million, thousand = medians([on_million, on_thousand], RUNS)
    return f"{name}, a million / a thousand ({million * 1e3:.1f} / {thousand * 1e3:.1f} ms)", million / thousand


def run(whistle, small, large):
    few, many = cases(whistle, small), cases(whistle, large)
    subprocess.run(["sync"], check=True)
    for name, (command, shell) in many.items():
        if shell:
            ours, theirs = medians([command, shell], RUNS)
            yield at_most(f"{name} / the sqlite3 shell ({ours * 1e3:.1f} / {theirs * 1e3:.1f} ms)", ours / theirs, 2.5)
    for name, (command, _) in many.items():
        yield at_most(*growth(name, command, few[name][0]), 1.5)
    searches = [[whistle, "--store", store, "list", "--search", "vinagivo"] for store in (large, small)]
    yield *growth("a word of common syllables", *searches), "", True
    yield from watching(whistle, large)
    yield at_most("list --all, MB", megabytes([whistle, "--store", large, "list", "--all"]), 64)
    yield at_most("list --all --json, MB", megabytes([whistle, "--store", large, "list", "--all", "--json"]), 64)
