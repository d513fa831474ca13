#!/usr/bin/env python3
"""Times whole commands, and measures their peak memory.

It has Cholla load 100,000 and 1,000,000 objects in each format, and a painted map of 1,000 × 1,000
tiles in three layers. Then it converts a TMX map of 100,000 objects to JSON with Cholla and with
Tiled. It needs Linux, and `tiled` on the PATH.

    cargo build --release && python3 benches/tiled.py target/release/cholla
"""

import argparse
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]

CLASSES = ("wall", "wall", "wall", "ladder", "spike", "coin")


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    mebibytes: float

    def __str__(self) -> str:
        return f"{self.seconds:7.3f} s {self.cpu_seconds:7.3f} s CPU {self.mebibytes:6.0f} MiB"

    def ratio_to(self, other: "Cost") -> str:
        return (
            f"{self.seconds / other.seconds:7.1f} x {self.cpu_seconds / other.cpu_seconds:7.1f} x    "
            f" {self.mebibytes / other.mebibytes:6.1f} x"
        )


def write_map(path: Path, count: int) -> None:
    """A map as Tiled saves it: named rectangles of several classes, each coin with a property."""
    with path.open("w", encoding="utf-8") as file:
        file.write(
            '<?xml version="1.0" encoding="UTF-8"?>\n<map version="1.8" orientation="orthogonal"'
            f' width="1000" height="{count // 500}" tilewidth="32" tileheight="32" infinite="0">\n'
            ' <objectgroup id="1" name="Objects">\n'
        )
        for index in range(count):
            kind = CLASSES[index % len(CLASSES)]
            file.write(
                f'  <object id="{index + 1}" name="{kind}_{index}" type="{kind}"'
                f' x="{index % 1000 * 32}" y="{index // 1000 * 64}" width="32" height="32"'
            )
            value = '><properties><property name="value" type="int" value="10"/></properties></object>'
            file.write((value if kind == "coin" else "/>") + "\n")
        file.write(" </objectgroup>\n</map>\n")


def write_painted_map(path: Path) -> None:
    """A full sky, ledges that are also the ground, and sparse leaves. Neighbours seldom match."""
    layers: dict[str, Callable[[int, int], bool]] = {
        "Sky": lambda x, y: True,
        "Ground": lambda x, y: y % 10 < 4 and (x + y // 10 * 7) % 40 < 30,
        "Foreground": lambda x, y: (x * 7 + y * 13) % 5 == 0,
    }
    with path.open("w", encoding="utf-8") as file:
        file.write(
            '<map version="1.8" orientation="orthogonal" width="1000" height="1000" tilewidth="16"'
            ' tileheight="16">\n<tileset firstgid="1" name="cave" tilewidth="16" tileheight="16">'
            '<image source="cave.png" width="256" height="256"/></tileset>\n'
        )
        for name, has_tile in layers.items():
            file.write(f'<layer name="{name}" width="1000" height="1000"><data encoding="csv">\n')
            for y in range(1000):
                gids = (1 + (x * 31 + y * 17) % 256 if has_tile(x, y) else 0 for x in range(1000))
                file.write(",".join(map(str, gids)) + (",\n" if y < 999 else "\n"))
            file.write("</data></layer>\n")
        file.write("</map>\n")


def run_once(command: Command) -> Cost:
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
    start = time.perf_counter()
    process = subprocess.Popen(
        command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def compare(title: str, commands: dict[str, Command], runs: int) -> None:
    """Runs two commands in turn, so that both meet the same noise, and prints the best of each."""
    rounds = [[run_once(command) for command in commands.values()] for _ in range(runs)]
    first, second = (min(costs, key=lambda cost: cost.seconds) for costs in zip(*rounds))
    print(title)
    for name, figures in zip([*commands, "ratio"], [first, second, second.ratio_to(first)]):
        print(f"  {name:10} {figures}", flush=True)


def against_tiled(cholla: Path, folder: Path, runs: int) -> None:
    source, ours, theirs = folder / "100000.tmx", folder / "ours.json", folder / "theirs.json"
    commands: dict[str, Command] = {
        "cholla": [cholla, "convert", source, ours, "--replace"],
        "tiled": ["tiled", "--export-map", "json", source, theirs],
    }
    compare("TMX to JSON, 100,000 objects", commands, runs)
    written = json.loads(ours.read_bytes()), json.loads(theirs.read_bytes())["layers"][0]
    if any(len(holder["objects"]) != 100_000 for holder in written):
        raise SystemExit("a program did not write every object")


def against_itself(cholla: Path, folder: Path, runs: int) -> None:
    for extension in ("ron", "json", "tmx", "tmj"):
        commands: dict[str, Command] = {}
        for count in (100_000, 1_000_000):
            level = folder / f"{count}.{extension}"
            if not level.exists():
                run_once([cholla, "convert", level.with_suffix(".tmx"), level])
            commands[f"{count:,}"] = [cholla, "simulate", level, "--ticks", "0"]
        compare(f"Loading .{extension}, ready to run", commands, runs)


def with_art(cholla: Path, folder: Path, runs: int) -> None:
    source, level = folder / "painted.tmx", folder / "painted.ron"
    write_painted_map(source)
    run_once([cholla, "convert", source, level, "--full"])
    commands: dict[str, Command] = {
        path.suffix: [cholla, "simulate", path, "--full", "--ticks", "0"] for path in (level, source)
    }
    compare("Loading 3,000,000 cells of art, ready to run", commands, runs)


def main() -> None:
    parser = argparse.ArgumentParser(description="Times Cholla beside Tiled, and beside itself.")
    parser.add_argument("cholla", type=Path, help="a release build")
    parser.add_argument("--runs", type=int, default=5, help="of each command (default: 5)")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder, cholla = Path(name), arguments.cholla.resolve()
        for count in (100_000, 1_000_000):
            write_map(folder / f"{count}.tmx", count)
        # A child's peak memory starts at this process's, which reading the JSON back would raise.
        against_itself(cholla, folder, arguments.runs)
        with_art(cholla, folder, arguments.runs)
        against_tiled(cholla, folder, arguments.runs)


if __name__ == "__main__":
    main()
