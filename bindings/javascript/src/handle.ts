// The lives of the objects that stand for C's handles.
/// <reference lib="esnext.disposable" preserve="true" />
import { ReeveError } from "./errors.js";
import type { Machine } from "./machine.js";
import type { Names } from "./names.js";

// Some browsers lack it. This is the symbol that compilers of `using` fall back on.
(Symbol as { dispose: symbol }).dispose ??= Symbol.for("Symbol.dispose");

/** @internal What is freed with a handle. It holds nothing of the user's, which might keep the handle alive. */
export interface Resource {
  machine: Machine;
  /** 0 once it is freed or given back. */
  pointer: number;
  /** False for one that is lent to a hook, and for rules, which their names own. */
  owned: boolean;
  names: Names | undefined;
}

/** @internal A function of the user's, and the number by which C asks for it. */
export interface Hook {
  context: number;
  ask: (...values: unknown[]) => unknown;
}

/** @internal */
export interface State {
  kind: string;
  resource: Resource;
  /** By the name of their type. */
  hooks: Map<string, Hook | null>;
  /** How many unfinished calls have been given it. */
  calls: number;
}

const states = new WeakMap<object, State>();
const unreachable = new FinalizationRegistry(free);

function free(resource: Resource): void {
  if (resource.pointer === 0) return;
  if (resource.owned) resource.machine.destroy(resource.pointer);
  resource.pointer = 0;
  resource.names?.release();
}

/** Something that Reeve keeps in its own memory. The garbage collector frees it in time, and `dispose` at once. */
export class Handle {
  /** Frees it. Any later use throws, but this may be called again. */
  dispose(): void {
    const state = states.get(this);
    if (!state) return;
    if (state.calls > 0) throw new ReeveError("refused", `a hook cannot free a ${state.kind} that its caller is using`);
    free(state.resource);
    state.hooks.clear();
    unreachable.unregister(this);
  }

  /** The same, for `using`. */
  [Symbol.dispose](): void {
    this.dispose();
  }
}

/** @internal An object of a class whose constructor would make a handle of its own. */
export function blank<T extends Handle>(kind: { prototype: T }): T {
  return Object.create(kind.prototype) as T;
}

/** @internal */
export function attach(handle: Handle, state: State): void {
  states.set(handle, state);
  unreachable.register(handle, state.resource, handle);
}

/** @internal */
export function stateOf(value: unknown): State | undefined {
  return states.get(value as object);
}
