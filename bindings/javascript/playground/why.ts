// The panel that shows Reeve's explanations.
import { byId, element } from "./dom.js";
import type { Frame } from "./session.js";

let shown = "";

/** A heading is followed by indented facts, in which a tab comes before a value. */
function sectionOf(text: string): HTMLElement {
  const [heading, ...facts] = text.split("\n").filter((line) => line.trim());
  const rows = facts.map((fact) => element("p", {}, ...fact.trim().split("\t").map((part) => element("span", {}, part))));
  return element("section", {}, element("h2", {}, heading.replace("\t", ": ")), ...rows);
}

/** `command` is the `reeve run` that starts this game. */
export function showFacts({ facts, mark, hash, turn }: Frame, command: string): void {
  byId("welcome").hidden = mark !== null;
  byId("deselect").hidden = mark === null;
  byId("same").hidden = hash === null;
  byId("command").textContent = `${command} --turns ${turn}`;
  byId("hash").textContent = `hash ${hash}`;
  if (facts === shown) return;
  shown = facts;
  byId("facts").replaceChildren(...facts.split(/\n(?=\S)/).filter((text) => text.trim()).map(sectionOf));
}

/** For a screen reader. Only on request, since every turn changes the facts. */
export function speakFacts(): void {
  byId("spoken").textContent = shown.split("\n").slice(0, 4).join(". ");
}
