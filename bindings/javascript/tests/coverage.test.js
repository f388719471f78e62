import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

const installed = (name) => readFileSync(`node_modules/reeve/${name}`);
const header = readFileSync(`${process.env.REEVE_ROOT}/include/reeve/reeve.h`, "utf8");
const functions = [...header.matchAll(/^REEVE_API [^(]*?(\w+)\(/gm)].map((match) => match[1]);

test("reeve.wasm has every function of reeve.h", () => {
  const exported = WebAssembly.Module.exports(new WebAssembly.Module(installed("reeve.wasm"))).map(({ name }) => name);
  assert.deepEqual(exported.filter((name) => name.startsWith("reeve_")).sort(), [...functions].sort());
});

test("the package calls every function of reeve.h", () => {
  const code = readdirSync("node_modules/reeve").filter((name) => name.endsWith(".js")).map(installed).join();
  assert.ok(functions.length > 200);
  assert.deepEqual(functions.filter((name) => !code.includes(`"${name}"`)), []);
});
