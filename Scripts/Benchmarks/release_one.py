"""The first release's program, for the targets that compare with it."""
import os
import pathlib
import subprocess

COMMIT = "6c8c07c"
CHECKOUT = pathlib.Path(__file__).resolve().parent.parent.parent


def program():
    """The `whistle` that WHISTLE_RELEASE_1 names, or else one that is built from the history, once, under .build."""
    if os.environ.get("WHISTLE_RELEASE_1"):
        return pathlib.Path(os.environ["WHISTLE_RELEASE_1"]).resolve()
    folder = CHECKOUT / ".build/release-1"
    if not (folder / ".build/release/whistle-serve").exists():
        print("(building release 1)", flush=True)
        folder.mkdir(parents=True, exist_ok=True)
        sources = subprocess.run(["git", "-C", CHECKOUT, "archive", COMMIT], stdout=subprocess.PIPE, check=True).stdout
        subprocess.run(["tar", "-x", "-C", folder], input=sources, check=True)
        # What it needs is installed, and its own installer could remove packages.
        (folder / "Scripts/install-packages").write_text("#!/bin/sh\n")
        subprocess.run(["make", "-C", folder, "build"], stdout=subprocess.DEVNULL, check=True)
    return folder / ".build/release/whistle"
