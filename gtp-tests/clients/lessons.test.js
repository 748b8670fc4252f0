// A review's lessons on the page, and practising them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open, PHONE, server } from "./browser.js";

const STONES = "SZ[9]KM[7]RU[Chinese]PB[Ann]AB[de:ge][cf][cd][cc][cg]AW[dd:gd][df:gf][he][gc][gg]PL[B]";

/** Black leaves four stones in atari, and White takes them. */
async function reviewed(t, options) {
  const tab = await open(t, server.url, options);
  await tab.paste(`(;${STONES};B[ai];W[ce])`);
  await tab.review();
  return tab;
}

test("a lesson marks its stones, plays either line, and is in the summary", async (t) => {
  const tab = await reviewed(t);
  const { sgf } = await tab.stored();
  await tab.unfold("What keeps happening");
  await tab.press(/^Stones left in atari: [\d.]+ points a game/);
  await tab.sees("#moral-text", "Black's four stones at D5 are in atari, and White takes them at C5");
  assert.equal(await tab.page.locator("#marks text", { hasText: "□" }).count(), 4);
  await tab.press("Play the punishment");
  await tab.press("Play the punishment");
  await tab.sees("#replay-step", "Move 2 of");
  assert.doesNotMatch(await tab.points("#stones .Black"), /D5/);
  await tab.press("Play the better line");
  await tab.sees("#replay-step", "Move 1 of");
  assert.match(await tab.points("#stones .Black"), /C5 D5/);
  assert.equal((await tab.stored()).sgf, sgf);
});

test("a wrong try is punished, and a question that was missed outlasts a reload and comes back the next day", async (t) => {
  const tab = await reviewed(t, PHONE);
  await tab.press("Practise my mistakes");
  await tab.sees("#practice-text", "Black to play");
  assert.equal(await tab.points("#marks .better, #marks .branch"), "");
  await tab.tap("J9");
  await tab.sees("#practice-text", /No\. After J9.*in atari/);
  assert.equal(await tab.points("#marks .better"), "C5");
  await tab.page.reload();
  await tab.press("Give me a hint");
  await tab.sees("#practice-text", "Hint: stones left in atari");
  await tab.page.focus("#board");
  for (const key of ["ArrowLeft", "ArrowLeft", "Enter"]) await tab.page.keyboard.press(key);
  await tab.sees("#practice-text", "Right.");
  await tab.press("Next question");
  await tab.sees("#message", "That was the last question");

  await tab.press("Practise my mistakes");
  await tab.sees("#question-text", "Nothing is due today");
  await tab.press("Cancel");
  await tab.page.evaluate(() => {
    const tomorrow = Date.now() + 24 * 3600 * 1000;
    Date.now = () => tomorrow;
  });
  await tab.press("Practise my mistakes");
  await tab.press("Give me a hint");
  await tab.press("Show the answer");
  await tab.sees("#practice-text", "keeps them alive");
});

test("a blunder against the computer can be taken back, and a good move is not questioned", async (t) => {
  const tab = await open(t);
  await tab.paste("(;SZ[9]KM[7]AB[ce:he][bd][bf][cc][cg][db][dh]AW[cd:hd][cf:hf][ie]PL[B])");
  await tab.press("Computer takes over White");
  await tab.turnOn("Offer to take back my blunders");
  await tab.tap("A1");
  await tab.sees("#question-text", /blunder.*in atari/);
  await tab.press("Take it back");
  await tab.sees("#message", "taken back");
  await tab.atMove(0);
  await tab.tap("B5");
  await tab.atMove(2);
});
