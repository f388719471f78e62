// One running copy of reeve.wasm: its functions, its memory, and whether it can still be trusted.
import { ReeveError } from "./errors.js";
import { type Status, enums } from "./types.js";

/** A number as WebAssembly passes it: one of 64 bits is a bigint. */
export type Raw = number | bigint;

const statuses = Object.keys(enums.status) as Status[];
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
/** dlmalloc's option for how much it asks for at a time. Each growth of the memory takes the engine a while. */
const granularity = { option: -2, bytes: 4 << 20 };
/** WASI's ENOSYS. */
const notSupported = 52;

export class Machine {
  /** The one that new handles belong to. */
  static current: Machine | undefined;

  /** Growing the memory detaches these, so read them afresh after anything that may allocate. */
  bytes!: Uint8Array;
  view!: DataView;
  /** Set when a trap has cut a call short, which leaves C's state half changed. */
  fault: ReeveError | undefined;
  #exports!: WebAssembly.Exports;

  static async start(module: WebAssembly.Module, hooks: WebAssembly.ModuleImports): Promise<Machine> {
    const machine = new Machine();
    const env = { emscripten_notify_memory_growth: () => machine.#renewViews() };
    const imports = { env, hooks, wasi_snapshot_preview1: machine.#system(module) };
    machine.#exports = (await WebAssembly.instantiate(module, imports)).exports;
    machine.#renewViews();
    machine.run("_initialize", []);
    machine.run("mallopt", [granularity.option, granularity.bytes]);
    return machine;
  }

  static loaded(): Machine {
    if (!Machine.current) throw new ReeveError("refused", "Reeve is not loaded yet: `await load()` first");
    return Machine.current;
  }

  /** Calls a function of C's. */
  run(name: string, values: Raw[]): number {
    if (this.fault) throw this.fault;
    try {
      return (this.#exports[name] as (...values: Raw[]) => number)(...values);
    } catch (cause) {
      const message = "Reeve ran out of stack or was stopped, and all its handles are lost: `await load()` again";
      throw (this.fault ??= new ReeveError("no_memory", message, { cause }));
    }
  }

  /** Throws Reeve's message, unless the status is `ok`. */
  check(status: number): void {
    if (status !== enums.status.ok) throw new ReeveError(statuses[status], this.textAt(this.run("reeve_message", [])));
  }

  allocate(size: number): number {
    const at = size < 2 ** 31 ? this.run("malloc", [Math.max(size, 1)]) : 0;
    if (at === 0) throw new ReeveError("no_memory", "memory ran out");
    return at;
  }

  /** Like `destroy`, it does nothing after a fault, since all of the memory goes together. */
  free(at: number): void {
    if (!this.fault) this.run("free", [at]);
  }

  destroy(handle: number): void {
    if (!this.fault) this.check(this.run("reeve_destroy", [handle]));
  }

  int32At(at: number): number {
    return this.view.getInt32(at, true);
  }

  textAt(at: number): string {
    return decoder.decode(this.bytes.subarray(at, this.bytes.indexOf(0, at)));
  }

  #renewViews(): void {
    const { buffer } = this.#exports.memory as WebAssembly.Memory;
    this.bytes = new Uint8Array(buffer);
    this.view = new DataView(buffer);
  }

  /** Reeve has no files and no environment, but the C++ library links a few calls of the system all the same. */
  #system(module: WebAssembly.Module): WebAssembly.ModuleImports {
    const emptyEnvironment = (countAt: number, sizeAt: number) => {
      for (const at of [countAt, sizeAt]) this.view.setInt32(at, 0, true);
      return 0;
    };
    const refusals = WebAssembly.Module.imports(module).map(({ name }) => [name, () => notSupported]);
    return { ...Object.fromEntries(refusals), environ_sizes_get: emptyEnvironment, environ_get: () => 0 };
  }
}
