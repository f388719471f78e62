// Joins the map, the clock and the panels to the game in the worker.
import { type Choice, readAddress, writeAddress } from "./address.js";
import { Board } from "./board.js";
import { Brushes } from "./brushes.js";
import { Clock } from "./clock.js";
import { byId, listPlayers, notify, onClick } from "./dom.js";
import { Editor } from "./editor.js";
import { Gestures } from "./gestures.js";
import { chosenStyle, listOverlays } from "./overlays.js";
import type { Tile, View } from "./reeve/index.js";
import { ask } from "./remote.js";
import type { Frame, Spot } from "./session.js";
import { Tabs } from "./tabs.js";
import { showFacts, speakFacts } from "./why.js";

const zoomStep = 1.5;
const shuffledSeeds = 10000;
const arrows: Record<string, Tile> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

const scenarioField = byId<HTMLSelectElement>("scenario");
const seedField = byId<HTMLInputElement>("seed");
const board = new Board(byId("board"), draw);
const clock = new Clock(() => board.refresh());
const brushes = new Brushes();
const editor = new Editor({ apply, startWith: (text) => start(chosen, text) });
const tabs = new Tabs(() => {
  board.canvas.classList.toggle("painting", painting());
  brushes.update();
});

let chosen: Choice;
/** The visitor's, if the game is played under them. */
let editedRules: string | null = null;

const painting = () => tabs.current === "paint";

async function draw(view: Partial<View>): Promise<Frame> {
  const frame = await ask("frame", view, chosenStyle());
  clock.show(frame);
  showFacts(frame, `reeve run ${chosen.scenario} --seed ${chosen.seed}`);
  return frame;
}

async function start(choice: Choice, rules: string | null): Promise<void> {
  const game = await ask("start", choice.scenario, choice.seed, rules);
  chosen = choice;
  editedRules = rules;
  scenarioField.value = choice.scenario;
  seedField.value = String(choice.seed);
  byId("blurb").textContent = game.blurb;
  for (const id of ["eyes", "owner"]) listPlayers(byId(id), game.players);
  editor.open(game.rules);
  clock.reset(game.turns);
  await Promise.all([board.fit(), brushes.outdate()]);
  clock.play(!matchMedia("(prefers-reduced-motion: reduce)").matches);
}

/** Edited rules stay for another seed, but not for another scenario. */
async function startChosen(): Promise<void> {
  if (!seedField.reportValidity()) return;
  const choice = { scenario: scenarioField.value, seed: Number(seedField.value) };
  await start(choice, choice.scenario === chosen.scenario ? editedRules : null);
  writeAddress(choice, "pushState");
}

async function startAddressed(): Promise<void> {
  await start(readAddress([...scenarioField.options].map(({ value }) => value)), null);
  writeAddress(chosen, "replaceState");
}

async function apply(rules: string): Promise<void> {
  await ask("setRules", rules);
  editedRules = rules;
  await Promise.all([board.refresh(), brushes.outdate()]);
}

async function useTool(continues: boolean, spot?: Spot): Promise<void> {
  if (!painting()) {
    tabs.open("why");
    await ask("pick", spot);
    return showFocus(null);
  }
  if (brushes.chosen) await ask("paint", brushes.chosen, byId<HTMLSelectElement>("owner").selectedIndex, continues, spot);
  await board.refresh();
}

async function showFocus(spot: Spot | null): Promise<void> {
  if (spot) board.camera.reveal(spot);
  await board.refresh();
  speakFacts();
}

/** Both requests leave at once, so that the next key cannot come between them. */
async function moveFocus(by: Tile, paints: boolean): Promise<void> {
  await Promise.all([ask("moveFocus", by).then(showFocus), paints && useTool(true)]);
}

const cycleUnits = (by: 1 | -1) => ask("cycleUnits", by).then(showFocus);
const deselect = () => ask("pick", null).then(() => showFocus(null));

function zoom(factor: number): void {
  board.camera.zoom(factor);
  board.refresh();
}

const keys: Record<string, () => unknown> = {
  "Enter": () => useTool(false),
  "Escape": deselect,
  "n": () => cycleUnits(1),
  "p": () => cycleUnits(-1),
  " ": () => clock.toggle(),
  ".": () => clock.step(),
  "+": () => zoom(zoomStep),
  "=": () => zoom(zoomStep),
  "-": () => zoom(1 / zoomStep),
  "0": () => board.fit(),
};

function pressOnMap(event: KeyboardEvent): void {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (event.ctrlKey || event.metaKey || event.altKey || !(key in arrows || key in keys)) return;
  event.preventDefault();
  if (key in arrows) moveFocus(arrows[key], event.shiftKey && painting());
  else keys[key]();
}

function listen(): void {
  new Gestures(board, { drags: painting, use: useTool });
  board.canvas.addEventListener("keydown", pressOnMap);
  addEventListener("popstate", startAddressed);
  scenarioField.addEventListener("change", startChosen);
  byId("choice").addEventListener("submit", (event) => {
    event.preventDefault();
    startChosen();
  });
  onClick("shuffle", () => {
    seedField.value = String(Math.floor(Math.random() * shuffledSeeds));
    startChosen();
  });
  byId("overlays").addEventListener("change", () => board.refresh());
  onClick("next-unit", () => cycleUnits(1));
  onClick("deselect", () => deselect().then(() => byId("next-unit").focus()));
  onClick("zoom-in", () => zoom(zoomStep));
  onClick("zoom-out", () => zoom(1 / zoomStep));
  onClick("fit", () => board.fit());
}

// Whatever Reeve refuses, such as a ship on dry land, ends up here.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  notify(event.reason.message);
});

try {
  tabs.open("why");
  const { scenarios, overlays } = await ask("choices");
  scenarioField.append(...scenarios.map((name) => new Option(name)));
  listOverlays(overlays);
  await startAddressed();
  listen();
  byId("loading").hidden = true;
} catch (error) {
  byId("loading").textContent = (error as Error).message;
}
