"""Timing whole processes, and the rows that every part reports: (name, figure, target, met)."""
import json
import os
import statistics
import subprocess
import sys
import time
import types
from importlib.machinery import SourceFileLoader


def at_most(name, figure, limit):
    return name, figure, f"<= {limit}", figure <= limit


def at_least(name, figure, limit):
    return name, figure, f">= {limit}", figure >= limit


def untargeted(name, figure):
    return name, figure, "", True


def loaded(script: os.PathLike[str]) -> types.ModuleType:
    """A baseline as a module, so that its parts can be timed by themselves."""
    sys.path.append(os.path.dirname(script))
    module = types.ModuleType("baseline")
    SourceFileLoader("baseline", os.fspath(script)).exec_module(module)
    return module


def finish(command, device=os.devnull):
    """Runs a command whose standard streams are the device."""
    words = [str(word) for word in command]
    quiet = [(os.POSIX_SPAWN_OPEN, stream, device, os.O_RDWR | os.O_NOCTTY, 0) for stream in (0, 1, 2)]
    _, status = os.waitpid(os.posix_spawnp(words[0], words, os.environb, file_actions=quiet), 0)
    if status != 0:
        raise SystemExit(f"failed: {' '.join(words)}")


def seconds(command, device=os.devnull):
    start = time.perf_counter()
    finish(command, device)
    return time.perf_counter() - start


def processor_seconds(command):
    """Of the command and its helper programs, whether or not it succeeds."""
    process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    return usage.ru_utime + usage.ru_stime


def seconds_at_terminal(command):
    """The command must print no more than a terminal holds unread."""
    ends = os.openpty()
    try:
        return seconds(command, os.ttyname(ends[1]))
    finally:
        for end in ends:
            os.close(end)


def medians(commands, runs, timer=seconds):
    """The median time of each command. They take turns, so that a busy moment costs them alike."""
    rounds = [[timer(command) for command in commands] for _ in range(runs + 1)][1:]
    return [statistics.median(times) for times in zip(*rounds)]


def megabytes(command):
    """The peak memory of the command, or of a helper program if that takes more."""
    done = subprocess.run(["/usr/bin/time", "-f", "%M", *command], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
                          stderr=subprocess.PIPE, text=True, check=True)
    return int(done.stderr.split()[-1]) / 1024


def answer(command, check=True):
    done = subprocess.run([*command, "--json"], stdin=subprocess.DEVNULL, capture_output=True, check=check)
    return json.loads(done.stdout)
