// The game, as the page may ask things of it. It lives in the worker.
import { Focus, sameTile } from "./focus.js";
import { type Brush, type Swatch, paint, swatchesOf } from "./palette.js";
import { Game, type Overlay, Picture, type Position, ReeveError, Rules, type Tile, type View, type WorldStyle,
  builtinNames, enums } from "./reeve/index.js";
import { render } from "./render.js";
import { type Scenario, scenarioNamed } from "./scenarios.js";

/** A point of the map, in widths of a tile from its top left. It means the same under any pan and zoom. */
export type Spot = Position;

export interface Progress {
  turn: number;
  over: boolean;
}

export interface Frame extends Progress {
  bitmap: ImageBitmap;
  view: View;
  /** The middle of the tile that is in focus. */
  mark: Spot | null;
  facts: string;
  /** Null once the game has been edited, since `reeve run` could then not play it. */
  hash: string | null;
}

/** After so long a run of turns, other requests get their chance. */
const longestRunMs = 60;

/** Reeve takes text with no "=" for the name of built-in rules, and an empty editor should get a mistake. */
const rulesFrom = (text: string) => new Rules(text.includes("=") ? text : `${text}\n# =`);

export class Session {
  #game!: Game;
  #picture!: Picture;
  #focus = new Focus();
  #edited = false;
  #lastPainted: Tile | null = null;

  choices(): { scenarios: string[]; overlays: Overlay[] } {
    return { scenarios: builtinNames("scenarios"), overlays: Object.keys(enums.overlay) as Overlay[] };
  }

  /** The old game stays if the new one cannot be made. */
  start(scenario: string, seed: number, rulesText: string | null): Scenario & { players: string[] } {
    using rules = rulesText === null ? null : rulesFrom(rulesText);
    const game = new Game(scenario, { seed, rules });
    this.#game?.dispose();
    this.#picture?.dispose();
    this.#game = game;
    this.#picture = new Picture();
    this.#picture.drawWorld(game, { ground: false }, { usual: false }); // So that it knows where tiles are.
    this.#focus = new Focus();
    this.#edited = rules !== null;
    const players = Array.from({ length: game.getState().players }, (_, i) => game.getPlayerName(i) || `Player ${i + 1}`);
    return { ...scenarioNamed(scenario), players };
  }

  /** Plays at least one turn and at most so many. */
  step(turns: number): Progress {
    const deadline = performance.now() + longestRunMs;
    for (let played = 0; played < turns && !this.#game.getState().over; ++played) {
      this.#game.step();
      if (performance.now() > deadline) break;
    }
    this.#focus.follow(this.#game);
    return this.#progress();
  }

  frame(view: Partial<View>, style: Omit<WorldStyle, "caption">): Frame {
    const player = Math.min(style.player, this.#game.getState().players - 1);
    this.#picture.drawWorld(this.#game, view, { ...style, player, caption: false });
    return {
      ...this.#progress(),
      bitmap: render(this.#picture),
      view: this.#picture.view(),
      mark: this.#mark(),
      facts: this.#focus.explain(this.#game, player),
      hash: this.#edited ? null : this.#game.hash().toString(16).padStart(16, "0"),
    };
  }

  /** With no spot, it picks the tile that is in focus. */
  pick(spot?: Spot | null): void {
    this.#focus.pick(this.#game, spot === undefined ? this.#focus.tile : spot && this.#tileAt(spot));
  }

  moveFocus(by: Tile): Spot | null {
    this.#lastPainted = this.#focus.tile;
    this.#focus.move(this.#game, by);
    return this.#mark();
  }

  cycleUnits(by: 1 | -1): Spot | null {
    this.#focus.cycle(this.#game, by);
    return this.#mark();
  }

  swatches(): Swatch[] {
    return swatchesOf(this.#game);
  }

  /** Paints at a spot, or else in focus; and if it `continues` a stroke, all the way there. */
  paint(brush: Brush, owner: number, continues: boolean, spot?: Spot): void {
    const from = continues ? this.#lastPainted : null;
    const to = (this.#lastPainted = spot ? this.#tileAt(spot) : this.#focus.tile);
    if (!to || sameTile(to, from)) return;
    const line = from ? this.#game.grid().line(from, to) : [to];
    // An edge lies between two tiles, so the first of a stroke makes none yet.
    if (brush.kind === "edge" && !from) return;
    paint(this.#game, brush, from && brush.kind !== "edge" ? line.slice(1) : line, owner);
    this.#edited = true;
    this.#focus.follow(this.#game);
  }

  /** With every key, as Reeve reads them. It throws for a mistake. */
  spellOut(text: string): string {
    using rules = rulesFrom(text);
    return rules.text();
  }

  setRules(text: string): void {
    using rules = rulesFrom(text);
    this.#game.setRules(rules);
    this.#edited = true;
  }

  #progress(): Progress {
    const { turn, over } = this.#game.getState();
    return { turn, over };
  }

  #mark(): Spot | null {
    if (!this.#focus.tile) return null;
    const { origin, scale } = this.#picture.view();
    const { x, y } = this.#picture.centre(this.#focus.tile);
    return { x: (x - origin.x) / scale, y: (y - origin.y) / scale };
  }

  #tileAt({ x, y }: Spot): Tile | null {
    const { origin, scale } = this.#picture.view();
    try {
      return this.#picture.tileAt({ x: origin.x + x * scale, y: origin.y + y * scale });
    } catch (error) {
      if (error instanceof ReeveError && error.status === "not_found") return null;
      throw error;
    }
  }
}
