import * as everything from "./everything.js";
import { hooks } from "./hooks.js";
import { Machine } from "./machine.js";

export * from "./everything.js";

/** All that this module exports, but `load`. */
export type Reeve = typeof everything;

let starting: Promise<void> | undefined;

async function bytesAt(address: URL | string): Promise<BufferSource> {
  if (String(address).startsWith("file:")) {
    const files = "node:fs/promises"; // In a variable, so that bundlers for browsers leave it alone.
    const { readFile } = await import(/* webpackIgnore: true */ /* @vite-ignore */ files);
    return readFile(new URL(address));
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} could not be fetched: ${response.status} ${response.statusText}`);
  return response.arrayBuffer();
}

async function start(wasm: URL | string | BufferSource): Promise<void> {
  const bytes = typeof wasm === "string" || wasm instanceof URL ? await bytesAt(wasm) : wasm;
  Machine.current = await Machine.start(await WebAssembly.compile(bytes), hooks);
}

/**
 * Starts Reeve on this thread, unless it is running. Nothing else works until this has finished.
 * @param wasm The address or the bytes of reeve.wasm, if it is not beside this module.
 */
export async function load(wasm?: URL | string | BufferSource): Promise<Reeve> {
  if (!Machine.current || Machine.current.fault) {
    starting ??= start(wasm ?? new URL("reeve.wasm", import.meta.url)).finally(() => (starting = undefined));
    await starting;
  }
  return everything;
}
