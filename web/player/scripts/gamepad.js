// Gamepads, which have to be asked. All of them count as one.

/** While there is none, in milliseconds. */
const IDLE_PERIOD = 250;
/** The standard layout has 17. */
const MOST_BUTTONS = 31;

function connected() {
  try {
    return [...navigator.getGamepads()].filter((pad) => pad !== null);
  } catch {
    // A frame may be denied them, and an insecure page has none.
    return [];
  }
}

/** @param {import("./player.js").Player} player */
export function followGamepads(player) {
  let last = "0,0,0,0,0";
  function poll() {
    const pads = connected();
    const axes = [0, 1, 2, 3].map((axis) => {
      // Elsewhere than in the standard layout, the third axis may be a trigger that rests at -1.
      const known = pads.filter((pad) => axis < 2 || pad.mapping === "standard");
      const values = known.map((pad) => pad.axes[axis] ?? 0);
      return values.reduce((most, it) => (Math.abs(it) > Math.abs(most) ? it : most), 0);
    });
    let pressed = 0;
    for (const { buttons } of pads) {
      for (const [index, button] of buttons.slice(0, MOST_BUTTONS).entries()) {
        pressed |= Number(button.pressed) << index;
      }
    }
    const state = [...axes, pressed].join();
    if (state !== last) player.gamepad(Float32Array.from(axes), pressed);
    last = state;
    if (pads.length > 0) requestAnimationFrame(poll);
    else setTimeout(poll, IDLE_PERIOD);
  }
  poll();
}
