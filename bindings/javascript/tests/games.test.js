import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { load } from "reeve";

const reeve = await load();
const native = readFileSync("hashes.txt", "utf8").trim().split("\n").map((line) => line.split(" "));

function played(game, turns) {
  for (let turn = 0; turn < turns; ++turn) game.step();
  return game;
}

test("every scenario is built in", () => {
  assert.deepEqual(reeve.builtinNames("scenarios").sort(), native.map(([name]) => name).sort());
});

for (const [scenario, seed, turns, hash] of native) {
  test(`${scenario} gives the native hash, and all that it gives out goes back in`, () => {
    const game = played(new reeve.Game(scenario, { seed: Number(seed) }), Number(turns));
    assert.equal(game.hash(), BigInt(`0x${hash}`));

    game.putState(game.getState());
    game.putPlayer(game.getPlayer(0));
    for (const city of game.cities()) game.putCity(city);
    for (const structure of game.structures()) game.putStructure(structure);
    for (const unit of game.units()) {
      const tasks = game.getTasks(unit.id);
      game.putUnit(unit);
      game.putLand(game.getLand(unit.tile));
      game.setTasks(unit.id, tasks);
      assert.deepEqual([game.getUnit(unit.id), game.getTasks(unit.id)], [unit, tasks]);
    }
    for (const event of game.events()) assert.ok(!Object.values(event).includes(undefined), JSON.stringify(event));
    game.dispose();
  });
}

test("a save plays on alike", () => {
  const game = played(new reeve.Game("homeland", { seed: 3 }), 5);
  const copy = reeve.World.load(game.save());
  assert.equal(played(copy, 5).hash(), played(game, 5).hash());
});

test("a game takes settings and rules, and can be extended", () => {
  class Mine extends reeve.Game {
    title = "mine";
  }
  const rules = new reeve.Rules('format = 2\nextends = "homeland"\n[[feature]]\nname = "shrine"');
  const game = new Mine("homeland", { width: 50, height: 36, players: 2, rules });
  assert.deepEqual([game.width, game.height, game.getState().players, game.title], [50, 36, 2, "mine"]);
  assert.ok(game instanceof Mine && game instanceof reeve.World);
  assert.equal(game.getFeature("shrine").length, 50 * 36);
});
