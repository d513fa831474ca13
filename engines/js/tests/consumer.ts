// A strict TypeScript game, which is compiled against the packed package.

import {
  accelerometerTilt,
  Button,
  type Drawn,
  DrawnSort,
  EventKind,
  init,
  Kind,
  Level,
  LevelError,
  overlap,
  type Rect,
  Run,
  Status,
} from "cholla";

function describe(drawn: Drawn): string {
  switch (drawn.sort) {
    case DrawnSort.Image:
      return `${drawn.image} ${drawn.source.x} ${drawn.flip.diagonal}`;
    case DrawnSort.Fill:
      return drawn.color.toString(16);
    case DrawnSort.Object:
      return drawn.kind === Kind.Slope && drawn.risesLeft ? "slope" : drawn.id;
  }
}

export async function play(): Promise<unknown[]> {
  await init();
  using level = await Level.load(new URL("https://example.com/level.ron"));
  using run: Run = level.start(7n);
  run.step(Button.Right | Button.Jump);
  const view: Rect = run.view;
  const status: Status = run.status;
  const hash: bigint = run.hash();
  const area: number | undefined = overlap(view, level.bounds)?.area;
  const tilt: number = accelerometerTilt({ x: 0, y: 3 }, { x: 0, y: 0 }, 90).x;
  const wins = run.events().filter((event) => event.kind === EventKind.Win);

  // @ts-expect-error Buttons are numbers.
  run.step("right");
  // @ts-expect-error There may be no player.
  run.player().rect;
  // @ts-expect-error A level is no snapshot.
  run.restore(level);
  // @ts-expect-error A level's facts are read-only.
  level.images.push("more.png");
  // @ts-expect-error No kind has that code.
  const kind: Kind = 99;
  // @ts-expect-error A level is loaded.
  new Level();
  // @ts-expect-error A run is started.
  new Run(null as never, null as never);

  return [status === Status.Won, hash, area, tilt, wins, kind, run.drawing(view).map(describe)];
}

export function explain(error: unknown): [number | null, number | null, string] | undefined {
  return error instanceof LevelError ? [error.line, error.column, error.reason] : undefined;
}
