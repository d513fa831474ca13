import { int32, rect, vec2 } from "./arguments.js";
import { Engine } from "./engine.js";
import { readOverlap, readVec2 } from "./records.js";

/** @import { Overlap, Rect, Vec2 } from "./types.js" */

/**
 * How two rectangles overlap, if they share any area.
 * @param {Rect} a
 * @param {Rect} b
 * @returns {Overlap | null}
 */
export function overlap(a, b) {
  const numbers = [...rect(a, "a"), ...rect(b, "b")];
  return Engine.current.call(
    (wasm) => wasm.measure_overlap(...numbers),
    (reply) => (reply.length ? readOverlap(reply.records(0)) : null),
  );
}

/**
 * The tilt for a reading of the accelerometer. Both readings are in m/s², on the sensor's own axes
 * and with Android's signs.
 * @param {Vec2} reading
 * @param {Vec2} neutral The reading in the pose that means no tilt.
 * @param {number} degrees How far the screen is turned: 0, 90, 180 or 270.
 * @returns {Vec2}
 */
export function accelerometerTilt(reading, neutral, degrees) {
  const numbers = [
    ...vec2(reading, "reading"),
    ...vec2(neutral, "neutral"),
    int32(degrees, "degrees"),
  ];
  return Engine.current.call(
    (wasm) => wasm.measure_tilt(...numbers),
    (reply) => readVec2(reply.records(0)),
  );
}
