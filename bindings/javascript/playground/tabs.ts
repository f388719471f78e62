import { byId } from "./dom.js";

const tabs = [...document.querySelectorAll<HTMLElement>("[role=tab]")];
const steps: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

const panelOf = (tab: HTMLElement) => byId(tab.getAttribute("aria-controls")!);

/** The tabs beside the map, which the arrow keys move between. */
export class Tabs {
  current = "";
  readonly #opened: (panel: string) => void;

  constructor(opened: (panel: string) => void) {
    this.#opened = opened;
    tabs.forEach((tab, index) => {
      tab.addEventListener("click", () => this.open(panelOf(tab).id));
      tab.addEventListener("keydown", ({ key }) => {
        if (!(key in steps)) return;
        const next = tabs.at((index + steps[key]) % tabs.length)!;
        next.focus();
        next.click();
      });
    });
  }

  open(panel: string): void {
    this.current = panel;
    for (const tab of tabs) {
      const chosen = panelOf(tab).id === panel;
      tab.setAttribute("aria-selected", String(chosen));
      tab.tabIndex = chosen ? 0 : -1;
      panelOf(tab).hidden = !chosen;
    }
    this.#opened(panel);
  }
}
