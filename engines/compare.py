"""Plays every shipped replay through each binding, and compares the hashes with the program's.

Usage: python3 engines/compare.py CHOLLA [ENGINE...]
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ENGINES = Path(__file__).resolve().parent
LEVELS = ENGINES.parent / "levels"

BAD_LEVEL = (
    "(version: 1, bounds: (0, 0, 9, 9),\n  objects: [Cactös🌵(rect: (0, 0, 1, 1))])\n"
)


def output(*command: str | Path) -> str:
    return subprocess.run(
        command, check=True, stdout=subprocess.PIPE, encoding="utf-8"
    ).stdout


def replays(cholla: Path, scratch: Path) -> Iterator[tuple[Path, str]]:
    # Tuning and art files lie among the levels.
    for level in sorted(LEVELS.glob("*.ron")):
        if "replays:" in level.read_text(encoding="utf-8"):
            as_json = scratch / f"{level.stem}.json"
            output(cholla, "convert", level, as_json)
            for replay in json.loads(as_json.read_bytes())["replays"]:
                yield level, replay["name"]


def wrong_hashes(cholla: Path, scripts: list[Path], scratch: Path) -> Iterator[str]:
    stored = list(replays(cholla, scratch))
    if not stored:
        yield f"{LEVELS} has no replays"
    for level, name in stored:
        last = output(cholla, "simulate", level, "--replay", name, "--last", "--json")
        expected = json.loads(last)["hash"]
        print(f"{expected}  {level.name}: {name}")
        for script in scripts:
            if (found := output(script, level, name).split()[-1]) != expected:
                yield f"{script} gives {found} for `{name}` of {level.name}, not {expected}"


def wrong_errors(cholla: Path, scripts: list[Path], scratch: Path) -> Iterator[str]:
    def refusal(*command: str | Path) -> tuple[int, str]:
        done = subprocess.run(
            command, check=False, capture_output=True, encoding="utf-8"
        )
        return done.returncode, done.stderr

    level = scratch / "bad.ron"
    level.write_text(BAD_LEVEL, encoding="utf-8")
    place_and_cause = (
        refusal(cholla, "simulate", level)[1].split("bad.ron")[1].splitlines()[0]
    )
    for script in scripts:
        status, message = refusal(script, level, "any")
        if status != 1 or place_and_cause not in message:
            yield f"{script} exits {status} on a bad level, and says: {message}"


def main(cholla: Path, engines: list[str]) -> int:
    scripts = [
        ENGINES / name / "replay" for name in engines or ["bevy", "c", "js", "jvm"]
    ]
    with tempfile.TemporaryDirectory() as folder:
        faults = [*wrong_hashes(cholla, scripts, Path(folder))]
        faults += wrong_errors(cholla, scripts, Path(folder))
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(
        main(Path(sys.argv[1]).resolve(), sys.argv[2:]) if sys.argv[1:] else __doc__
    )
