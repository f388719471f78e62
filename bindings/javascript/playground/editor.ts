// The panel in which the rules are edited. Reeve reads them; this only colours them and points at its complaint.
import { byId, element, onClick } from "./dom.js";
import { ask } from "./remote.js";

/** How long after the last key the rules are checked. */
const pauseMs = 400;
const tokens = /(?<comment>#.*)|(?<heading>^\s*\[.*\]\s*$)|(?<string>"(?:\\.|[^"\\])*")|(?<number>\b(?:\d+|true|false)\b)|[\w-]+|./gs;

function coloured(line: string): HTMLElement {
  const parts = [...line.matchAll(tokens)].map(({ 0: text, groups }) => {
    const className = Object.keys(groups!).find((kind) => groups![kind]);
    return className ? element("span", { className }, text) : text;
  });
  const row = element("div", {}, ...parts);
  row.normalize();
  return row;
}

interface Uses {
  /** Carries the running game over to the rules. */
  apply(text: string): Promise<void>;
  /** Null stands for the scenario's own. */
  startWith(text: string | null): Promise<void>;
}

export class Editor {
  readonly #source = byId<HTMLTextAreaElement>("source");
  #original = "";
  #lines: string[] = [];
  #timer = 0;

  constructor(uses: Uses) {
    const apply = () => this.#try(() => uses.apply(this.#source.value), "The game goes on under these rules.");
    const changed = () => (this.#source.value === this.#original ? null : this.#source.value);
    onClick("apply", apply);
    onClick("apply-anew", () => this.#try(() => uses.startWith(changed()), "A new game has begun under these rules."));
    onClick("spell-out", () => this.#try(async () => this.#set(await ask("spellOut", this.#source.value)), ""));
    onClick("revert", () => this.#set(this.#original));
    this.#source.addEventListener("input", () => this.#edited());
    this.#source.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) apply();
    });
  }

  /** Edits are kept for as long as the scenario's own rules are the same. */
  open(original: string): void {
    if (original === this.#original) return;
    this.#original = original;
    this.#set(original);
  }

  #set(text: string): void {
    this.#source.value = text;
    this.#colour();
    this.#report("", false);
  }

  #edited(): void {
    this.#colour();
    clearTimeout(this.#timer);
    const check = () => this.#try(() => ask("spellOut", this.#source.value), "No mistakes. Apply them to see what changes.", false);
    this.#timer = setTimeout(check, pauseMs);
  }

  /** Rules that are spelt out run to thousands of lines, so only those that changed are made again. */
  #colour(): void {
    const [old, lines] = [this.#lines, this.#source.value.split("\n")];
    const shared = Math.min(old.length, lines.length);
    let [head, tail] = [0, 0];
    while (head < shared && old[head] === lines[head]) ++head;
    while (head + tail < shared && old.at(-1 - tail) === lines.at(-1 - tail)) ++tail;
    const rows = [...byId("lines").children];
    const fresh = document.createDocumentFragment();
    for (const line of lines.slice(head, lines.length - tail)) fresh.append(coloured(line));
    byId("lines").insertBefore(fresh, rows[old.length - tail] ?? null);
    for (const row of rows.slice(head, old.length - tail)) row.remove();
    this.#lines = lines;
  }

  /** While someone types, the text must not scroll away to a mistake. */
  async #try(act: () => Promise<unknown>, success: string, scrolls = true): Promise<void> {
    clearTimeout(this.#timer);
    try {
      await act();
      this.#report(success, false);
    } catch (error) {
      const row = this.#pointAt((error as Error).message);
      if (scrolls) row?.scrollIntoView({ block: "center" });
    }
  }

  /** A message is `rules:LINE: cause`, unless no one line is at fault. */
  #pointAt(message: string): HTMLElement | undefined {
    const [, line, cause] = /^(?:rules:(?:(\d+):)? )?(.*)/s.exec(message)!;
    this.#report(line ? `Line ${line}: ${cause}` : cause, true);
    const row = byId("lines").children[Math.min(Number(line), this.#lines.length) - 1] as HTMLElement | undefined;
    row?.classList.add("mistake");
    row?.setAttribute("data-cause", cause);
    return row;
  }

  #report(verdict: string, wrong: boolean): void {
    byId("lines").querySelector(".mistake")?.classList.remove("mistake");
    byId("verdict").textContent = verdict;
    byId("verdict").classList.toggle("mistake", wrong);
  }
}
