// The mouse, pens and fingers on the map.
import type { Board } from "./board.js";
import type { Position } from "./reeve/index.js";
import type { Spot } from "./session.js";

export interface Tool {
  /** Whether a drag uses the tool, or moves the map. */
  drags(): boolean;
  /** With no spot, it acts on the tile in focus. */
  use(continues: boolean, spot?: Spot): unknown;
}

/** A press that strays fewer pixels than this is a tap. */
const slop = 6;
const zoomPerWheelPixel = 0.002;
const pixelsPerWheelLine = 20;

const pointOf = (event: MouseEvent): Position => ({ x: event.offsetX, y: event.offsetY });
const distance = (one: Position, other: Position) => Math.hypot(one.x - other.x, one.y - other.y);

export class Gestures {
  readonly #board: Board;
  readonly #tool: Tool;
  readonly #pointers = new Map<number, Position>();
  /** A press waits to see what it is, so that the first finger of a pinch paints nothing. */
  #mode: "press" | "stroke" | "move" = "press";

  constructor(board: Board, tool: Tool) {
    this.#board = board;
    this.#tool = tool;
    const { canvas } = board;
    canvas.addEventListener("pointerdown", (event) => this.#down(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointerup", (event) => this.#up(event));
    canvas.addEventListener("pointercancel", (event) => this.#pointers.delete(event.pointerId));
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  #down(event: PointerEvent): void {
    this.#board.canvas.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, pointOf(event));
    this.#mode = this.#pointers.size === 1 && event.button === 0 ? "press" : "move";
  }

  #move(event: PointerEvent): void {
    const from = this.#pointers.get(event.pointerId);
    const to = pointOf(event);
    if (!from || (this.#mode === "press" && distance(from, to) < slop)) return;
    if (this.#mode === "press") {
      this.#mode = this.#tool.drags() ? "stroke" : "move";
      if (this.#mode === "stroke") this.#use(false, from);
    }
    this.#pointers.set(event.pointerId, to);
    if (this.#mode === "stroke") this.#use(true, to);
    else this.#drag(from, to, [...this.#pointers.values()].find((point) => point !== to));
  }

  #up(event: PointerEvent): void {
    if (this.#pointers.delete(event.pointerId) && this.#mode === "press") this.#use(false, pointOf(event));
  }

  /** With another finger down, the map keeps under both. */
  #drag(from: Position, to: Position, other: Position | undefined): void {
    const { camera } = this.#board;
    const share = other ? 0.5 : 1;
    camera.pan({ x: (to.x - from.x) * share, y: (to.y - from.y) * share });
    if (other) {
      const between = { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 };
      camera.zoom(distance(to, other) / Math.max(1, distance(from, other)), between);
    }
    this.#board.refresh();
  }

  #wheel(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : pixelsPerWheelLine);
    this.#board.camera.zoom(Math.exp(-pixels * zoomPerWheelPixel), pointOf(event));
    this.#board.refresh();
  }

  #use(continues: boolean, point: Position): void {
    this.#tool.use(continues, this.#board.camera.spotAt(point));
  }
}
