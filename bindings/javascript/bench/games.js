// Each scenario's whole game, in WebAssembly and through the native C API.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import { load } from "reeve";

import { bestOf, rounded } from "./clock.js";

const reeve = await load();
const runs = 2;

function play(scenario, turns) {
  const game = new reeve.Game(scenario);
  for (let turn = 0; turn < turns; ++turn) game.step();
  const hash = game.hash();
  game.dispose();
  return hash;
}

console.table(reeve.builtinNames("scenarios").map((scenario) => {
  const turns = Number(/^turns = (\d+)/m.exec(reeve.builtinText("scenarios", scenario))[1]);
  const words = ["bench/native.py", process.env.REEVE_LIBRARY, scenario, turns, runs];
  const [native, hash] = execFileSync("python3", words, { encoding: "utf8" }).split(" ");
  const ms = bestOf(runs, () => assert.equal(play(scenario, turns), BigInt(hash)));
  return { scenario, turns, "ms": rounded(ms), "native ms": rounded(Number(native)), "ratio": rounded(ms / native) };
}));
