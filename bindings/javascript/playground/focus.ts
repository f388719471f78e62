import type { Tile, World } from "./reeve/index.js";

export const sameTile = (one: Tile, other: Tile | null) => one.x === other?.x && one.y === other.y;

const clamp = (value: number, size: number) => Math.max(0, Math.min(size - 1, value));

/** What the visitor has asked about: a tile, or a unit wherever it goes. */
export class Focus {
  tile: Tile | null = null;
  #unit: number | null = null;

  /** Picking a tile again goes on to its next unit. */
  pick(world: World, tile: Tile | null): void {
    const here = world.units().filter((unit) => sameTile(unit.tile, tile));
    this.#unit = here[(here.findIndex(({ id }) => id === this.#unit) + 1) % here.length]?.id ?? null;
    this.tile = tile;
  }

  /** The first move lands in the middle of the map. */
  move(world: World, by: Tile): void {
    const { width, height } = world.grid();
    this.#unit = null;
    this.tile = this.tile
      ? { x: clamp(this.tile.x + by.x, width), y: clamp(this.tile.y + by.y, height) }
      : { x: width >> 1, y: height >> 1 };
  }

  cycle(world: World, by: 1 | -1): void {
    const units = world.units();
    const at = units.findIndex(({ id }) => id === this.#unit);
    this.#unit = units.at((at < 0 ? Math.min(by, 0) : at + by) % units.length)?.id ?? null;
    this.follow(world);
  }

  /** A unit that is gone leaves the focus on its last tile. */
  follow(world: World): void {
    if (this.#unit === null) return;
    const unit = world.units().find(({ id }) => id === this.#unit);
    if (unit) this.tile = unit.tile;
    else this.#unit = null;
  }

  explain(world: World, player: number): string {
    if (!this.tile) return world.explainPlayers();
    if (this.#unit === null) return world.explainTile(this.tile, player);
    return `${world.explainUnit(this.#unit)}\n${world.explainTile(this.tile, world.getUnit(this.#unit).owner)}`;
  }
}
