#!/usr/bin/env python3
"""Renders offbox.svg as PNG, .ico and .icns, and copies the window's sizes into its resources. Needs rsvg-convert."""
import struct
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
RESOURCES = HERE.parent / "viewer-app/src/main/resources/offbox/viewer/icons"
WINDOW_SIZES = (16, 32, 48, 64, 128, 256)
ICNS_TYPES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic13": 256, b"ic09": 512, b"ic14": 512}


def render(size):
    return subprocess.check_output(["rsvg-convert", "-w", str(size), "-h", str(size), HERE / "offbox.svg"])


def ico(images):
    """A directory of 16-byte entries, then the PNG files. A size of 256 is written as 0."""
    offset = 6 + 16 * len(images)
    directory = struct.pack("<HHH", 0, 1, len(images))
    for size, png in images.items():
        directory += struct.pack("<BBBBHHII", size % 256, size % 256, 0, 0, 1, 32, len(png), offset)
        offset += len(png)
    return directory + b"".join(images.values())


def icns(images):
    """Nested chunks of type, length (the header included) and data."""
    def chunk(kind, data):
        return kind + struct.pack(">I", 8 + len(data)) + data
    return chunk(b"icns", b"".join(chunk(kind, images[size]) for kind, size in ICNS_TYPES.items()))


pngs = {size: render(size) for size in (*WINDOW_SIZES, 512)}
RESOURCES.mkdir(parents=True, exist_ok=True)
for size, png in pngs.items():
    (HERE / f"offbox-{size}.png").write_bytes(png)
    if size in WINDOW_SIZES:
        (RESOURCES / f"offbox-{size}.png").write_bytes(png)
(HERE / "offbox.ico").write_bytes(ico({size: pngs[size] for size in WINDOW_SIZES}))
(HERE / "offbox.icns").write_bytes(icns(pngs))
