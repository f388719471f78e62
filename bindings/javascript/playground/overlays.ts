// The panel that chooses what is drawn over the map.
import { byId, element } from "./dom.js";
import type { Overlay, WorldStyle } from "./reeve/index.js";

const meanings: Record<string, string> = {
  usual: "Whatever this kind of game says little without",
  tasks: "Each unit's next tasks, and what they are worth",
  paths: "Each unit's way to its next goal",
  values: "What the best job would add to each tile",
  sites: "How good each tile is for a new city",
  worked: "The tiles that each city works",
  roads: "Links between cities that are planned",
  belief: "What the player has seen",
  threat: "The tiles that each side can strike",
  locations: "The strategic places of a war",
  regions: "The areas that a unit cannot leave",
  visited: "The tiles that the search for paths visits",
};

function choiceOf(name: string): HTMLElement {
  const box = element("input", { type: "checkbox", value: name, checked: name === "usual" });
  return element("label", {}, box, element("b", {}, name), element("span", { className: "hint" }, meanings[name] ?? ""));
}

export function listOverlays(overlays: Overlay[]): void {
  byId("overlay-list").replaceChildren(...[...new Set([...Object.keys(meanings), ...overlays])].map(choiceOf));
}

export function chosenStyle(): Omit<WorldStyle, "caption"> {
  const names = [...byId("overlay-list").querySelectorAll<HTMLInputElement>(":checked")].map(({ value }) => value);
  return {
    player: byId<HTMLSelectElement>("eyes").selectedIndex,
    usual: names.includes("usual"),
    overlays: names.filter((name) => name !== "usual") as Overlay[],
  };
}
