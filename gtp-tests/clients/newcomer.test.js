// What helps somebody who has never played.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open, PHONE, server, WALLS } from "./browser.js";

test("the lesson is offered once, teaches on the board, and leaves the game alone", async (t) => {
  const tab = await open(t, server.url, PHONE);
  await tab.press("Take a short lesson");
  await tab.sees("#tutor", "Capturing");
  await tab.tap("A1");
  await tab.sees("#tutor", "Try the green point, D3");
  const steps = [
    ["D3", "is captured"],
    ["B1", "are eyes"],
    ["A1", "not allowed"],
    ["D4", "called a ko"],
    ["F3", "White has answered"],
    ["D4", "White who must"],
    ["D1", "passes"],
  ];
  for (const [index, [vertex, outcome]] of steps.entries()) {
    await tab.sees("#tutor-topic", `${index + 1} of`);
    await tab.tap(vertex);
    await tab.sees("#tutor-text", outcome);
    assert.ok((await tab.isOnScreen("#board")) && (await tab.isOnScreen("#tutor")));
    await tab.press("Next");
  }
  await tab.press("Pass");
  await tab.sees("#tutor-text", "You have 18 points of territory and a prisoner, and White has 12");
  const territory = ["Black", "White"].map((side) => tab.page.locator(`#marks rect.${side}`).count());
  assert.deepEqual([await tab.points(".dead"), ...(await Promise.all(territory))], ["B6", 18, 12]);
  await tab.press("Play a game");
  await tab.sees("#terms", "9 × 9 · komi 6.5 · move 0");
  await tab.page.reload();
  await tab.atMove(0);
  assert.ok(await tab.page.locator("#offer").isHidden());
});

test("the lesson can be skipped, and found again", async (t) => {
  const tab = await open(t);
  await tab.press("Skip");
  await tab.page.reload();
  await tab.tap("E5");
  await tab.atMove(2);
  assert.ok(await tab.page.locator("#offer").isHidden());
  await tab.unfold("How to play");
  await tab.press("Take the lesson on the board");
  await tab.press("Leave the lesson");
  await tab.atMove(2);
});

test("passing with a border open asks first and shows where, and counting explains itself", async (t) => {
  const tab = await open(t);
  await tab.twoPlayers();
  await tab.tap(WALLS.replace("E9", "C5"));
  await tab.press("Pass");
  await tab.sees("#question", /still open at.* E9/);
  assert.match(await tab.points(".gap"), /E9/);
  await tab.press("Cancel");
  await tab.tap("E9");
  await tab.press("Pass");
  await tab.press("Pass");
  await tab.sees("#counting-help", /dead.*Undo move/);
});

test("the levels are one list, from the weakest on", async (t) => {
  const tab = await open(t);
  const labels = await tab.box("Level").locator("option").allTextContents();
  assert.deepEqual([labels.length, labels[0], labels.at(-2), labels.at(-1)], [37, "30 kyu", "3 dan", "Strong: full strength"]);
  assert.deepEqual(labels.slice(9, 13), ["21 kyu", "Beginner: about 20 kyu", "20 kyu", "19 kyu"]);
  await tab.sees("#about-levels", "A kyu is");
});

test("three lopsided games bring a suggestion", async (t) => {
  const tab = await open(t);
  for (let games = 0; games < 3; games++) {
    await tab.press("New game");
    await tab.atMove(0);
    assert.ok(await tab.page.locator("#suggestion").isHidden());
    await tab.tap("E5");
    await tab.resign();
    await tab.sees("#status", "resignation");
  }
  await tab.button("Take 2 stones").waitFor();
  await tab.press("Play 15 kyu");
  await tab.sees("#player-White", "Hoshi, 15k");
});

test("a browser that is too old is told so", async (t) => {
  const tab = await open(t);
  await tab.page.addInitScript(() => delete AbortSignal.any);
  await tab.page.reload();
  await tab.sees("#too-old", "Safari 17.4");
  assert.ok(await tab.page.locator("main").isHidden());
});
