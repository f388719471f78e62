// Numbers, flags, enums, names and sets: all that C holds in one number.
import type { Call } from "./call.js";
import { outOfRange, wrongType } from "./errors.js";
import { text } from "./lists.js";
import type { Raw } from "./machine.js";

/** Carries values of one type into C's memory and back. `what` names the value in an error. */
export interface Codec<T> {
  size: number;
  read(call: Call, at: number): T;
  write(call: Call, at: number, value: unknown, what: string): void;
}

export interface Scalar<T> extends Codec<T> {
  cell: Cell;
  toC(call: Call, value: unknown, what: string): Raw;
  fromC(call: Call, raw: Raw): T;
}

/** One of C's types of number. */
interface Cell {
  size: number;
  least: number;
  most: number;
  raw(value: Raw): Raw;
  get(view: DataView, at: number): Raw;
  set(view: DataView, at: number, raw: Raw): void;
}

const safe = Number.MAX_SAFE_INTEGER;

export const cells = {
  uint8: {
    size: 1, least: 0, most: 255, raw: Number,
    get: (view, at) => view.getUint8(at),
    set: (view, at, raw) => view.setUint8(at, raw as number),
  },
  int32: {
    size: 4, least: -(2 ** 31), most: 2 ** 31 - 1, raw: Number,
    get: (view, at) => view.getInt32(at, true),
    set: (view, at, raw) => view.setInt32(at, raw as number, true),
  },
  int64: {
    size: 8, least: -safe, most: safe, raw: BigInt,
    get: (view, at) => view.getBigInt64(at, true),
    set: (view, at, raw) => view.setBigInt64(at, raw as bigint, true),
  },
  uint64: {
    size: 8, least: 0, most: safe, raw: BigInt,
    get: (view, at) => view.getBigUint64(at, true),
    set: (view, at, raw) => view.setBigUint64(at, raw as bigint, true),
  },
  float: {
    size: 4, least: -Infinity, most: Infinity, raw: Number,
    get: (view, at) => view.getFloat32(at, true),
    set: (view, at, raw) => view.setFloat32(at, raw as number, true),
  },
  double: {
    size: 8, least: -Infinity, most: Infinity, raw: Number,
    get: (view, at) => view.getFloat64(at, true),
    set: (view, at, raw) => view.setFloat64(at, raw as number, true),
  },
} satisfies Record<string, Cell>;

function scalar<T>(cell: Cell, toC: Scalar<T>["toC"], fromC: Scalar<T>["fromC"]): Scalar<T> {
  return {
    cell, toC, fromC,
    size: cell.size,
    read: (call, at) => fromC(call, cell.get(call.machine.view, at)),
    write(call, at, value, what) {
      const raw = toC(call, value, what); // It may grow the memory, so it comes before the view is taken.
      cell.set(call.machine.view, at, raw);
    },
  };
}

function integer(cell: Cell, value: unknown, what: string): Raw {
  if (typeof value !== "number") throw wrongType(what, "a number", value);
  if (Number.isInteger(value) && value >= cell.least && value <= cell.most) return cell.raw(value);
  throw outOfRange(what, `a whole number from ${cell.least} to ${cell.most}`, value);
}

function exact(raw: Raw): number {
  if (Number.isSafeInteger(Number(raw))) return Number(raw);
  throw new RangeError(`Reeve's answer is ${raw}, which a number cannot hold exactly`);
}

export function whole(cell: Cell): Scalar<number> {
  return scalar(cell, (_, value, what) => integer(cell, value, what), (_, raw) => exact(raw));
}

/** A hash or a random state, which uses all of its 64 bits. */
export function big(cell: Cell): Scalar<bigint> {
  const toC = (_: Call, value: unknown, what: string) => {
    if (typeof value !== "bigint") return integer(cell, value, what);
    if (BigInt.asUintN(64, value) !== value) throw outOfRange(what, "from 0 to 2^64 - 1", value);
    return value;
  };
  return scalar(cell, toC, (_, raw) => BigInt.asUintN(64, BigInt(raw)));
}

export function real(cell: Cell): Scalar<number> {
  const toC = (_: Call, value: unknown, what: string) => {
    if (typeof value !== "number") throw wrongType(what, "a number", value);
    return value;
  };
  return scalar(cell, toC, (_, raw) => raw as number);
}

export function flag(cell: Cell): Scalar<boolean> {
  const toC = (_: Call, value: unknown, what: string) => {
    if (typeof value !== "boolean") throw wrongType(what, "true or false", value);
    return cell.raw(Number(value));
  };
  return scalar(cell, toC, (_, raw) => Boolean(raw));
}

export function choice<T extends string>(cell: Cell, members: Record<T, number>): Scalar<T> {
  const byNumber = new Map(Object.entries(members).map(([member, number]) => [number, member as T]));
  const wanted = `one of ${Object.keys(members).map((member) => `"${member}"`).join(", ")}`;
  const toC = (_: Call, value: unknown, what: string) => {
    if (typeof value !== "string") throw wrongType(what, wanted, value);
    if (!Object.hasOwn(members, value)) throw outOfRange(what, wanted, value);
    return cell.raw(members[value as T]);
  };
  return scalar(cell, toC, (_, raw) => byNumber.get(Number(raw))!);
}

/** For a name that the rules lack, Reeve has a better message than we could write. */
function lookUp(call: Call, table: number, value: unknown, what: string): number {
  const out = call.allocate(4);
  call.run("reeve_rules_index", () => [call.names!.rules, table, text.pass(call, value, what)[0], out]);
  return call.machine.int32At(out);
}

export function name(cell: Cell, table: number): Scalar<string> {
  return scalar(
    cell,
    (call, value, what) => cell.raw(call.names!.index(table, value as string) ?? lookUp(call, table, value, what)),
    (call, raw) => call.names!.name(table, Number(raw))!,
  );
}

/** Null is -1. */
export function optional<T>(some: Scalar<T>): Scalar<T | null> {
  const none = some.cell.raw(-1);
  return scalar(
    some.cell,
    (call, value, what) => (value === null ? none : some.toC(call, value, what)),
    (call, raw) => (raw === none ? null : some.fromC(call, raw)),
  );
}

/** An array, which C holds as a bit for each member. */
export function bits<T>(cell: Cell, member: Scalar<T>): Scalar<T[]> {
  const width = 8 * cell.size;
  const toC = (call: Call, value: unknown, what: string) => {
    if (!Array.isArray(value)) throw wrongType(what, "an array", value);
    let set = 0n;
    for (const one of value) {
      const place = member.toC(call, one, `each of ${what}`);
      if (place < 0 || place >= width) throw outOfRange(`each of ${what}`, `from 0 to ${width - 1}`, one);
      set |= 1n << BigInt(place);
    }
    return cell.raw(BigInt.asIntN(width, set));
  };
  const fromC = (call: Call, raw: Raw) => {
    const members: T[] = [];
    for (let set = BigInt.asUintN(width, BigInt(raw)), place = 0; set > 0n; set >>= 1n, ++place) {
      if (set & 1n) members.push(member.fromC(call, place));
    }
    return members;
  };
  return scalar(cell, toC, fromC);
}
