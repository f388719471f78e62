// The brushes that a world's rules allow, each with a sample that Reeve draws.
import { Picture, ReeveError, type Rules, type Tile, World } from "./reeve/index.js";
import { render } from "./render.js";

export interface Brush {
  kind: "terrain" | "feature" | "edge" | "unit" | "city" | "eraser";
  name: string;
}

export interface Swatch extends Brush {
  bitmap?: ImageBitmap;
}

const side = 96;
const middle = { x: 1, y: 1 };
const patch = [0, 1, 2].flatMap((y) => [0, 1, 2].map((x) => ({ x, y })));

export function paint(world: World, { kind, name }: Brush, tiles: Tile[], owner: number): void {
  switch (kind) {
    case "terrain": return world.paintTerrain(name, tiles);
    case "feature": return world.paintFeature(name, tiles);
    case "edge": return world.paintEdge(name, tiles);
    case "unit": return world.paintUnit(name, tiles, owner);
    case "city": return world.paintCity(tiles, owner);
    case "eraser": return world.erase(tiles);
  }
}

function brushesOf(rules: Rules): Brush[] {
  const all = (kind: Brush["kind"], names: string[]) => names.map((name) => ({ kind, name }));
  return [
    ...all("terrain", rules.names("terrains")),
    ...all("feature", rules.names("features")),
    ...all("edge", rules.names("edges")),
    ...all("unit", rules.names("unit_types")),
    { kind: "city", name: "city" },
    { kind: "eraser", name: "eraser" },
  ];
}

/** A road needs neighbours to show, and an edge needs two tiles. */
function strokeOf({ kind }: Brush): Tile[] {
  if (kind === "feature") return patch.filter(({ y }) => y === middle.y);
  return kind === "edge" ? [middle, { x: 2, y: 1 }] : [middle];
}

/** Nothing if the brush does not take on this terrain. */
function sampleOn(terrain: string, rules: Rules, brush: Brush): ImageBitmap | undefined {
  using world = new World(rules, { width: 3, height: 3 });
  using picture = new Picture();
  try {
    world.setTerrain(new Uint8Array(patch.length), [brush.kind === "terrain" ? brush.name : terrain]);
    if (brush.kind !== "terrain" && brush.kind !== "eraser") paint(world, brush, strokeOf(brush), 0);
    const origin = { x: brush.kind === "edge" ? -1.5 * side : -side, y: -side };
    picture.drawWorld(world, { width: side, height: side, scale: side, origin }, { caption: false, usual: false });
  } catch (error) {
    if (error instanceof ReeveError) return undefined;
    throw error;
  }
  return render(picture);
}

export function swatchesOf(world: World): Swatch[] {
  using rules = world.rules();
  const homes = world.units().slice(0, 1).map((unit) => world.getLand(unit.tile).terrain);
  const grounds = [...homes, ...rules.names("terrains")];
  return brushesOf(rules).map((brush) => {
    let bitmap: ImageBitmap | undefined;
    for (const terrain of grounds) bitmap ??= sampleOn(terrain, rules, brush);
    return { ...brush, bitmap };
  });
}
