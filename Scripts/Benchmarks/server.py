"""Measures `whistle serve` on loopback, on a store from `Scripts/fill-store`. It takes about three minutes."""
import contextlib
import http.client
import itertools
import json
import re
import sqlite3
import statistics
import subprocess
import sys
import time
import uuid
from concurrent.futures import ThreadPoolExecutor

import fairness
from measuring import untargeted
from serving import Server, write_noise

WRITERS, LOAD_SECONDS = 10, 30
ROUNDS, ROUND_SECONDS = 7, 2
IMPORT_BYTES = 300 << 20
# The largest file of the page. It is about the size of the 20 whistles that the page asks for at a time.
ASSET = "/page/views.css"


def list_paths(server, size):
    """Ten pages of every genre, with as many whistles as it takes to be no smaller than `size` on average."""
    genres = [""] + json.loads(server.request("GET", "/api/session"))["genres"]
    for limit in itertools.count(size * 50 // len(server.request("GET", "/api/whistles?limit=50")) - 1):
        sizes = {}
        for genre in genres:
            after = ""
            for _ in range(10):
                path = f"/api/whistles?genre={genre}&limit={limit}&after={after}"
                page = server.request("GET", path)
                sizes[path], after = len(page), json.loads(page)["next"] or ""
        if statistics.mean(sizes.values()) >= size or limit >= 500:
            return list(sizes), limit


def list_rates(server, paths, limit):
    """Takes turns between the asset and pages of its size."""
    turns = [(server, [ASSET]), (server, paths)]
    rounds = [[each.wrk(kind, ROUND_SECONDS) for each, kind in turns] for _ in range(ROUNDS)]
    if any(result[1] for each in rounds for result in each):
        raise SystemExit("the server failed requests for its list")
    assets, lists = (statistics.median(each[turn][0] for each in rounds) for turn in (0, 1))
    to_asset = statistics.median(each[1][0] / each[0][0] for each in rounds)
    return [
        untargeted("server: static asset, requests a second", assets),
        untargeted(f"server: list of {limit}, the same size, requests a second", lists),
        untargeted(f"server: list of {limit} / static asset", to_asset),
    ]


def write_until(deadline, server, ids, memo):
    """Suggests without a pause, and now and then uploads. Returns what was acknowledged, and the failures."""
    acknowledged, failures = [], 0
    for turn, whistle in enumerate(itertools.cycle(ids), 1):
        if time.monotonic() >= deadline:
            return acknowledged, failures
        text = uuid.uuid4().hex
        try:
            if turn % 20:
                table, column = "suggestion", "text"
                answer = server.request("POST", f"/api/whistles/{whistle}/suggestions", json.dumps({"text": text}))
            else:
                table, column = "whistle", "comments"
                answer = server.request("POST", f"/api/whistles?comments={text}", memo[:-32] + text.encode())
            proof = f"SELECT 1 FROM {table} WHERE id = ? AND {column} = ?"
            acknowledged.append((proof, json.loads(answer)["id"], text))
        except (OSError, http.client.HTTPException) as error:
            print(error, file=sys.stderr)
            failures += 1


def under_load(server, store, paths):
    ids = [whistle["id"] for whistle in json.loads(server.request("GET", "/api/whistles?limit=200"))["whistles"]]
    paths = paths + [f"/api/whistles/{id}" for id in ids[:40]] + [f"/api/whistles/{id}/audio" for id in ids[-10:]]
    memo = write_noise(server.scratch / "memo.wav", 100_000).read_bytes()
    large = write_noise(server.scratch / "large.wav", IMPORT_BYTES)
    # Seven minutes, whose MP3 is more than the system will buffer for a listener.
    long = server.whistle("record", "--from", write_noise(server.scratch / "long.wav", 7 * 60 * 32_000 * 4, 32_000))
    server.request("GET", f"/api/whistles/{long['id']}/audio")

    with server.stall(f"/api/whistles/{long['id']}/audio"), server.stall("/api/events"):
        with ThreadPoolExecutor(WRITERS + 1) as pool:
            start = time.monotonic()
            writers = [pool.submit(write_until, start + LOAD_SECONDS, server, ids[number::WRITERS], memo)
                       for number in range(WRITERS)]
            reading = pool.submit(server.wrk, paths, LOAD_SECONDS)
            importing = subprocess.run(server.command + ["import", large], stdout=subprocess.DEVNULL, timeout=300)
            import_seconds = time.monotonic() - start
    large.unlink()

    reads, failures, latency = reading.result()
    failures += sum(writer.result()[1] for writer in writers) + (importing.returncode != 0)
    acknowledged = [write for writer in writers for write in writer.result()[0]]
    with contextlib.closing(sqlite3.connect(store)) as database:
        lost = sum(database.execute(query, values).fetchone() is None for query, *values in acknowledged)
    return [
        ("server under load: reads a second", reads, "", True),
        ("server under load: 99th percentile of a read, ms", latency, "", True),
        ("server under load: writes a second", len(acknowledged) / LOAD_SECONDS, "", True),
        (f"server under load: import of {IMPORT_BYTES >> 20} MB beside it, s", import_seconds, "", True),
        ("server under load: failed requests and imports", failures, "0", failures == 0 and reads > 0),
        ("server under load: acknowledged writes lost", lost, "0", lost == 0 and len(acknowledged) > 0),
    ]


def run(whistle, store, scratch):
    with contextlib.closing(Server(whistle, store, scratch)) as server:
        paths, limit = list_paths(server, len(server.request("GET", ASSET)))
        figures = list_rates(server, paths, limit)
        figures += fairness.run(server) + under_load(server, store, paths)
        memory = server.peak_megabytes()
    libraries = subprocess.run(["ldd", whistle], capture_output=True, text=True, check=True).stdout
    loaded = len(re.findall(r"^\s*lib(microhttpd|gnutls)", libraries, re.MULTILINE))
    return figures + [
        ("server: peak memory, MB", memory, "< 200", memory < 200),
        ("server: its libraries that `whistle list` loads", loaded, "0", loaded == 0),
    ]
