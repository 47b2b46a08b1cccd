"""How long one member waits while another keeps the server as busy as they can."""
import itertools
import json
import time
from concurrent.futures import ThreadPoolExecutor

from measuring import at_most, untargeted
from serving import write_noise

SECONDS, GREEDY_CONNECTIONS = 8, 6
SHORT_WORDS = [first + second for first, second in itertools.product("bdfghklmnprstvw", "aeiou")]
SLOW_READS = {
    "stats": "/api/stats",
    "a sorted search": "/api/whistles?search=a&sort=duration",
    "a search of 75 words": "/api/whistles?search=" + "+".join(SHORT_WORDS),
}


def timed(request, *arguments, **options):
    start = time.monotonic()
    request(*arguments, **options)
    return time.monotonic() - start


def repeat(deadline, *request):
    times = []
    while time.monotonic() < deadline:
        times.append(timed(*request))
    return times


def beside_slow_reads(server, other):
    whistle = json.loads(server.request("GET", "/api/whistles?limit=1"))["whistles"][0]["id"]
    usual = [("GET", "/api/session", None), ("GET", "/api/whistles?limit=20&waveforms=true", None),
             ("GET", f"/api/whistles/{whistle}", None), ("GET", "/api/whistles?search=zugzwang", None),
             ("POST", f"/api/whistles/{whistle - 1}/suggestions", '{"text": "a guess"}')]
    for name, path in SLOW_READS.items():
        yield untargeted(f"server: {name}, alone, ms", 1e3 * timed(server.request, "GET", path))
        deadline, slowest = time.monotonic() + SECONDS, 0
        with ThreadPoolExecutor(GREEDY_CONNECTIONS) as pool:
            # Those that are refused are the greedy one's own loss.
            for _ in range(GREEDY_CONNECTIONS):
                pool.submit(repeat, deadline, server.request, "GET", path)
            while time.monotonic() < deadline:
                slowest = max(slowest, *(timed(server.request, *request, other) for request in usual))
        yield at_most(f"server: another's slowest request beside {name}, ms", 1e3 * slowest, 250)


def beside_long_plays(server, other):
    memo = write_noise(server.scratch / "short.wav", 9 * 44_100 * 4).read_bytes()
    long = server.scratch / "half-hour.wav"
    ids = [server.whistle("record", "--from", write_noise(long, 30 * 60 * 44_100 * 4))["id"] for _ in range(2)]
    long.unlink()
    paths = [f"/api/whistles/{id}/audio" for id in ids]
    with ThreadPoolExecutor(2) as pool:
        # Four seconds of sound, more than a browser waits for.
        starts = list(pool.map(lambda path: timed(server.request, "GET", path, most_bytes=64_000), paths))
    with server.stall(paths[0]), server.stall(paths[1]):
        start = time.monotonic()
        id = json.loads(server.request("POST", "/api/whistles", memo, other))["id"]
        server.request("GET", f"/api/whistles/{id}/audio", None, other)
        short = time.monotonic() - start
    yield at_most("server: two first plays of half an hour begin, s", max(starts), 2)
    yield at_most("server: upload and first play of 9 seconds beside them, s", short, 2)


def run(server):
    other = server.invite("another")
    return [*beside_slow_reads(server, other), *beside_long_plays(server, other)]
