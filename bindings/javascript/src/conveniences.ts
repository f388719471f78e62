// What every binding of Reeve adds to the C API.
import { Map, Rules, Search, World, builtinCount, builtinName } from "./api.js";
import { Handle } from "./handle.js";
import { Machine } from "./machine.js";
import type { Builtin, GameSettings, SearchOptions, Table, Tile } from "./types.js";

declare module "./api.js" {
  interface Map {
    /** The tiles of the cheapest path, both ends included; empty if there is none. A `Search` can tell more. */
    path(start: Tile, goal: Tile, options?: Partial<SearchOptions> | null): Tile[];
  }
  interface Rules {
    /** All that one table has, in order. */
    names(table: Table): string[];
  }
  interface World {
    /** In tiles. */
    readonly width: number;
    /** In tiles. */
    readonly height: number;
  }
}

/** Each map's own, which keeps its memory from one path to the next. */
const searches = new WeakMap<Map, Search>();

Map.prototype.path = function (start, goal, options) {
  const search = searches.get(this) ?? new Search();
  searches.set(this, search);
  search.path(this, start, [goal], options);
  while (search.answer().outcome === "working") search.resume();
  return search.tiles().map(({ tile }) => tile);
};

Map.prototype.dispose = function () {
  Handle.prototype.dispose.call(this);
  searches.get(this)?.dispose();
  searches.delete(this);
};

Rules.prototype.names = function (table) {
  return Array.from({ length: this.count(table) }, (_, index) => this.name(table, index));
};

for (const side of ["width", "height"] as const) {
  Object.defineProperty(World.prototype, side, {
    get(this: World) {
      return this.grid()[side];
    },
  });
}

export interface GameOptions extends Partial<GameSettings> {
  /** In place of those that the scenario names. */
  rules?: Rules | null;
}

/** A world that Reeve plays by itself. `step()` and `hash()` give the game of `reeve run`. */
export class Game extends World {
  /** A scenario is TOML, or the name of a built-in one. */
  // @ts-expect-error `super` would make an empty world, where this needs a generated one.
  constructor(scenario: string, options: GameOptions = {}) {
    if (typeof options !== "object") throw new TypeError("options must be an object, such as { seed: 7 }");
    const { rules, ...settings } = options;
    return Object.setPrototypeOf(World.generate(scenario, rules, settings), new.target.prototype) as Game;
  }
}

/** The built-in rules, scenarios or commanders. */
export function builtinNames(kind: Builtin): string[] {
  return Array.from({ length: builtinCount(kind) }, (_, index) => builtinName(kind, index));
}

/** The version of the C API, which rises when something is added. */
export function version(): number {
  return Machine.loaded().run("reeve_version", []);
}
