// The playground, served as `do serve` serves it, and what a visitor does with it.
import assert from "node:assert/strict";
import { after } from "node:test";

import { serve } from "../server.js";
import { launch } from "./browser.js";

export const { server, address } = await serve(process.env.REEVE_PAGE, 0);
const browser = await launch();
after(() => browser.close().then(() => server.close()));

export const desktop = { viewport: { width: 1100, height: 700 } };
export const phone = { viewport: { width: 375, height: 667 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

/** It starts paused, unless the device says otherwise. The test fails if the page complains or asks another host. */
export async function visit(context, query, device = desktop) {
  const session = await browser.newContext({ reducedMotion: "reduce", ...device });
  const page = await session.newPage();
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  await session.route((url) => !url.href.startsWith(address), (route) => {
    complaints.push(`it asked for ${route.request().url()}`);
    return route.abort();
  });
  context.after(async () => {
    await session.close();
    assert.deepEqual(complaints, []);
  });
  await page.goto(address + query);
  await page.locator("#loading").waitFor({ state: "hidden" });
  return page;
}

/** Waits until an element has some text, whether or not its panel is open. */
export function says(page, selector, text) {
  return page.locator(selector, { hasText: text }).first().waitFor({ state: "attached" });
}

/** Does something, and waits until the map looks different. */
export async function changesMap(page, act) {
  const before = await page.evaluate(() => document.getElementById("board").toDataURL());
  await act();
  await page.waitForFunction((old) => document.getElementById("board").toDataURL() !== old, before, { polling: 100 });
}

/** Where a tile of a game is on the screen, while the whole map is in sight. */
export async function pointOf(page, reeve, game, tile) {
  const { x, y, width, height } = await page.locator("#board").boundingBox();
  const picture = new reeve.Picture();
  picture.drawWorld(game, { width: Math.round(width), height: Math.round(height), ground: false }, { caption: false });
  const centre = picture.centre(tile);
  return { x: x + centre.x, y: y + centre.y };
}

/** Presses Tab until an element has the focus. */
export async function tabTo(page, selector) {
  for (let presses = 0; presses < 40; ++presses) {
    if (await page.locator(`${selector}:focus`).count()) return;
    await page.keyboard.press("Tab");
  }
  assert.fail(`the keyboard cannot reach ${selector}`);
}
