// Runs the code of docs/javascript.md. The blocks before a block of text are one program, which prints that text.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { serve } from "../server.js";
import { launch } from "./browser.js";

const manual = readFileSync("node_modules/reeve/README.md", "utf8");
const blocks = [...manual.matchAll(/^```(\w+)\n(.*?)^```/gms)].map(([, language, code]) => ({ language, code }));
const node = (...words) => execFileSync(process.execPath, words, { encoding: "utf8" });

/** It checks the package's own declarations too. */
function compile(...files) {
  try {
    node("node_modules/typescript/bin/tsc", "--strict", "--target", "es2022", "--module", "nodenext", ...files);
  } catch (error) {
    assert.fail(error.stdout);
  }
}

let program = [];
for (const [index, block] of blocks.entries()) {
  if (["js", "ts"].includes(block.language)) program.push(block);
  if (block.language !== "text") continue;
  const [{ language }] = program;
  const code = program.map((part) => part.code).join("\n");
  program = [];
  test(`the manual's program prints "${block.code.split("\n")[0]}"`, () => {
    writeFileSync(`manual${index}.${language}`, code);
    if (language === "ts") compile(`manual${index}.ts`, "tests/types.ts");
    assert.equal(node(`manual${index}.js`), block.code);
  });
}

test("the manual's page runs in a browser", async (context) => {
  writeFileSync("index.html", blocks.find(({ language }) => language === "html").code);
  const { server, address } = await serve(".", 0);
  const browser = await launch();
  context.after(() => browser.close().then(() => server.close()));
  const page = await (await browser.newContext({ bypassCSP: true })).newPage();
  await page.goto(address);
  assert.equal(await page.locator("output:not(:empty)").textContent(), "turn 1");
});
