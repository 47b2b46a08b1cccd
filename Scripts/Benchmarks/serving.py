"""A running `whistle serve`, and ways to load it."""
import contextlib
import http.client
import json
import os
import re
import socket
import subprocess
import wave
from pathlib import Path

READERS = 50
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
        self.authorization = self.invite("benchmark")
        self.process = subprocess.Popen(self.command + ["serve", "--listen", "127.0.0.1:0"], stdout=subprocess.PIPE)
        self.url = json.loads(self.process.stdout.readline())["url"]
        self.port = int(self.url.rpartition(":")[2])

    def close(self):
        self.process.terminate()
        self.process.wait(timeout=60)

    def whistle(self, *arguments):
        return json.loads(subprocess.run(self.command + list(arguments), capture_output=True, check=True).stdout)

    def invite(self, name):
        return "Bearer " + self.whistle("invite", name, "--existing")["token"]

    def request(self, method, path, body=None, authorization=None, most_bytes=None):
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request(method, path, body, {"Authorization": authorization or self.authorization})
            response = connection.getresponse()
            if response.status >= 300:
                raise OSError(f"{method} {path}: {response.status} {response.read()}")
            return response.read(most_bytes)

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
