import { Camera } from "./camera.js";
import type { View } from "./reeve/index.js";
import type { Frame } from "./session.js";

/** A phone's third pixel is hard to see, and takes as long to draw as the other two. */
const mostDensity = 2;

/** The canvas. While the worker draws the next frame it slides and stretches the last, so the map never lags a hand. */
export class Board {
  readonly camera = new Camera();
  readonly canvas: HTMLCanvasElement;
  readonly #draw: (view: Partial<View>) => Promise<Frame>;
  #frame: Frame | undefined;
  #drawing: Promise<void> | undefined;
  #stale = false;

  constructor(canvas: HTMLCanvasElement, draw: (view: Partial<View>) => Promise<Frame>) {
    this.canvas = canvas;
    this.#draw = draw;
    new ResizeObserver(() => this.#frame && this.refresh()).observe(canvas);
  }

  /** Settles when the canvas is up to date. Any number of calls during one frame cost only one more. */
  refresh(): Promise<void> {
    this.camera.size = { x: this.canvas.clientWidth, y: this.canvas.clientHeight };
    this.#stale = true;
    this.#show();
    return (this.#drawing ??= this.#catchUp().finally(() => (this.#drawing = undefined)));
  }

  fit(): Promise<void> {
    this.camera.fitted = true;
    return this.refresh();
  }

  get #density(): number {
    return Math.max(1, Math.min(mostDensity, devicePixelRatio));
  }

  async #catchUp(): Promise<void> {
    while (this.#stale) {
      this.#stale = false;
      const { fitted } = this.camera;
      const frame = await this.#draw(this.camera.view(this.#density));
      if (fitted) this.camera.adopt(frame.view);
      this.#frame?.bitmap.close();
      this.#frame = frame;
      this.#show();
    }
  }

  #show(): void {
    if (!this.#frame) return;
    const { bitmap, view, mark } = this.#frame;
    const { width, height } = this.camera.view(this.#density);
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    const pen = this.canvas.getContext("2d")!;
    pen.reset();
    pen.scale(this.#density, this.#density);
    const corner = this.camera.pointOf({ x: -view.origin.x / view.scale, y: -view.origin.y / view.scale });
    const stretch = this.camera.scale / view.scale;
    pen.drawImage(bitmap, corner.x, corner.y, bitmap.width * stretch, bitmap.height * stretch);
    if (mark) ring(pen, this.camera.pointOf(mark), Math.max(9, 0.72 * this.camera.scale));
  }
}

/** Light on dark, to show on any ground. */
function ring(pen: CanvasRenderingContext2D, { x, y }: { x: number; y: number }, radius: number): void {
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  for (const [strokeStyle, lineWidth] of [["#10151c", 6], ["#ffffff", 3]]) {
    Object.assign(pen, { strokeStyle, lineWidth }).stroke();
  }
}
