// The panel that chooses a brush.
import { byId, element } from "./dom.js";
import type { Brush, Swatch } from "./palette.js";
import { ask } from "./remote.js";

const groups: Record<string, Brush["kind"][]> = {
  "Terrain": ["terrain"],
  "On the land": ["feature", "edge"],
  "Units and cities": ["unit", "city", "eraser"],
};

export class Brushes {
  chosen: Brush | undefined;
  #stale = true;

  /** The rules have changed. The samples take a while to draw, so they wait until they are seen. */
  outdate(): Promise<void> {
    this.#stale = true;
    return this.update();
  }

  async update(): Promise<void> {
    if (!this.#stale || byId("paint").hidden) return;
    this.#stale = false;
    const swatches = await ask("swatches");
    const kept = swatches.find(({ kind, name }) => kind === this.chosen?.kind && name === this.chosen.name) ?? swatches[0];
    this.#choose(kept);
    byId("brushes").replaceChildren(...Object.entries(groups).flatMap(([title, kinds]) => {
      const labels = swatches.filter(({ kind }) => kinds.includes(kind)).map((one) => this.#label(one, one === kept));
      return labels.length > 0 ? element("fieldset", {}, element("legend", {}, title), ...labels) : [];
    }));
  }

  #choose({ kind, name }: Brush): void {
    this.chosen = { kind, name };
  }

  #label(swatch: Swatch, checked: boolean): HTMLElement {
    const sample = element("canvas", { width: swatch.bitmap?.width ?? 1, height: swatch.bitmap?.height ?? 1 });
    sample.getContext("bitmaprenderer")!.transferFromImageBitmap(swatch.bitmap ?? null);
    const radio = element("input", { type: "radio", name: "brush", checked, onchange: () => this.#choose(swatch) });
    return element("label", {}, radio, sample, swatch.name);
  }
}
