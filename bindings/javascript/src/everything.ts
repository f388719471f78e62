export * from "./api.js";
export * from "./conveniences.js";
export { ReeveError } from "./errors.js";
export { Handle } from "./handle.js";
export * from "./types.js";
