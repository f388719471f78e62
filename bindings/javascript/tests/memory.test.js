import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

import { load } from "reeve";

import { Machine } from "../node_modules/reeve/machine.js";

setFlagsFromString("--expose-gc");
const gc = runInNewContext("gc");
const reeve = await load();
const memory = () => Machine.current.bytes.length;
const large = () => new reeve.Map({ width: 1024, height: 1024 });

async function collect() {
  for (let round = 0; round < 3; ++round) {
    await setImmediate();
    gc();
  }
}

test("handles that are forgotten are freed", async () => {
  const forgetSome = async () => {
    for (let i = 0; i < 8; ++i) large();
    await collect();
  };
  await forgetSome();
  const before = memory();
  for (let round = 0; round < 4; ++round) await forgetSome();
  assert.ok(memory() < 1.5 * before, `${before} grew to ${memory()}`);
});

test("calls leave nothing behind, even those that fail", () => {
  const before = memory();
  const rules = new reeve.Rules("homeland");
  const layer = new Uint8Array(1 << 20);
  for (let round = 0; round < 300; ++round) {
    const world = new reeve.World(rules, { width: 64, height: 64 });
    assert.throws(() => world.setTerrain(layer), { status: "bad_argument" });
    world.dispose();
  }
  assert.equal(memory(), before);
});

test("a hook lasts as long as its world, and does not keep it alive", async () => {
  let asked = 0;
  const hooked = () => {
    const game = new reeve.Game("homeland");
    game.setMayWork(() => ++asked > 0 && game !== null);
    return game;
  };
  const [kept, forgotten] = [hooked(), new WeakRef(hooked())];
  await collect();
  kept.advise(0, "worker");
  assert.ok(asked > 0);
  assert.equal(forgotten.deref(), undefined);
});

test("running out of memory is an error, after which Reeve goes on", () => {
  // Memory that is never touched costs the system nothing.
  const ballast = Machine.current.allocate(2 ** 31 - memory() - (64 << 20));
  const maps = [];
  assert.throws(() => {
    for (;;) maps.push(large());
  }, { status: "no_memory", message: "memory ran out" });
  for (const map of maps) map.dispose();
  Machine.current.free(ballast);
  assert.equal(large().getWeight({ x: 0, y: 0 }), 1);
});

test("a stack that overflows inside Reeve loses the handles, and loading again mends it", async () => {
  const survivor = new reeve.Game("homeland");
  const nest = () => reeve.match("skirmish", null, ["rush", "turtle"], { games: 2 }, nest);
  assert.throws(nest, { status: "no_memory", message: /await load\(\)/ });
  assert.throws(() => new reeve.Search(), /await load\(\)/);
  await load();
  assert.throws(() => survivor.step(), /handles are lost/);
  survivor.dispose();
  assert.equal(new reeve.Game("homeland").getState().turn, 0);
});
