import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Worker } from "node:worker_threads";

import { Search, load } from "reeve";

const early = await Promise.resolve().then(() => new Search()).catch((error) => error);
await assert.rejects(load(new Uint8Array(8)), WebAssembly.CompileError);
const reeve = await load(readFileSync(new URL(import.meta.resolve("reeve/reeve.wasm"))));
const at = (x, y) => ({ x, y });
const field = () => new reeve.Map({ width: 4, height: 4 });

test("use before loading says what to do", () => {
  assert.match(early.message, /await load\(\)/);
});

test("a failure has Reeve's status and message", () => {
  assert.throws(() => new reeve.Rules("format = 2\nfragments = ["), { status: "bad_text", message: /^rules:2: / });
  assert.throws(() => field().getWeight(at(9, 0)), { name: "ReeveError", status: "bad_argument", message: /off the map/ });
});

test("a freed handle throws, and can be freed again", () => {
  const map = field();
  map.path(at(0, 0), at(3, 3));
  map[Symbol.dispose]();
  map.dispose();
  assert.throws(() => map.path(at(0, 0), at(3, 3)), /the Map has been freed/);
  assert.throws(() => new reeve.Traffic(map), /the Map has been freed/);
});

test("a search outlives its map", () => {
  const [map, search] = [field(), new reeve.Search()];
  search.path(map, at(0, 0), [at(3, 3)]);
  map.dispose();
  assert.equal(search.points().length, 4);
});

test("a handle cannot be freed while its arguments are read", () => {
  const map = field();
  const tile = { y: 0, get x() { return map.dispose(); } };
  assert.throws(() => map.getWeight(tile), { status: "refused" });
  assert.equal(map.getWeight(at(0, 0)), 1);
});

test("a wrong value is named", () => {
  const map = field();
  const game = new reeve.Game("homeland");
  const cases = [
    [() => map.setWeight(at(0, 0), "1"), TypeError, /weight must be a number, but is "1"/],
    [() => map.setWeight([0, 0], 1), TypeError, /tile must be an object with an x and a y/],
    [() => map.setWeight(at(0.5, 0), 1), RangeError, /tile\.x must be a whole number/],
    [() => map.setWeight(at(0, 0), 2 ** 32 + 1), RangeError, /weight must be a whole number/],
    [() => map.setWeights(Array(16).fill(256)), RangeError, /weights\[0\] must be a whole number from 0 to 255/],
    [() => map.setWay(at(0, 0), "toString"), RangeError, /one of "no_way", "road", "rail"/],
    [() => map.setEndsTurn(at(0, 0), "no"), TypeError, /true or false/],
    [() => new reeve.Traffic(game), TypeError, /map must be a Map, but is an object of class Game/],
    [() => new reeve.Game("homeland", { sede: 7 }), TypeError, /has no "sede"; it has width/],
    [() => new reeve.Game("homeland", 7), TypeError, /options must be an object/],
    [() => game.getUnit(2 ** 53), RangeError, /id must be a whole number/],
    [() => game.getUnit(1n), TypeError, /id must be a number/],
    [() => game.putState({ turn: 3 }), TypeError, /state\.random/],
    [() => game.putState({ ...game.getState(), random: -1n }), RangeError, /from 0 to 2\^64 - 1/],
    [() => game.putPlayer({ ...game.getPlayer(0), allies: [64] }), RangeError, /from 0 to 63/],
    [() => game.setPlayerName(0, "a\0b"), RangeError, /NUL/],
    [() => game.setPlayerWeights(0, new Map([["food", 1]])), TypeError, /a plain object/],
    [() => game.setStepCost(3), TypeError, /a function or null/],
    [() => game.rankSites(0, -1), RangeError, /0 or more/],
  ];
  for (const [act, { name }, message] of cases) assert.throws(act, { name, message });
});

test("an id that a number cannot hold is not rounded", () => {
  const game = new reeve.Game("homeland");
  game.putUnit({ ...game.units()[0], id: Number.MAX_SAFE_INTEGER });
  assert.throws(() => game.getState(), { name: "RangeError", message: /9007199254740992/ });
});

test("no method comes to harm from nonsense", () => {
  const game = new reeve.Game("skirmish");
  const handles = [game, field(), field().grid(), game.rules(), new reeve.Search(), new reeve.Picture(),
    new reeve.Traffic(field()), new reeve.Scouts(field()), new reeve.Selection(0), new reeve.Crafter(game.rules())];
  const nonsense = [undefined, null, 0, -1, 2 ** 31 - 1, NaN, "", [], {}, at(-1, 1e9), Symbol(), game];
  for (const handle of handles) {
    const { prototype } = handle === game ? reeve.World : handle.constructor;
    for (const name of Object.getOwnPropertyNames(prototype)) {
      if (["constructor", "dispose"].includes(name) || !handle[name].length) continue;
      for (const first of nonsense) {
        for (const rest of nonsense) {
          try {
            handle[name](first, rest, rest, rest, rest);
          } catch (error) {
            assert.match(`${error.name}: ${error.message}`, /^ReeveError|must be|has no/, name);
          }
        }
      }
    }
  }
  assert.equal(field().path(at(0, 0), at(1, 1)).length, 2);
});

test("a handle that is posted to another thread is refused there, and a save is not", async () => {
  const game = new reeve.Game("homeland");
  const worker = new Worker(new URL("other-thread.js", import.meta.url), { workerData: { game, save: game.save() } });
  const [answer] = await once(worker, "message");
  assert.deepEqual(answer, { refusal: "TypeError", hash: game.hash() });
});
