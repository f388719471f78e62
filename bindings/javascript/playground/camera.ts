import type { Position, View } from "./reeve/index.js";
import type { Spot } from "./session.js";

/** In CSS pixels across a tile. */
const zooms = { least: 2, most: 160 };
/** How much of the map stays in sight however far it is dragged, and how far from the edge a cursor keeps. */
const margin = 60;

const clamp = (value: number, least: number, most: number) => Math.max(least, Math.min(most, value));

/** Which part of the map is in sight. It counts in CSS pixels from the canvas's top left. */
export class Camera {
  size = { x: 1, y: 1 };
  scale = 1;
  origin = { x: 0, y: 0 };
  /** While this holds, Reeve chooses the scale and the origin. */
  fitted = true;
  #extent: Spot = { x: 0, y: 0 };

  view(density: number): Partial<View> {
    const pixels = (length: number) => Math.max(1, Math.round(length * density));
    const canvas = { width: pixels(this.size.x), height: pixels(this.size.y), density };
    if (this.fitted) return canvas;
    return { ...canvas, scale: this.scale * density, origin: { x: this.origin.x * density, y: this.origin.y * density } };
  }

  /** Takes over the view that Reeve fitted, which has the map in its middle. */
  adopt({ width, height, scale, origin, density }: View): void {
    this.#extent = { x: (width - 2 * origin.x) / scale, y: (height - 2 * origin.y) / scale };
    if (!this.fitted) return;
    this.scale = scale / density;
    this.origin = { x: origin.x / density, y: origin.y / density };
  }

  spotAt({ x, y }: Position): Spot {
    return { x: (x - this.origin.x) / this.scale, y: (y - this.origin.y) / this.scale };
  }

  pointOf({ x, y }: Spot): Position {
    return { x: this.origin.x + x * this.scale, y: this.origin.y + y * this.scale };
  }

  pan(by: Position): void {
    this.fitted = false;
    for (const axis of ["x", "y"] as const) {
      const least = margin - this.#extent[axis] * this.scale;
      this.origin[axis] = clamp(this.origin[axis] + by[axis], least, this.size[axis] - margin);
    }
  }

  /** What is under the point stays there. */
  zoom(factor: number, point: Position = { x: this.size.x / 2, y: this.size.y / 2 }): void {
    const spot = this.spotAt(point);
    this.scale = clamp(this.scale * factor, zooms.least, zooms.most);
    const drifted = this.pointOf(spot);
    this.pan({ x: point.x - drifted.x, y: point.y - drifted.y });
  }

  reveal(spot: Spot): void {
    if (this.fitted) return;
    const { x, y } = this.pointOf(spot);
    this.pan({ x: clamp(x, margin, this.size.x - margin) - x, y: clamp(y, margin, this.size.y - margin) - y });
  }
}
