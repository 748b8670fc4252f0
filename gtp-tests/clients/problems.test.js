// Life and death on the page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./browser.js";

const SIX = "SZ[9]AB[af:ef][eg:ei]AW[ag:dg][dh][di]";

async function choose(tab, name) {
  await tab.unfold("Life and death");
  await tab.press(name);
}

test("a shape refutes a wrong move, accepts the right one, and leaves the game alone", async (t) => {
  const tab = await open(t);
  await tab.twoPlayers();
  await tab.tap("E5");
  await tab.atMove(1);
  await choose(tab, "1. Straight three · First steps");
  await tab.sees("#study-text", "Black to play, and kill the marked stones.");
  await tab.tap("A1");
  await tab.sees("#study-text", "A1 does not work. White lives at B1");
  assert.equal(await tab.points("#marks .better"), "B1");
  await tab.press("Try again");
  await tab.tap("B1");
  await tab.sees("#study-text", "Right. The marked stones are dead.");
  await tab.press("Next shape");
  await tab.sees("#study-text", "save the marked stones");
  await tab.press("Back to the game");
  await tab.sees("#status", "White to play");
  assert.equal(await tab.points("#stones .Black"), "E5");
});

test("a file's problem is resisted, and its own answer is hidden until it is asked for", async (t) => {
  const tab = await open(t);
  await tab.unfold("Life and death");
  await tab.upload("Open a problem file", `(;${SIX}(;B[ah]C[no])(;B[bh];W[bi];B[ci]C[Correct]))`);
  await tab.sees("#study-text", "Black to play, and kill");
  assert.equal(await tab.points("#marks .better, #marks .branch"), "");
  await tab.tap("B2");
  await tab.sees("#study-text", "B2 works so far. White resists at");
  await tab.press("Show the file's answer");
  await tab.sees("#study-text", "the file gives");
  assert.equal(await tab.points("#marks .better, #marks .sequel"), "B2 B1 C1");
});

test("stones that are placed are kept, and can be tried for either player", async (t) => {
  const tab = await open(t);
  await choose(tab, "Set up a problem");
  await tab.press("Try it as Black");
  await tab.sees("#study-text", "Nothing is at stake");
  await tab.tap("A3 B3 C3 D3 E3 E2 E1 J9 H9 J9 H9");
  await tab.press("White stones");
  await tab.tap("A2 B2 C2 D2 D1");
  await tab.page.locator("#stones .White[data-point=D1]").waitFor();
  await tab.page.reload();
  await choose(tab, "Set up a problem");
  await tab.press("Try it as White");
  await tab.sees("#study-text", "White to play, and save");
  assert.equal(await tab.points("#stones .Black"), "A3 B3 C3 D3 E3 E2 E1");
  await tab.press("Show the answer");
  await tab.sees("#study-text", /White lives at B1.*proved/);
});

test("picking a group in a game asks whether it lives", async (t) => {
  const tab = await open(t);
  await tab.paste(`(;${SIX};B[gc];W[cc])`);
  await tab.atMove(2);
  await tab.press("Does a group live?");
  await tab.tap("B3");
  await tab.sees("#message", /Black kills White's six stones at A3 by playing at B2. White lives at B\d.*proved/);
  assert.equal(await tab.points("#marks .better"), "B2");
  await tab.atMove(2);
});
