import assert from "node:assert/strict";
import { test } from "node:test";

import { load } from "reeve";

const reeve = await load();
const homeland = () => new reeve.Game("homeland", { seed: 7 });

function plannedJobs(game) {
  game.advise(0, "worker", { reviewAll: true });
  return new Set(game.units().flatMap(({ id }) => game.getTasks(id)).map(({ job }) => job));
}

test("a hook speaks in names, and null removes it", () => {
  const game = homeland();
  game.setMayWork((plot, around, job) => job === "mine" && around.length > 0 && plot.terrain !== "ocean", true);
  assert.deepEqual(plannedJobs(game), new Set(["mine"]));
  game.setMayWork(null);
  assert.ok(plannedJobs(game).has("road"));
});

test("yields are answered by name", () => {
  const game = homeland();
  game.setTileYield(({ features }) => ({ food: 2, shields: features.includes("mine") ? 50 : 0 }));
  const jobs = plannedJobs(game);
  assert.ok(jobs.has("mine") && !jobs.has("irrigate"));
});

test("a hook may take and give 64-bit numbers", () => {
  const game = homeland();
  const asked = new Set();
  game.setForecast((city, changes) => {
    asked.add(city);
    return 2 ** 40 + 1000 * changes.length;
  });
  game.advise(0, "worker");
  assert.deepEqual(asked, new Set(game.cities().map(({ id }) => id)));
});

test("a world's hook is found when a picture asks it", () => {
  const game = homeland();
  let asked = 0;
  game.advise(0, "worker");
  game.setStepCost(({ cost }) => (++asked, cost));
  new reeve.Picture().drawWorld(game, null, { overlays: ["paths"] });
  assert.ok(asked > 0);
});

test("what a hook throws comes out of the call, and it is not asked again", () => {
  const game = homeland();
  const mine = new Error("mine");
  let asked = 0;
  game.setStepCost(() => {
    ++asked;
    throw mine;
  });
  assert.throws(() => game.advise(0, "worker"), (error) => error === mine);
  assert.equal(asked, 1);
  game.setStepCost(null);
  assert.ok(plannedJobs(game).has("road"));
});

test("a wrong answer is an error", () => {
  const game = homeland();
  game.setMayWork(async () => true);
  assert.throws(() => game.advise(0, "worker"), /the answer of a MayWork must be true or false/);
});

test("a hook can neither use nor free its world", () => {
  const game = homeland();
  for (const act of [() => game.step(), () => game.dispose(), () => game.setMayWork(null)]) {
    game.setMayWork(act);
    assert.throws(() => game.advise(0, "worker"), { status: "refused" });
  }
  assert.equal(game.getState().turn, 0);
});

test("a hook may use other handles, and grow the memory", () => {
  const game = homeland();
  let map;
  game.setTileYield(() => ({ food: (map ??= new reeve.Map({ width: 4096, height: 4096 })).getWeight({ x: 0, y: 0 }) }));
  game.advise(0, "worker");
  assert.equal(map.grid().width, 4096);
});

test("a world that is lent to a hook is dead afterwards", () => {
  const lent = [];
  const records = reeve.match("skirmish", null, ["rush", "turtle"], { games: 2 }, (start) => {
    lent.push(start);
    start.step();
    assert.equal(start.getState().turn, 1);
    start.dispose();
    return null;
  });
  assert.deepEqual(records, [{ games: 2, wins: 0, draws: 2 }, { games: 2, wins: 0, draws: 2 }]);
  assert.throws(() => lent[0].step(), /the World has been freed/);
});

test("an evolution keeps the hook that it was made with", () => {
  let kept;
  const evolution = new reeve.Evolution("skirmish", null, { population: 4 }, (start) => ((kept = start), 0));
  assert.ok(evolution.advance() > 0);
  assert.throws(() => kept.hash(), /the World has been freed/);
});
