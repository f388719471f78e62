// One call of the API, from the user's values to C's and back. The generated methods are written in these terms.
import { ReeveError, wrongType } from "./errors.js";
import { type Handle, type Hook, type State, attach, blank, stateOf } from "./handle.js";
import type { Buffer } from "./lists.js";
import { Machine, type Raw } from "./machine.js";
import { Names } from "./names.js";
import type { Codec } from "./scalars.js";
import { enums } from "./types.js";

/** A hook may call Reeve, so calls nest. */
let innermost: Call | undefined;
let lastContext = 0;

export class Call {
  readonly machine = Machine.loaded();
  /** Those of its first handle that has any. */
  names: Names | undefined;
  /** What a hook threw. It waits until C has returned, which cannot be unwound. */
  thrown: { error: unknown } | undefined;
  #handles: State[] = [];
  #blocks: number[] = [];
  #newHooks: Map<string, Hook | null> | undefined;
  #borrowed: Handle[] = [];

  /** Runs a function of C's, again if a buffer was too short. Each try has new `values`, since C may change them. */
  run(name: string, values: () => Raw[], ...buffers: Buffer<unknown>[]): void {
    const status = this.machine.run(name, values());
    if (this.thrown) throw this.thrown.error;
    if (status !== enums.status.short_buffer) return this.machine.check(status);
    if (buffers.filter((buffer) => buffer.grow()).length > 0) this.run(name, values, ...buffers);
  }

  /** Zeroed memory that lasts as long as the call. */
  allocate(size: number): number {
    const at = this.reserve(size);
    this.machine.bytes.fill(0, at, at + size);
    return at;
  }

  /** The same, not zeroed. */
  reserve(size: number): number {
    const at = this.machine.allocate(size);
    this.#blocks.push(at);
    return at;
  }

  put(codec: Codec<unknown>, value: unknown, what: string): number {
    const at = this.allocate(codec.size);
    codec.write(this, at, value, what);
    return at;
  }

  /** The pointer of a handle, which then cannot be freed until the call is over. */
  handle(value: unknown, kind: string, what: string): number {
    const state = stateOf(value);
    if (state?.kind !== kind) throw wrongType(what, `a ${kind}`, value);
    const { machine, pointer, names } = state.resource;
    if (machine.fault) throw machine.fault;
    if (pointer === 0) throw new ReeveError("bad_argument", `the ${kind} has been freed`);
    ++state.calls;
    this.#handles.push(state);
    this.names ??= names;
    return pointer;
  }

  /** Gives an object the new handle whose pointer is `at` that address, and the call's hooks. */
  adopt<T extends Handle>(handle: T, kind: string, at: number): T {
    this.#attach(handle, kind, this.machine.int32At(at), kind !== "Rules");
    this.keepHooks(handle);
    return handle;
  }

  /** An object for a handle that C lends to a hook. It goes dead when this call ends. */
  borrow<T extends Handle>(type: { prototype: T }, kind: string, pointer: number): T {
    const handle = blank(type);
    this.#attach(handle, kind, pointer, false);
    this.#borrowed.push(handle);
    return handle;
  }

  /** The function and the context that C takes for a hook. */
  hook(type: string, value: unknown, what: string): [number, number] {
    if (value != null && typeof value !== "function") throw wrongType(what, "a function or null", value);
    const hook = value == null ? null : { context: ++lastContext, ask: value as Hook["ask"] };
    (this.#newHooks ??= new Map()).set(type, hook);
    return hook ? [this.machine.run(`hook_${type}`, []), hook.context] : [0, 0];
  }

  /** Only its owner refers to a hook, so that one which refers to its owner keeps neither alive. */
  keepHooks(owner: Handle): void {
    this.#newHooks?.forEach((hook, type) => stateOf(owner)!.hooks.set(type, hook));
  }

  /** The hook that C means, and the names that it speaks in. */
  hookFor(type: string, context: number): [Hook, Names | undefined] {
    const given = this.#newHooks?.get(type);
    if (given?.context === context) return [given, this.names];
    const owner = this.#handles.find((state) => state.hooks.get(type)?.context === context)!;
    return [owner.hooks.get(type)!, owner.resource.names];
  }

  /** Reads a world's names again, after its rules have changed. */
  renumber(world: Handle): void {
    const { resource } = stateOf(world)!;
    const old = resource.names;
    resource.names = Names.ofWorld(this.machine, resource.pointer);
    old?.release();
  }

  end(): void {
    for (const state of this.#handles) --state.calls;
    for (const handle of this.#borrowed) handle.dispose();
    for (const at of this.#blocks) this.machine.free(at);
  }

  #attach(handle: Handle, kind: string, pointer: number, owned: boolean): void {
    const resource = { machine: this.machine, pointer, owned, names: this.#namesOf(kind, pointer) };
    attach(handle, { kind, resource, hooks: new Map(), calls: 0 });
  }

  #namesOf(kind: string, pointer: number): Names | undefined {
    if (kind === "Rules") return new Names(this.machine, pointer);
    return kind === "World" ? Names.ofWorld(this.machine, pointer) : this.names?.share();
  }
}

export function calling<T>(body: (call: Call) => T): T {
  const outer = innermost;
  const call = (innermost = new Call());
  try {
    return body(call);
  } finally {
    innermost = outer;
    call.end();
  }
}

/** Answers C's question to a hook. Once one has thrown, the rest of that call is told `failure`. */
export function answering(type: string, context: number, failure: Raw, body: (call: Call, ask: Hook["ask"]) => Raw): Raw {
  const caller = innermost!;
  if (caller.thrown) return failure;
  try {
    const [hook, names] = caller.hookFor(type, context);
    return calling((call) => {
      call.names = names;
      return body(call, hook.ask);
    });
  } catch (error) {
    if (caller.machine.fault) throw caller.machine.fault;
    caller.thrown = { error };
    return failure;
  }
}
