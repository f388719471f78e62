import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

import { load } from "reeve";

import { address, changesMap, desktop, phone, pointOf, says, tabTo, visit } from "./page.js";

const reeve = await load();
const homeland = new reeve.Game("homeland", { seed: 7 });
const start = "?scenario=homeland&seed=7";
const hashOf = (game) => game.hash().toString(16).padStart(16, "0");
const headingOf = (text) => text.split("\n")[0];
const tab = (page, name) => page.getByRole("tab", { name });

test("all of it is under 1.5 MB as it is served", async (context) => {
  const names = readdirSync(process.env.REEVE_PAGE, { recursive: true }).filter((name) => name.includes("."));
  const answers = await Promise.all(names.map((name) => fetch(address + name, { method: "HEAD" })));
  const bytes = answers.reduce((sum, { headers }) => sum + Number(headers.get("content-length")), 0);
  context.diagnostic(`${bytes} bytes in ${names.length} files`);
  assert.ok(names.includes("reeve/reeve.wasm"));
  assert.ok(bytes > 500e3 && bytes < 1.5e6);
});

test("the page and its worker are held to their own host, and the server has nothing else", async () => {
  const policy = (await fetch(`${address}worker.js`)).headers.get("content-security-policy");
  assert.match(policy, /^default-src 'self';/);
  assert.ok(readFileSync(`${process.env.REEVE_PAGE}/index.html`, "utf8").includes(`"${policy}"`));
  assert.equal((await fetch(`${address}missing.js`)).status, 404);
});

test("it plays by itself in a worker, and pauses", async (context) => {
  const page = await visit(context, "", { ...desktop, reducedMotion: "no-preference" });
  await says(page, "#turn", /Turn ([3-9]|\d\d)/);
  await page.getByRole("button", { name: "Pause" }).click();
  await page.getByRole("button", { name: "Play", exact: true }).waitFor();
  assert.equal(page.url(), `${address}?scenario=homeland&seed=1`);
  const fetched = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name).join());
  assert.deepEqual([page.workers().length, fetched.includes("reeve.wasm")], [1, false]);
});

test("the address holds the game, which is that of `reeve run`", async (context) => {
  const page = await visit(context, start);
  const game = new reeve.Game("homeland", { seed: 7 });
  game.step();
  await page.getByRole("button", { name: "One turn" }).click();
  await says(page, "#hash", hashOf(game));
  await page.getByLabel("Seed", { exact: true }).fill("12");
  await page.getByLabel("Scenario").selectOption("maze");
  await page.waitForURL(`${address}?scenario=maze&seed=12`);
  await page.goBack();
  await says(page, "#hash", hashOf(homeland));
});

test("every scenario is drawn, explained and has brushes", async (context) => {
  const page = await visit(context, start, { viewport: { width: 700, height: 360 } });
  await tab(page, "Paint").click();
  for (const scenario of reeve.builtinNames("scenarios")) {
    await page.getByLabel("Scenario").selectOption(scenario);
    await page.waitForURL(`${address}?scenario=${scenario}&seed=7`);
    const game = new reeve.Game(scenario, { seed: 7 });
    assert.equal(await page.locator("#hash").textContent(), `hash ${hashOf(game)}`);
    assert.match(await page.locator("#blurb").textContent(), /^[A-Z][^/]+\.$/);
    await says(page, "#brushes label", game.rules().names("unit_types").at(-1));
  }
  assert.equal(await page.locator("#notice").textContent(), "");
});

test("a click asks why, and overlays, the wheel and a drag change the map", async (context) => {
  const page = await visit(context, start);
  const [unit] = homeland.units();
  const { x, y } = await pointOf(page, reeve, homeland, unit.tile);
  await page.mouse.click(x, y);
  await says(page, "#facts h2", headingOf(homeland.explainUnit(unit.id)));
  await tab(page, "Overlays").click();
  await changesMap(page, () => page.getByRole("checkbox", { name: /^values/i }).check());
  await page.mouse.move(x, y);
  await changesMap(page, () => page.mouse.wheel(0, -400));
  await page.mouse.down();
  await changesMap(page, () => page.mouse.move(x + 60, y + 30));
  await page.mouse.up();
  await page.mouse.click(x + 60, y + 30);
  await says(page, "#facts h2", headingOf(homeland.explainTile(unit.tile)));
});

test("a drag paints every tile on its way, and a refusal is shown", async (context) => {
  const page = await visit(context, start);
  const [from, between, to] = await Promise.all([1, 4, 8].map((x) => pointOf(page, reeve, homeland, { x, y: 0 })));
  await tab(page, "Paint").click();
  await page.getByRole("radio", { name: "worker" }).check();
  await page.mouse.click(from.x, from.y);
  await says(page, "#notice", /\w/);
  await page.getByRole("radio", { name: "desert" }).check();
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y);
  await page.mouse.up();
  await tab(page, "Why").click();
  await page.mouse.click(between.x, between.y);
  await says(page, "#facts", "desert");
  assert.ok(await page.locator("#same").isHidden());
});

test("a mistake in the rules is shown at its line, and mended rules are applied", async (context) => {
  const page = await visit(context, start);
  const rules = reeve.builtinText("rules", "homeland");
  const source = page.getByLabel("The rules");
  await tab(page, "Rules").click();
  await source.fill(rules.replace("appetite = 2", "apetite = 2"));
  await says(page, "#verdict", `Line ${rules.split("\n").indexOf("appetite = 2") + 1}: `);
  assert.equal(await page.locator("#lines .mistake").textContent(), "apetite = 2");
  await source.fill("homeland");
  await says(page, "#verdict", "Line 1: ");
  await source.fill(rules.replace("#326699", "#990000"));
  await changesMap(page, () => page.getByRole("button", { name: "Apply now" }).click());
  assert.equal(await page.locator("#lines .mistake").count(), 0);
  await page.getByRole("button", { name: "Spell out" }).click();
  await page.waitForFunction(() => !document.getElementById("source").value.startsWith("#"));
  assert.equal((await page.locator("#lines > div").allTextContents()).join("\n"), await source.inputValue());
});

test("markup in a name or in the address stays text", async (context) => {
  const markup = "<img src=x><b id=made>";
  const page = await visit(context, `?${new URLSearchParams({ scenario: markup })}`);
  await says(page, "#notice", markup);
  await tab(page, "Rules").click();
  await page.getByLabel("The rules").fill(reeve.builtinText("rules", "homeland").replace('"Ashford"', `"${markup}"`)
    + `\n[[unit]]\nname = "${markup}"\n`);
  await page.getByRole("button", { name: "New game" }).click();
  await says(page, "#verdict", "A new game");
  await tab(page, "Paint").click();
  await says(page, "#brushes label", markup);
  await tab(page, "Why").click();
  const game = new reeve.Game("homeland");
  const { x, y } = await pointOf(page, reeve, game, game.cities().find(({ id }) => game.getCityName(id) === "Ashford").tile);
  await page.mouse.click(x, y);
  await says(page, "#facts", markup);
  assert.equal(await page.locator("#made, img[src=x]").count(), 0);
});

test("it works by keyboard alone", async (context) => {
  const page = await visit(context, start);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await tabTo(page, "#board");
  await press("n");
  await says(page, "#spoken", headingOf(homeland.explainUnit(homeland.units()[0].id)));
  await changesMap(page, () => press("+"));
  await press(".");
  await says(page, "#turn", "Turn 1");
  await tabTo(page, "#why-tab");
  await press("ArrowRight", "ArrowRight");
  await says(page, "#brushes label", "lake");
  await tabTo(page, "[name=brush]");
  await press("ArrowRight", "ArrowRight");
  const terrain = homeland.rules().names("terrains")[2];
  await tabTo(page, "#board");
  await press("Escape", "ArrowUp", "Enter", "Shift+ArrowLeft");
  const painted = { x: homeland.width / 2 - 1, y: homeland.height / 2 };
  assert.notEqual(homeland.getLand(painted).terrain, terrain);
  await says(page, "#facts section", `${terrain} at ${painted.x},${painted.y}`);
  await tabTo(page, "#paint-tab");
  await press("ArrowRight");
  await tabTo(page, "#source");
  await press("Control+End", "#", "Control+Enter");
  await says(page, "#verdict", "The game goes on");
  await tabTo(page, "#seed");
  await press("Control+a", "9", "Enter");
  await page.waitForURL(/seed=9$/);
});

test("on a phone nothing is off the screen, a tap asks, and a pinch zooms without painting", async (context) => {
  const page = await visit(context, start, phone);
  const [unit] = homeland.units();
  const { x, y } = await pointOf(page, reeve, homeland, unit.tile);
  for (const control of await page.locator("header :is(button, select, input), main button:visible, [role=tab]").all()) {
    const box = await control.boundingBox();
    assert.ok(box.height >= 40 && box.x >= 0 && box.x + box.width <= phone.viewport.width);
  }
  await tab(page, "Paint").tap();
  await says(page, "#brushes label", "lake");
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...gaps) =>
    screen.send("Input.dispatchTouchEvent", { type, touchPoints: gaps.map((gap) => ({ x: x + gap, y })) });
  await changesMap(page, async () => {
    await touch("touchStart", -10, 10);
    for (const gap of [20, 30, 40]) await touch("touchMove", -gap, gap);
    await touch("touchEnd");
  });
  await tab(page, "Why").tap();
  await page.touchscreen.tap(x, y);
  await says(page, "#facts h2", headingOf(homeland.explainUnit(unit.id)));
  assert.equal(await page.locator("#hash").textContent(), `hash ${hashOf(homeland)}`);
});
