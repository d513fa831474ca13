export { Button, DrawnSort, ErrorCode, EventKind, Kind, Status } from "./codes.js";
export { ChollaError, LevelError } from "./errors.js";
export { init } from "./init.js";
export { Level } from "./level.js";
export { accelerometerTilt, overlap } from "./measures.js";
export { Run } from "./run.js";
export * from "./types.js";
