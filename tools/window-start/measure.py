#!/usr/bin/env python3
"""Times ./offbox from its start until an example's flame graph is on screen, beside an empty JavaFX window.

    tools/window-start/measure.py [ROUNDS [RECORDING...]]

Both run on an Xvfb of the script's own, whose pixels it watches. The empty window runs once as Java
comes, and once with a class-data archive of its own. Further recordings are timed to their first flame graph, which may be partial.
"""
import mmap
import os
import statistics
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
HOME = HERE.parent.parent
WIDTH, HEIGHT = 1280, 720
ROOT_BOX = "d5dbe1"  # The colour of the flame graph's "all" box in the light theme.
PATIENCE_SECONDS = 120


class Screen:
    """The frame buffer of an Xvfb, which it keeps as an XWD file."""

    def __init__(self, folder: Path) -> None:
        with open(folder / "Xvfb_screen0", "rb") as file:
            self.bytes = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        header = struct.unpack_from(">25I", self.bytes)
        self.first_pixel = header[0] + 12 * header[19]
        self.line_bytes = header[12]

    def wait_for_root_box(self, shown: bool) -> None:
        patch = bytes.fromhex(ROOT_BOX)[::-1]
        middle = self.first_pixel + WIDTH // 2 * 4
        offsets = [middle + y * self.line_bytes for y in range(HEIGHT - 100, HEIGHT, 4)]
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (sum(self.bytes[at : at + 3] == patch for at in offsets) >= 3) != shown:
            if time.monotonic() > deadline:
                sys.exit("The window did not appear, or did not go.")
            time.sleep(0.004)


def seconds_to_show(command: list[str], screen: Screen) -> float:
    screen.wait_for_root_box(False)
    start = time.monotonic()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            screen.wait_for_root_box(True)
            return time.monotonic() - start
        finally:
            process.terminate()


def prepare(folder: Path, screen: Screen) -> dict[str, list[str]]:
    """Builds the contestants and their archives, and returns their commands."""
    offbox = [str(HOME / "offbox"), str(HOME / "examples/before.data"), "--size", f"{WIDTH}x{HEIGHT}"]
    subprocess.run([*offbox, "--screenshot", folder / "first.png"], check=True)
    javafx = ":".join(map(str, sorted((HOME / "target/app/lib").glob("javafx-*.jar"))))
    subprocess.run(["javac", "-cp", javafx, "-d", folder, HERE / "EmptyWindow.java"], check=True)
    subprocess.run(["jar", "cf", folder / "empty.jar", "-C", folder, "EmptyWindow.class"], check=True)
    java = ["java", "-cp", f"{folder}/empty.jar:{javafx}"]
    empty = ["EmptyWindow", ROOT_BOX]
    seconds_to_show([*java, f"-XX:ArchiveClassesAtExit={folder}/empty.jsa", *empty], screen)
    return {
        "Offbox": offbox,
        **{Path(file).name: [offbox[0], file, *offbox[2:], "--view", "flame"] for file in sys.argv[2:]},
        "empty window": [*java, *empty],
        "empty window, archived": [*java, f"-XX:SharedArchiveFile={folder}/empty.jsa", *empty],
    }


def race(folder: Path, rounds: int) -> None:
    screen = Screen(folder)
    commands = prepare(folder, screen)
    times = [{name: seconds_to_show(command, screen) for name, command in commands.items()} for _ in range(rounds)]
    for name in commands:
        median = statistics.median(each[name] for each in times)
        ratio = statistics.median(each["Offbox"] / each[name] for each in times)
        print(f"{name:24} {median:5.2f} s" + ("" if name == "Offbox" else f"   Offbox takes {ratio:.2f} times as long"))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        xvfb = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-fbdir", folder]
        with subprocess.Popen(xvfb, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
            try:
                os.environ["DISPLAY"] = ":" + server.stdout.readline().strip()
                os.environ.update(OFFBOX_CONFIG=f"{folder}/config", OFFBOX_CACHE=f"{folder}/cache", DEBUGINFOD_URLS="")
                race(Path(folder), int(sys.argv[1]) if len(sys.argv) > 1 else 9)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
