// Path queries on 512x512 maps: Reeve beside npm's usual grid searches, and beside its native self.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";

import EasyStar from "easystarjs";
import PF from "pathfinding";
import { load } from "reeve";

import { bestOf, rounded } from "./clock.js";

const reeve = await load();
const side = 512;
const queries = 40;

let state = 1;
const random = (below) => (state = (state * 48271) % 2147483647) % below;

/** Whether each map has a wall on a tile. */
const maps = {
  scattered: () => random(5) === 0,
  rooms: (x, y) => (x % 16 === 0 && (y + 7 * (x >> 4)) % 16 !== 8) || (y % 16 === 0 && (x + 5 * (y >> 4)) % 16 !== 8),
};

function tripsOn(map) {
  const trips = [];
  while (trips.length < queries) {
    const [start, goal] = [0, 1].map(() => ({ x: random(side), y: random(side) }));
    if (map.region(start) !== null && map.region(start) === map.region(goal)) trips.push([start, goal]);
  }
  return trips;
}

/** A search spoils its grid, and the advised `clone` takes longer than the search. This undoes only what it touched. */
function pathfinding(walls, Finder) {
  const grid = new PF.Grid(walls);
  const finder = new Finder({ diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles, heuristic: PF.Heuristic.octile });
  const touched = [];
  grid.getNodeAt = (x, y) => touched[touched.push(grid.nodes[y][x]) - 1];
  grid.getNeighbors = (...values) => {
    const nodes = PF.Grid.prototype.getNeighbors.apply(grid, values);
    touched.push(...nodes);
    return nodes;
  };
  return (start, goal) => {
    const path = finder.findPath(start.x, start.y, goal.x, goal.y, grid);
    for (const node of touched.splice(0)) {
      node.opened = node.closed = false;
      node.parent = node.h = undefined;
    }
    return path.map(([x, y]) => ({ x, y }));
  };
}

function easystar(walls) {
  const finder = new EasyStar.js();
  finder.setGrid(walls);
  finder.setAcceptableTiles([0]);
  finder.enableDiagonals();
  finder.disableCornerCutting();
  finder.enableSync();
  return (start, goal) => {
    let path;
    finder.findPath(start.x, start.y, goal.x, goal.y, (found) => (path = found));
    finder.calculate();
    return path;
  };
}

function nativeMs(walls, trips) {
  const rows = walls.map((row) => row.map((wall) => ".@"[wall]).join(""));
  const lines = trips.map(([start, goal]) => [0, "a.map", side, side, start.x, start.y, goal.x, goal.y, 0].join("\t"));
  writeFileSync("a.map", `type octile\nheight ${side}\nwidth ${side}\nmap\n${rows.join("\n")}\n`);
  writeFileSync("a.scen", `version 1\n${lines.join("\n")}\n`);
  const run = () => JSON.parse(execFileSync(process.env.REEVE_PROGRAM, ["path", "a.map", "--scen", "a.scen", "--json"]));
  return Math.min(run().query_us, run().query_us, run().query_us) / 1000;
}

const lengthOf = (path) => path.slice(1).reduce((sum, { x, y }, i) => sum + Math.hypot(x - path[i].x, y - path[i].y), 0);

for (const [name, wallAt] of Object.entries(maps)) {
  const walls = Array.from({ length: side }, (_, y) => Array.from({ length: side }, (_, x) => Number(wallAt(x, y))));
  const map = new reeve.Map({ width: side, height: side }, null, Uint8Array.from(walls.flat(), (wall) => 1 - wall));
  const trips = tripsOn(map);
  const finders = {
    "reeve": (start, goal) => map.path(start, goal),
    "pathfinding, A*": pathfinding(walls, PF.AStarFinder),
    "pathfinding, jump points": pathfinding(walls, PF.JumpPointFinder),
    "easystarjs": easystar(walls),
  };
  const rows = Object.entries(finders).map(([finder, find]) => {
    let paths;
    const ms = bestOf(finder === "reeve" ? 10 : 2, () => (paths = trips.map((trip) => find(...trip)))) / queries;
    assert.ok(paths.every((path) => path.length > 0), `${finder} missed a path`);
    return { finder, ms, length: paths.reduce((sum, path) => sum + lengthOf(path), 0) / queries };
  });
  rows.push({ ...rows[0], finder: "reeve, native", ms: nativeMs(walls, trips) });
  console.log(name);
  console.table(rows.map(({ finder, ms, length }) =>
    ({ finder, "ms a query": rounded(ms), "times reeve's": rounded(ms / rows[0].ms), "mean length": length.toFixed(1) })));
}
