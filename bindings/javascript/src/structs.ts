// Structs, as plain objects.
import type { Call } from "./call.js";
import { wrongType } from "./errors.js";
import { type Codec, type Scalar, cells, real, whole } from "./scalars.js";
import type { Position, Tile } from "./types.js";

interface Layout<T> {
  size: number;
  /** Whether it begins with its size. */
  sized: boolean;
  /** C's function that fills in the defaults. Without one, every field must be given. */
  init: string | null;
  /** With their offsets. */
  fields: Record<string, [Codec<unknown>, number]>;
  read(call: Call, at: number): T;
}

function fieldsOf(value: unknown, what: string, wanted: string): Record<string, unknown> {
  if (typeof value !== "object" || value === null || Array.isArray(value)) throw wrongType(what, wanted, value);
  return value as Record<string, unknown>;
}

export function struct<T>({ size, sized, init, fields, read }: Layout<T>): Codec<T> {
  const places = Object.entries(fields);
  const write = (call: Call, at: number, value: unknown, what: string) => {
    const given = fieldsOf(value, what, "an object");
    // A misspelt field would otherwise get its default without a word.
    const stray = Object.keys(given).find((key) => !Object.hasOwn(fields, key));
    if (stray !== undefined) throw new TypeError(`${what} has no "${stray}"; it has ${Object.keys(fields).join(", ")}`);
    if (init) call.machine.run(init, [at, size]);
    else if (sized) call.machine.view.setInt32(at, size, true);
    for (const [key, [codec, offset]] of places) {
      const field = given[key];
      if (field !== undefined || !init) codec.write(call, at + offset, field, `${what}.${key}`);
    }
  };
  return { size, read, write };
}

/** A field whose type goes by its struct's kind, which lies `offset` bytes from it and is written first. */
export function byKind<Kind extends string>(
  kind: Scalar<Kind>,
  offset: number,
  cases: Partial<Record<Kind, Scalar<string | null>>>,
  otherwise: Scalar<number | null>,
): Codec<string | number | null> {
  const codec = (call: Call, at: number) => cases[kind.read(call, at + offset)] ?? otherwise;
  return {
    size: otherwise.size,
    read: (call, at) => codec(call, at).read(call, at),
    write: (call, at, value, what) => codec(call, at).write(call, at, value, what),
  };
}

/** Any object with an x and a y will do, such as a game's own unit. */
function pair(part: Scalar<number>): Codec<Tile | Position> {
  return {
    size: 2 * part.size,
    read: (call, at) => ({ x: part.read(call, at), y: part.read(call, at + part.size) }),
    write(call, at, value, what) {
      const { x, y } = fieldsOf(value, what, "an object with an x and a y");
      part.write(call, at, x, `${what}.x`);
      part.write(call, at + part.size, y, `${what}.y`);
    },
  };
}

export const tile: Codec<Tile> = pair(whole(cells.int32));
export const position: Codec<Position> = pair(real(cells.double));

/** Null is -1,-1. */
export const optionalTile: Codec<Tile | null> = {
  size: tile.size,
  read: (call, at) => (call.machine.int32At(at) === -1 ? null : tile.read(call, at)),
  write: (call, at, value, what) => tile.write(call, at, value === null ? { x: -1, y: -1 } : value, what),
};
