#!/usr/bin/env python3
"""Makes the manual's pictures by driving the real program on a private display.

Usage: python3 docs/pictures/make.py [PROGRAM [SCENE...]]
Needs Xvfb, openbox, xdotool and ImageMagick.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

PICTURES: Path = Path(__file__).resolve().parent
ROOT: Path = PICTURES.parent.parent
PROGRAM: Path = Path(sys.argv[1]).resolve() if len(sys.argv) > 1 else ROOT / "target/release/cholla"

Point = tuple[int, int]


def run(*command: object) -> str:
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True).stdout


class Window:
    """Places are in the window's own pixels. The editor's is 1280 by 720."""

    def __init__(self) -> None:
        self.id: str = run("xdotool", "search", "--sync", "--onlyvisible", "--name", "Cholla").split()[0]
        self.do("windowactivate", "--sync", self.id)
        time.sleep(4)

    def do(self, *words: object) -> None:
        run("xdotool", *words)
        time.sleep(0.3)

    def keys(self, *keys: str) -> None:
        for key in keys:
            self.do("key", key)

    def point(self, at: Point) -> None:
        self.do("mousemove", "--window", self.id, *at)

    def click(self, at: Point) -> None:
        self.point(at)
        self.do("click", 1)

    def drag(self, start: Point, end: Point) -> None:
        self.point(start)
        self.do("mousedown", 1)
        self.point(end)
        self.do("mouseup", 1)

    def close_tip(self) -> None:
        self.click((902, 96))

    def grab(self, path: Path) -> Path:
        run("import", "-window", self.id, path)
        return path

    def shoot(self, name: str) -> None:
        """Moves the pointer out of the way, and gives the solver time."""
        self.point((700, 14))
        time.sleep(6)
        run("convert", self.grab(PICTURES / name), "-strip", "+dither", "-colors", 255, PICTURES / name)


@contextmanager
def running(*command: object, **options: object) -> Iterator[None]:
    process = subprocess.Popen(list(map(str, command)), stderr=subprocess.DEVNULL, **options)  # type: ignore[call-overload]
    try:
        yield
    finally:
        process.terminate()
        process.wait()


@contextmanager
def cholla(*arguments: object) -> Iterator[Window]:
    with (
        tempfile.TemporaryDirectory() as home,
        running(PROGRAM, *arguments, env={**os.environ, "HOME": home, "XDG_DATA_HOME": home}),
    ):
        yield Window()


def editor(scratch: Path) -> None:
    with cholla() as window:
        window.close_tip()
        window.click((152, 581))
        window.shoot("editor.png")
        window.point((1069, 65))
        window.do("mousedown", 1)
        frames: list[Path] = []
        for x in [1069, 1069, *range(1066, 1038, -3), *range(1042, 1088, 4), *range(1084, 1069, -4)]:
            window.point((x, 65))
            frames.append(window.grab(scratch / f"{len(frames)}.png"))
        window.do("mouseup", 1)
        run("convert", "-delay", 14, *frames, "-crop", "1023x502+257+29", "+repage", "+dither", "+map",
            "-layers", "optimize", PICTURES / "slider.gif")


def tutorial(_: Path) -> None:
    with cholla() as window:
        window.close_tip()
        window.keys("ctrl+n", "r")
        window.drag((460, 433), (558, 466))
        window.drag((590, 408), (820, 424))
        window.keys("c")
        window.click((574, 458))
        window.keys("g")
        window.click((780, 394))
        window.keys("s", "0")
        time.sleep(3)
        window.click((950, 43))
        window.shoot("tutorial.png")


def debugging(_: Path) -> None:
    with cholla(ROOT / "docs/unfair.ron") as window:
        window.close_tip()
        window.keys("d")
        window.shoot("death.png")
        window.click((1082, 501))
        window.click((1100, 656))
        window.shoot("stage.png")
        window.keys("f", "8")
        window.click((1165, 501))
        window.click((120, 46))
        window.click((1150, 328))
        window.keys("1", "5", "Return")
        window.shoot("fixed.png")


def solver(_: Path) -> None:
    with cholla() as window:
        window.close_tip()
        window.keys("6", "7", "9", "0")
        time.sleep(20)
        window.shoot("solver.png")


def importing(_: Path) -> None:
    with cholla(ROOT / "docs/cave.tmx") as window:
        window.shoot("import.png")


def art(scratch: Path) -> None:
    levels = shutil.copytree(ROOT / "levels", scratch / "levels")
    with cholla(levels / "canyon-1.ron") as window:
        window.close_tip()
        window.click((1162, 224))
        window.point((590, 340))
        window.do("keydown", "ctrl", "click", "--repeat", 4, "--delay", 150, 4, "keyup", "ctrl")
        window.point((1120, 640))
        window.shoot("art.png")


def traces(scratch: Path) -> None:
    trace = scratch / "leaky-floor.jsonl"
    trace.write_text(run(sys.executable, ROOT / "examples/leaky-floor/game.py"))
    with cholla("debug", trace) as window:
        window.shoot("finding.png")


def games(scratch: Path) -> None:
    shots: list[Path] = []
    for name, key, seconds in [("cactus-run", "space", 0.25), ("tilt-jump", "Right", 1.0), ("push-duel", "Down", 1.0)]:
        with cholla("play", name) as window:
            window.keys("space")
            time.sleep(0.8)
            window.do("keydown", key, "sleep", 0.05, "keyup", key)
            time.sleep(seconds)
            shots.append(window.grab(scratch / f"{name}.png"))
    run("convert", *shots, "-resize", "x300", "-splice", "6x0", "+append", "-chop", "6x0", "-strip", PICTURES / "games.png")


SCENES: list[Callable[[Path], None]] = [editor, tutorial, debugging, solver, importing, art, traces, games]


def main() -> None:
    reader, writer = os.pipe()
    with running("Xvfb", "-displayfd", writer, "-screen", 0, "1400x900x24", "-noreset", pass_fds=[writer]):
        os.environ["DISPLAY"] = ":" + os.fdopen(reader).readline().strip()
        with running("openbox"), tempfile.TemporaryDirectory() as scratch:
            time.sleep(2)
            for scene in SCENES:
                if scene.__name__ in sys.argv[2:] or not sys.argv[2:]:
                    scene(Path(scratch))


if __name__ == "__main__":
    main()
