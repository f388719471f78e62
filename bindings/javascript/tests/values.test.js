// Each kind of value, to C and back.
import assert from "node:assert/strict";
import { test } from "node:test";

import { load } from "reeve";

const reeve = await load();
const at = (x, y) => ({ x, y });
const island = () => new reeve.World(new reeve.Rules("homeland"), { width: 6, height: 4 }, 3);

test("a grid has defaults and methods", () => {
  const grid = new reeve.Grid({ width: 5, height: 5, tileSize: 2.5, wrap: "x" });
  assert.deepEqual([grid.layout, grid.wrap, grid.diagonals], ["square", "x", true]);
  assert.deepEqual(grid.centre(at(1, 0)), at(3.75, 1.25));
  assert.deepEqual(new reeve.Map(grid).grid(), grid);
});

test("a list that outgrows the first buffer comes whole", () => {
  const line = new reeve.Grid({ width: 4000, height: 1 }).line(at(0, 0), at(3999, 0));
  assert.deepEqual(line, Array.from({ length: 4000 }, (_, x) => at(x, 0)));
});

test("a path is empty if there is none, and whole whatever the budget", () => {
  const map = new reeve.Map({ width: 5, height: 1 }, null, [1, 1, 1, 0, 1]);
  assert.deepEqual(map.path(at(0, 0), at(4, 0)), []);
  assert.deepEqual(map.path(at(0, 0), at(4, 0), { nearest: true }).at(-1), at(2, 0));
  assert.equal(map.path(at(0, 0), at(2, 0), { budget: 1 }).length, 3);
});

test("several results come as an object, and none as null", () => {
  const search = new reeve.Search();
  search.field(new reeve.Map({ width: 4, height: 1 }, null, [1, 1, 0, 1]), [at(0, 0)]);
  assert.deepEqual(search.flow(at(1, 0)), { cost: reeve.constants.straightStep, next: at(0, 0) });
  assert.equal(search.flow(at(3, 0)).cost, null);
});

test("a layer may be part of a larger array, and what comes back outlives a growth of the memory", () => {
  const world = island();
  const owners = Int32Array.from({ length: 30 }, (_, i) => (i % 4) - 1).subarray(6);
  world.setOwnerLayer(owners);
  const layer = world.getOwnerLayer();
  const weights = new Uint8Array(4096 * 4096).fill(3);
  assert.equal(new reeve.Map({ width: 4096, height: 4096 }, null, weights).getWeights().at(-1), 3);
  assert.deepEqual(layer, owners);
});

test("things go by name, and sets are arrays", () => {
  const world = island();
  world.putLand({ tile: at(1, 1), terrain: "hills", features: ["road", "mine"] });
  const { terrain, features, owner } = world.getLand(at(1, 1));
  assert.deepEqual([terrain, features.sort(), owner], ["hills", ["mine", "road"], null]);
  world.putPlayer({ ...world.getPlayer(0), enemies: [2], effort: "high" });
  assert.deepEqual([world.getPlayer(0).enemies, world.getPlayer(0).effort], [[2], "high"]);
});

test("an unknown name gets Reeve's own message", () => {
  const rules = new reeve.Rules("homeland");
  let expected;
  assert.throws(() => rules.index("terrains", "hils"), (error) => (expected = error).status === "not_found");
  assert.throws(() => island().putLand({ terrain: "hils" }), expected);
});

test("names follow a change of rules", () => {
  const rules = (...names) => new reeve.Rules(`format = 2\nterrain = [${names.map((name) => `{ name = "${name}" }`)}]`);
  const world = new reeve.World(rules("mud", "ice"), { width: 2, height: 2 });
  assert.equal(world.getLand(at(0, 0)).terrain, "mud");
  world.setRules(rules("sand", "ice", "mud"));
  world.paintTerrain("sand", [at(1, 1)]);
  assert.deepEqual([world.getLand(at(0, 0)).terrain, world.getLand(at(1, 1)).terrain], ["mud", "sand"]);
});

test("a command's `what` goes by its kind", () => {
  const game = new reeve.Game("homeland", { seed: 7 });
  game.advise(0, "worker");
  const commands = game.commands();
  assert.ok(game.rules().names("jobs").includes(commands.find(({ kind }) => kind === "work").what));
  game.apply(0, commands);
  assert.equal(game.events().find(({ kind }) => kind === "began_job").value, commands.find(({ what }) => what).what);
});

test("a crafter counts by name after its rules are freed", () => {
  const rules = new reeve.Rules("village");
  const crafter = new reeve.Crafter(rules);
  rules.dispose();
  assert.equal(crafter.plan({ axe: 1 }).outcome, "reached");
  assert.equal(crafter.steps().at(-1).item, "axe");
  assert.throws(() => crafter.plan({ ax: 1 }), { status: "not_found" });
});

test("amounts, text and wide numbers come back as they went", () => {
  const world = island();
  const id = Number.MAX_SAFE_INTEGER - 1;
  world.putLand({ tile: at(2, 2), terrain: "hills" });
  world.putCity({ id, tile: at(2, 2) });
  world.setCityName(id, "Ærø 🏰");
  world.setCityWeights(id, { food: 4, shields: 1, trade: 2 });
  world.putState({ ...world.getState(), random: 2n ** 64n - 1n });
  assert.deepEqual([world.cities()[0].id, world.getCityName(id)], [id, "Ærø 🏰"]);
  assert.deepEqual(world.getCityWeights(id), { food: 4, shields: 1, trade: 2 });
  assert.equal(world.getState().random, 2n ** 64n - 1n);
});

test("a list of sites has as many as are asked for", () => {
  const game = new reeve.Game("archipelago", { seed: 7 });
  const { id } = game.units().find(({ type }) => type === "settler");
  assert.deepEqual([game.rankSites(id).length, game.rankSites(id, 2).length], [5, 2]);
  assert.throws(() => game.rankSites(id, 0), /at least one site/);
});

test("traffic brings units to their goal", () => {
  const traffic = new reeve.Traffic(new reeve.Map({ width: 8, height: 3 }));
  traffic.put({ id: 40, tile: at(0, 1) });
  traffic.order([40], at(7, 1));
  while (!traffic.tick());
  assert.deepEqual([traffic.at(at(7, 1)), traffic.at(at(0, 1))], [40, null]);
});

test("a picture's shapes index its points", () => {
  const picture = new reeve.Picture();
  picture.drawWorld(new reeve.Game("homeland"), { width: 300, height: 200 }, { overlays: ["tasks"] });
  const last = picture.shapes().at(-1);
  assert.ok(picture.points() instanceof Float32Array);
  assert.equal(picture.points().length, 2 * (last.first + last.points));
});
