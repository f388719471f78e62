import type { Status } from "./types.js";

/** A call that Reeve turned down, with its reason in words. */
export class ReeveError extends Error {
  override name = "ReeveError";
  readonly status: Status;

  constructor(status: Status, message: string, options?: ErrorOptions) {
    super(message, options);
    this.status = status;
  }
}

function described(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  return Array.isArray(value) ? "an array" : `an object of class ${value.constructor?.name ?? "Object"}`;
}

/** @internal */
export function wrongType(what: string, wanted: string, value: unknown): TypeError {
  return new TypeError(`${what} must be ${wanted}, but is ${described(value)}`);
}

/** @internal */
export function outOfRange(what: string, wanted: string, value: unknown): RangeError {
  return new RangeError(`${what} must be ${wanted}, but is ${described(value)}`);
}
