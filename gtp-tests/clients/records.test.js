// Stepping through games, their variations, and the review.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open, sample } from "./browser.js";

const LECTURE = `(;SZ[9]PB[Ann]BR[3k]PW[Bo]EV[Club night]RE[W+Time]C[Welcome <b>all</b>]
;B[cc](;W[gg]C[Calm.]LB[cg:A];B[cg];W[gc])(;W[ee]C[Bold.];B[ec])(;W[cc]))`;

test("buttons, slider and keys step through a game in play, and lose nothing", async (t) => {
  const tab = await open(t);
  for (const [vertex, number] of [["A1", 2], ["J9", 4]]) await tab.tap(vertex).then(() => tab.atMove(number));
  const { sgf } = await tab.stored();
  for (const [name, number] of [["Back", 3], ["First", 0], ["Forward", 1], ["Last", 4]]) await tab.press(name).then(() => tab.atMove(number));
  for (const [key, number] of [["ArrowLeft", 3], ["Home", 0], ["PageDown", 1], ["ArrowRight", 2], ["End", 4]]) {
    await tab.page.keyboard.press(key).then(() => tab.atMove(number));
  }
  await tab.page.getByRole("slider").fill("1");
  await tab.atMove(1);
  await tab.page.reload();
  await tab.atMove(1);
  await tab.sees("#status", "White to play");
  assert.equal(await tab.points("#stones [data-point]:not(.shadow)"), "A1");
  assert.equal((await tab.stored()).sgf, sgf);
});

test("an earlier move starts a variation, which the computer answers", async (t) => {
  const tab = await open(t);
  await tab.tap("A1");
  await tab.atMove(2);
  const answer = await tab.points("#stones .White");
  await tab.press("First");
  await tab.tap("J9");
  await tab.sees("#terms", "variation · move 2");
  await tab.press("Return to the game");
  await tab.sees("#terms", "komi 6.5 · move 2");
  assert.deepEqual([await tab.points("#stones .Black"), await tab.points("#stones .White")], ["A1", answer]);
  assert.match((await tab.stored()).sgf, /\(;B\[ai\];W\[..\]\)\s*\(;B\[ia\];W\[..\]\)/);
});

test("a dropped record shows its players, result, comments and variations", async (t) => {
  const tab = await open(t);
  const dataTransfer = await tab.page.evaluateHandle((sgf) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([sgf], "lecture.sgf"));
    return transfer;
  }, LECTURE);
  await tab.page.dispatchEvent("#board", "drop", { dataTransfer });
  await tab.sees("#status", "Game over: White wins on time");
  await tab.sees("#player-Black", "Ann 3k");
  await tab.sees("#facts", "Club night · Result: W+Time");
  const { sgf } = await tab.stored();
  await tab.press("Undo move");
  await tab.press("Back");
  await tab.sees("#comment", "Calm.");
  await tab.sees("#marks .label", "A");
  await tab.press("White E5");
  await tab.sees("#comment", "Bold.");
  await tab.press("White C7");
  await tab.sees("#message", /variation.*move 2/);
  await tab.press("First");
  await tab.sees("#comment", "Welcome <b>all</b>");
  await tab.press("Last");
  await tab.atMove(4);
  assert.equal((await tab.stored()).sgf, sgf);

  await tab.tap("E5");
  await tab.sees("#terms", "variation · move 5");
  assert.match((await tab.stored()).sgf, /RE\[W\+Time\].*\(;W\[gc\]\)\s*\(;W\[gc\];B\[ee\]\)/s);
});

test("a record's own result stands against the count, until a new count is accepted", async (t) => {
  const tab = await open(t);
  await tab.paste(sample("example.sgf").replace("SZ[9]", "SZ[9]RE[B+3]").replace(/\)\s*$/, ";W[];B[])"));
  await tab.sees("#status", "Game over: Black wins by 3");
  await tab.tap("H5");
  await tab.page.reload();
  await tab.press("Count again");
  await tab.sees("#status", "Counting: White wins by 16.5");
  assert.match((await tab.stored()).sgf, /RE\[B\+3\]/);
  await tab.press("Accept the score");
  await tab.sees("#facts", "Result: W+16.5");
});

test("the computer moves in a record only when it is given a side", async (t) => {
  const tab = await open(t);
  await tab.paste("(;SZ[9];B[ee])");
  await tab.sees("#status", "White to play");
  assert.equal(await tab.page.getByLabel("You play").inputValue(), "Black");
  await tab.press("Computer takes over White");
  await tab.atMove(2);
  await tab.sees("#status", "Your turn, Black");
  await tab.press("Undo move");
  await tab.atMove(0);
  assert.match((await tab.stored()).sgf, /;B\[ee\]/);
});

test("a switch shows the best moves and the territory of the position on the board", async (t) => {
  const tab = await open(t);
  await tab.paste("(;SZ[9]AB[cc][ce][de][ee][fe][gc][cg][gg][fg][ec][dc][he]AW[be][cd][dd][ed][fd][cf][df][ef][ff]PL[W];W[ge])");
  await tab.press("Back");
  await tab.turnOn("Best moves");
  await tab.sees("#advice", "Best for White: G5");
  assert.equal(await tab.points(".advice.best"), "G5");
  assert.ok((await tab.page.locator("#marks rect").count()) > 20);
});

test("a review fills in, is cancelled, outlives a reload, teaches and downloads", async (t) => {
  const tab = await open(t);
  await tab.paste("(;SZ[9]KM[7]RE[W+R]C[mine];B[ee];W[cc];B[gc];W[cg];B[aa];W[gg];B[ai];W[fd])");
  const release = await tab.hold('"findings":[{');
  await tab.press("Review the game");
  await tab.sees("#reviewer", "Not finished");
  assert.equal((await tab.stored()).review.leads.length, 3);
  await tab.press("Cancel the review");
  assert.equal(await tab.focused(), "start-review");
  await tab.press("Resume the review");
  await tab.page.reload();
  release();
  await tab.button("Download the review").waitFor({ timeout: 120_000 });
  await tab.page.reload();
  await tab.page.locator("#graph").waitFor();

  const { width, height } = await tab.page.locator("#graph").boundingBox();
  await tab.page.locator("#graph").click({ position: { x: (3 * width) / 8, y: height / 2 } });
  await tab.atMove(3);
  await tab.page.getByRole("group", { name: "Black's lessons" }).getByRole("button", { name: "Move 5: A9" }).click();
  await tab.sees("#message", /At move 5 Black played A9 and lost \d+\.\d points. Better: [B-H][2-8], then/);
  assert.equal(await tab.points(".played"), "A9");
  assert.notEqual(await tab.points(".White.sequel"), "");
  await tab.tap(await tab.points(".better"));
  await tab.sees("#terms", "variation · move 5");
  assert.match(await tab.download("Download the review"), /mine\s+Reviewed by Hoshi.*;B\[aa\]BM/s);
  await tab.press("Return to the game");
  await tab.atMove(4);
});

test("a review is offered once the game has ended", async (t) => {
  const tab = await open(t);
  await tab.tap("E5");
  await tab.atMove(2);
  assert.ok(await tab.page.locator("#review").isHidden());
  await tab.press("Resign");
  await tab.page.click("#yes");
  await tab.button("Review the game").waitFor();
});

test("a rectangular board is played on, stored and opened", async (t) => {
  const tab = await open(t);
  await tab.choose("Board", "9 × 13");
  await tab.sees("#terms", "9 × 13");
  await tab.tap("J13");
  await tab.atMove(2);
  assert.match((await tab.stored()).sgf, /SZ\[9:13\].*;B\[ia\]/s);
  await tab.resign();
  await tab.paste("(;SZ[13:7];B[mg])");
  await tab.sees("#terms", "13 × 7");
  assert.equal(await tab.points("#stones .Black"), "N1");
});
