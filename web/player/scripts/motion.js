// The accelerometer: asking for it, and passing its readings on as Android would give them.

/** An iPad calls itself a Mac, and no Mac has a touch screen. */
const IS_APPLE = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;
/** A sensor is gone after so many checks with no reading. A page that stalls makes only one. */
const SILENT_CHECKS = 4;
const CHECK_MS = 500;

/** How far the screen is turned from the sensor's axes, anticlockwise. */
function degreesTurned() {
  // An iPad's sensor keeps to portrait, as `window.orientation` does and `screen` does not.
  const [old, standard] = [window.orientation, screen.orientation?.angle];
  return (IS_APPLE ? (old ?? standard) : (standard ?? old)) ?? 0;
}

/** @returns {{ requestPermission?: () => Promise<string> } | undefined} */
function sensorClass() {
  return /** @type {object | undefined} */ (globalThis.DeviceMotionEvent);
}

export class Motion {
  /** @type {"unasked" | "asking" | "awaited" | "heard" | "silent" | "refused"} */
  state = sensorClass()?.requestPermission ? "unasked" : "awaited";
  /** The player may prefer buttons. */
  isWanted = true;
  /** @type {import("./player.js").Player | undefined} */
  #player;
  #onChange = () => {};
  #lastReading = 0;
  #silentChecks = 0;

  constructor() {
    addEventListener("devicemotion", (event) => this.#read(event));
    setInterval(() => this.#check(), CHECK_MS);
  }

  /**
   * @param {import("./player.js").Player} player
   * @param {() => void} onChange
   */
  feed(player, onChange) {
    [this.#player, this.#onChange] = [player, onChange];
  }

  /** Call it from a tap, or iOS refuses. */
  async want() {
    this.isWanted = true;
    if (this.state === "heard") return;
    this.#become("asking");
    // A rejection is no answer: the browser has not seen the tap, and so has asked nobody.
    const answer = await sensorClass()
      ?.requestPermission?.()
      .catch(() => "unasked");
    if (this.state !== "asking") return;
    if (answer === "denied") this.#become("refused");
    else this.#become(answer === "unasked" ? "unasked" : "awaited");
  }

  decline() {
    this.isWanted = false;
    this.#player?.loseSensor();
    this.#onChange();
  }

  /** Why there is no tilt although it is wanted, or nothing. */
  trouble() {
    if (!this.isWanted) return "";
    if (this.state === "refused") return "The browser has refused the motion sensor.";
    if (this.state !== "silent") return "";
    return isSecureContext ? "No motion sensor answers." : "Tilt needs an https address.";
  }

  /** @param {Motion["state"]} state */
  #become(state) {
    if (state === this.state) return;
    [this.state, this.#silentChecks] = [state, 0];
    this.#onChange();
  }

  /** @param {DeviceMotionEvent} event */
  #read({ accelerationIncludingGravity: reading, timeStamp }) {
    // A device with no sensor sends nulls.
    if (typeof reading?.x !== "number" || typeof reading.y !== "number") return;
    // Apple gives the pull of gravity, and the others the force that holds against it.
    const sign = IS_APPLE ? -1 : 1;
    const seconds = (timeStamp - this.#lastReading) / 1000;
    [this.#lastReading, this.#silentChecks] = [timeStamp, 0];
    this.#become("heard");
    const [x, y, z] = [reading.x, reading.y, reading.z ?? 0].map((it) => sign * it);
    if (this.isWanted) this.#player?.sense(x, y, z, degreesTurned(), seconds);
  }

  #check() {
    const isExpected = this.state === "awaited" || this.state === "heard";
    if (isExpected && ++this.#silentChecks > SILENT_CHECKS) {
      this.#player?.loseSensor();
      this.#become("silent");
    }
  }
}
