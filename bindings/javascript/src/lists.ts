// Arrays, typed arrays, amounts and text: all that C holds as an address and a length.
import type { Call } from "./call.js";
import { outOfRange, wrongType } from "./errors.js";
import type { Codec, Scalar } from "./scalars.js";
import type { Amounts } from "./types.js";

export interface Many<T> {
  /** Bytes from one element to the next. */
  stride: number;
  pass(call: Call, value: unknown, what: string): [at: number, length: number];
  readMany(call: Call, at: number, length: number): T;
}

/** Room for most answers, so that few are asked for twice. */
const firstBytes = 16384;

/** Where C puts a list. */
export class Buffer<T> {
  at: number;
  capacity: number;
  readonly countAt: number;
  readonly #call: Call;
  readonly #codec: Many<T>;
  readonly #fixed: boolean;

  /** Given a `room`, it holds so many and never grows. */
  constructor(call: Call, codec: Many<T>, room?: number) {
    if (room !== undefined && room < 0) throw outOfRange("a count", "0 or more", room);
    this.#call = call;
    this.#codec = codec;
    this.#fixed = room !== undefined;
    this.capacity = room ?? Math.ceil(firstBytes / codec.stride);
    this.at = call.reserve(this.capacity * codec.stride);
    this.countAt = call.reserve(4);
    call.machine.view.setInt32(this.countAt, this.capacity, true); // For a function that tells no count.
  }

  /** Makes room for all that C has to give. False if it has not changed. */
  grow(): boolean {
    const needed = this.#call.machine.int32At(this.countAt);
    if (this.#fixed || needed <= this.capacity) return false;
    this.at = this.#call.reserve(needed * this.#codec.stride);
    this.capacity = needed;
    return true;
  }

  read(): T {
    const length = Math.min(this.capacity, this.#call.machine.int32At(this.countAt));
    return this.#codec.readMany(this.#call, this.at, length);
  }
}

function elementsOf(value: unknown, what: string): ArrayLike<unknown> {
  if (Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value)) return value as ArrayLike<unknown>;
  throw wrongType(what, "an array", value);
}

export function list<T>(element: Codec<T>, stride: number): Many<T[]> {
  return {
    stride,
    pass(call, value, what) {
      const elements = elementsOf(value, what);
      const { length } = elements;
      const at = call.allocate(length * stride);
      for (let i = 0; i < length; ++i) element.write(call, at + i * stride, elements[i], `${what}[${i}]`);
      return [at, length];
    },
    readMany(call, at, length) {
      const elements: T[] = [];
      for (let i = 0; i < length; ++i) elements.push(element.read(call, at + i * stride));
      return elements;
    },
  };
}

type TypedArray = Uint8Array | Int32Array | Float32Array | Float64Array;

/** A typed array of just this kind is copied whole. Any other array is checked number by number. */
export function numbers<T extends TypedArray>(element: Scalar<number>, Kind: new (bytes: ArrayBuffer) => T): Many<T> {
  const checked = list(element, element.size);
  return {
    stride: element.size,
    pass(call, value, what) {
      if (!(value instanceof Kind)) return checked.pass(call, value, what);
      const at = call.reserve(value.byteLength);
      call.machine.bytes.set(new Uint8Array(value.buffer, value.byteOffset, value.byteLength), at);
      return [at, value.length];
    },
    // A copy, since a view would be detached when the memory next grows.
    readMany: (call, at, length) => new Kind(call.machine.bytes.slice(at, at + length * element.size).buffer),
  };
}

function entriesOf(value: unknown, what: string): [string, unknown][] {
  // A Map would pass for an empty object.
  if (Object.prototype.toString.call(value) !== "[object Object]") throw wrongType(what, "a plain object", value);
  return Object.entries(value as object);
}

export interface Counted extends Many<Amounts> {
  /** Writes each count at its name's index, as a hook answers. */
  spread(call: Call, at: number, value: unknown, what: string): 0;
}

export function amounts(key: Scalar<string>, count: Scalar<number>): Counted {
  const entry: Codec<[string, number]> = {
    size: key.size + count.size,
    read: (call, at) => [key.read(call, at), count.read(call, at + key.size)],
    write(call, at, value, what) {
      const [name, amount] = value as [string, unknown];
      key.write(call, at, name, what);
      count.write(call, at + key.size, amount, `the count of ${name}`);
    },
  };
  const entries = list(entry, entry.size);
  return {
    stride: entry.size,
    pass: (call, value, what) => entries.pass(call, entriesOf(value, what), what),
    readMany: (call, at, length) => Object.fromEntries(entries.readMany(call, at, length)),
    spread(call, at, value, what) {
      for (const [name, amount] of entriesOf(value, what)) {
        count.write(call, at + count.size * Number(key.toC(call, name, what)), amount, `the count of ${name}`);
      }
      return 0;
    },
  };
}

const encoder = new TextEncoder();

export const text: Many<string> = {
  stride: 1,
  pass(call, value, what) {
    if (typeof value !== "string") throw wrongType(what, "a string", value);
    if (value.includes("\0")) throw new RangeError(`${what} cannot have a NUL in it`);
    const bytes = encoder.encode(`${value}\0`);
    const at = call.reserve(bytes.length);
    call.machine.bytes.set(bytes, at);
    return [at, bytes.length];
  },
  readMany: (call, at) => call.machine.textAt(at),
};

const pointedText: Codec<string> = {
  size: 4,
  read: (call, at) => call.machine.textAt(call.machine.int32At(at)),
  write(call, at, value, what) {
    const [letters] = text.pass(call, value, what);
    call.machine.view.setInt32(at, letters, true);
  },
};

export const texts = list(pointedText, pointedText.size);
