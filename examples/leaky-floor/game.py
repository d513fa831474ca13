"""A platformer with the collision code of many tutorials, and its usual bug.

It plays itself: the hero runs off a tower, and should land on the floor. It draws
nothing, and prints a trace instead. `docs/traces.md` walks from that to the fix.

    python3 game.py | cholla debug -
    python3 game.py --fixed | cholla debug -
"""

import json
import sys
from collections.abc import Callable
from typing import NamedTuple

# In pixels and ticks. Y points down.
GRAVITY = 0.75
RUN_SPEED = 3.0
JUMP_SPEED = 10.0
JUMP_TICK = 5
TICKS = 130


class Rect(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    def overlaps(self, other: "Rect") -> bool:
        return (
            self.x < other.x + other.w
            and other.x < self.x + self.w
            and self.y < other.y + other.h
            and other.y < self.y + self.h
        )


SOLIDS = {"tower": Rect(0, 100, 160, 500), "floor": Rect(0, 600, 640, 6)}


def fall_and_test(hero: Rect, dy: float) -> tuple[Rect, bool]:
    """The bug: it tests only the place where the move ends."""
    end = hero._replace(y=hero.y + dy)
    return stop_at_solids(end, end, dy)


def fall_and_sweep(hero: Rect, dy: float) -> tuple[Rect, bool]:
    """The fix: it tests all that the hero passes on the way."""
    end = hero._replace(y=hero.y + dy)
    way = Rect(hero.x, min(hero.y, end.y), hero.w, hero.h + abs(dy))
    return stop_at_solids(end, way, dy)


def stop_at_solids(end: Rect, tested: Rect, dy: float) -> tuple[Rect, bool]:
    """Where the hero ends up, and whether a solid stopped it."""
    hits = [solid for solid in SOLIDS.values() if tested.overlaps(solid)]
    if not hits:
        return end, False
    if dy > 0:
        return end._replace(y=min(solid.y for solid in hits) - end.h), True
    return end._replace(y=max(solid.y + solid.h for solid in hits)), True


def play(fall: Callable[[Rect, float], tuple[Rect, bool]]) -> None:
    objects = [{"id": name, "rect": rect} for name, rect in SOLIDS.items()]
    print(json.dumps({"trace": 1, "y": "down", "objects": objects}))

    hero, dy = Rect(20, 84, 16, 16), 0.0
    for tick in range(TICKS):
        dy = -JUMP_SPEED if tick == JUMP_TICK else dy + GRAVITY
        wanted = [RUN_SPEED, dy]
        hero, is_stopped = fall(hero._replace(x=hero.x + RUN_SPEED), dy)
        if is_stopped:
            dy = 0.0

        body = {"id": "hero", "kind": "Player", "rect": hero, "wanted": wanted}
        print(json.dumps({"bodies": [body], "values": {"dy": dy}}), flush=True)


if __name__ == "__main__":
    play(fall_and_sweep if "--fixed" in sys.argv else fall_and_test)
