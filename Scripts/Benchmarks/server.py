#!/usr/bin/env python3
"""Measures `whistle serve` on loopback, with wrk. It takes about a minute and a half.

Usage: server.py WHISTLE STORE

STORE comes from `Scripts/fill-store`, and is written to.
"""
import contextlib
import http.client
import itertools
import json
import os
import re
import socket
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
import wave
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

READERS, WRITERS, LOAD_SECONDS = 50, 10, 30
ROUNDS, ROUND_SECONDS = 7, 2
IMPORT_BYTES = 300 << 20
# The largest file of the page. It is about the size of the 20 whistles that the page asks for at a time.
ASSET = "/page/views.css"
# Sends the paths of a file in turn, and counts every kind of failure.
WRK_SCRIPT = """
local requests, turn = {}, 0
function init(arguments)
  for path in io.lines(arguments[1]) do requests[#requests + 1] = wrk.format("GET", path) end
end
function request()
  turn = turn % #requests + 1
  return requests[turn]
end
function done(summary, latency)
  local e = summary.errors
  print("RESULT", summary.requests, summary.duration, e.connect + e.read + e.write + e.status + e.timeout,
        latency:percentile(99))
end
"""


class Server:
    """A running server, and one invited person's way to it."""

    def __init__(self, whistle, store, scratch):
        self.command, self.scratch = [str(whistle), "--store", str(store), "--json"], scratch
        self.authorization = "Bearer " + self.whistle("invite", "benchmark", "--existing")["token"]
        self.process = subprocess.Popen(self.command + ["serve", "--listen", "127.0.0.1:0"], stdout=subprocess.PIPE)
        self.url = json.loads(self.process.stdout.readline())["url"]
        self.port = int(self.url.rpartition(":")[2])

    def close(self):
        self.process.terminate()
        self.process.wait(timeout=60)

    def whistle(self, *arguments):
        return json.loads(subprocess.run(self.command + list(arguments), capture_output=True, check=True).stdout)

    def request(self, method, path, body=None):
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request(method, path, body, {"Authorization": self.authorization})
            response = connection.getresponse()
            if response.status >= 300:
                raise OSError(f"{method} {path}: {response.status} {response.read()}")
            return response.read()

    def stall(self, path):
        """Asks for `path`, and never reads the answer."""
        listener = socket.socket()
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        listener.connect(("127.0.0.1", self.port))
        listener.sendall(f"GET {path} HTTP/1.1\r\nHost: x\r\nAuthorization: {self.authorization}\r\n\r\n".encode())
        return listener

    def wrk(self, paths, seconds):
        """Returns the requests a second, the failures, and the 99th percentile of the wait in milliseconds."""
        script, listing = self.scratch / "paths.lua", self.scratch / "paths.txt"
        script.write_text(WRK_SCRIPT)
        listing.write_text("\n".join(paths))
        output = subprocess.run(
            ["wrk", "-t1", f"-c{READERS}", f"-d{seconds}s", "--timeout", "20s", "-s", script,
             "-H", f"Authorization: {self.authorization}", self.url, "--", listing],
            capture_output=True, text=True, check=True, timeout=seconds + 60).stdout
        count, microseconds, failures, latency = map(float, output.partition("RESULT")[2].split())
        return count / microseconds * 1e6, failures, latency / 1e3

    def peak_megabytes(self):
        return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[1]) / 1024


def write_noise(path, size, rate=44_100):
    """A stereo WAV that no store has yet."""
    with wave.open(str(path), "wb") as file:
        file.setparams((2, 2, rate, 0, "NONE", ""))
        for start in range(0, size, 1 << 20):
            file.writeframesraw(os.urandom(min(1 << 20, size - start)))
    return path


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


def list_against_asset(server, paths, limit):
    """Takes turns between the asset, pages of its size, and pages of the API's default size, which are larger."""
    kinds = [[ASSET], paths, [path.replace(f"limit={limit}&", "") for path in paths]]
    rounds = [[server.wrk(kind, ROUND_SECONDS) for kind in kinds] for _ in range(ROUNDS)]
    assets, lists = (statistics.median(each[kind][0] for each in rounds) for kind in (0, 1))
    ratio, default = (statistics.median(each[kind][0] / each[0][0] for each in rounds) for kind in (1, 2))
    is_clean = not any(result[1] for each in rounds for result in each)
    return [
        ("server: static asset, requests a second", assets, "", True),
        (f"server: list of {limit}, the same size, requests a second", lists, "", True),
        (f"server: list of {limit} / static asset", ratio, ">= 0.2", ratio >= 0.2 and is_clean),
        ("server: list of 50, a larger answer / the same asset", default, "", True),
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
    server.request("HEAD", f"/api/whistles/{long['id']}/audio")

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


def run(whistle: Path, store: Path, scratch: Path) -> list[tuple[str, float, str, bool]]:
    """Returns each figure with its name, its target (empty if it has none) and whether that is met."""
    with contextlib.closing(Server(whistle, store, scratch)) as server:
        paths, limit = list_paths(server, len(server.request("GET", ASSET)))
        figures = list_against_asset(server, paths, limit) + under_load(server, store, paths)
        memory = server.peak_megabytes()
    libraries = subprocess.run(["ldd", whistle], capture_output=True, text=True, check=True).stdout
    loaded = len(re.findall(r"^\s*lib(microhttpd|gnutls)", libraries, re.MULTILINE))
    return figures + [
        ("server: peak memory, MB", memory, "< 200", memory < 200),
        ("server: its libraries that `whistle list` loads", loaded, "0", loaded == 0),
    ]


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        results = run(Path(sys.argv[1]).resolve(), Path(sys.argv[2]), Path(folder))
    for name, figure, target, met in results:
        print(f"{name:<62}{figure:>12,.2f}  {target}{'' if met else '  MISSED'}")
    sys.exit(not all(met for *_, met in results))
