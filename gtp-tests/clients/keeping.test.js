// What somebody played, wrote or waited for goes only when they delete it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { open, openWith, server, Tab, WALLS, wallsRecord } from "./browser.js";

const SLIPS = "(;SZ[9]KM[7];B[ee];W[cc];B[gc];W[cg];B[aa];W[gg])";
const sgfOf = async (tab) => (await tab.stored()).sgf.replaceAll("\n", "");
const released = (name) => readFileSync(new URL(`../released/${name}`, import.meta.url), "utf8");
const findings = (tab) => tab.page.locator("#findings [role=group]").allInnerTexts();

async function acceptedWalls(t) {
  const tab = await open(t);
  await tab.twoPlayers();
  await tab.tap(WALLS);
  await tab.press("Pass");
  await tab.press("Pass");
  await tab.press("Accept the score");
  await tab.sees("#status", "Game over: Black wins by 2.5");
  return tab;
}

test("a variation outlasts the undoing of the moves beside it, and does not become the game", async (t) => {
  const tab = await open(t);
  await tab.twoPlayers();
  await tab.tap("E5 C3 G7");
  await tab.press("Back");
  await tab.tap("G3 C7 D7");
  await tab.press("Return to the game");
  await tab.press("Undo move");
  await tab.sees("#terms", "komi 6.5 · move 2");
  await tab.page.reload();
  await tab.press("Black G3");
  await tab.press("Last");
  await tab.sees("#terms", "variation · move 5");
  await tab.press("Return to the game");
  await tab.press("Undo move");
  await tab.tap("A1");
  await tab.sees("#terms", "komi 6.5 · move 2");
  assert.match(await sgfOf(tab), /;B\[ee\]\(;W\[ai\]\)\(;W\[cg\];B\[gg\];W\[cc\];B\[dc\]\)\)$/);
});

test("a game that has only a variation has begun, and is kept", async (t) => {
  const tab = await open(t);
  await tab.choose("You play", "White");
  await tab.atMove(1);
  await tab.press("First");
  await tab.tap("A1 A2");
  await tab.sees("#terms", "variation · move 3");
  await tab.press("Return to the game");
  await tab.choose("Board", "13 × 13");
  await tab.press("New game");
  await tab.press("Replace it");
  await tab.sees("#terms", "13 × 13");
  assert.match((await tab.library(1))[0], /9 × 9 · 1 move and variations/);
});

test("no number of records pushes a game out, and the library is named, deleted, saved and loaded", async (t) => {
  const tab = await open(t);
  await tab.twoPlayers();
  await tab.tap("E5 C3");
  await tab.paste("(;SZ[9]RE[B+R]PB[Ann 0])");
  await tab.press("Replace it");
  for (let number = 1; number <= 31; number++) {
    await tab.paste(`(;SZ[9]RE[B+R]PB[Ann ${number}])`);
    await tab.sees("#player-Black", `Ann ${number}`);
  }
  await tab.page.reload();
  await tab.press("Show more");
  assert.match((await tab.library(33)).at(-1), /2 moves/);

  await tab.press("Name");
  await tab.page.fill("#answer-text", "<b>Mine</b>");
  await tab.page.keyboard.press("Enter");
  await tab.button(/^<b>Mine<.b> · /).waitFor();
  await tab.page.getByRole("group", { name: "Ann 31" }).getByRole("button", { name: "Delete" }).click();
  await tab.press("Delete it");
  await tab.library(32);
  const saved = await tab.download("Save all games");

  const other = await open(t);
  await other.upload("Load saved games", saved.slice(0, -100));
  await other.sees("#message", "cannot be loaded");
  await other.upload("Load saved games", `\ufeff${saved}`);
  await other.sees("#message", "32 of the file's 32");
  await other.upload("Load saved games", saved);
  await other.sees("#message", "0 of the file's 32");
  await other.press("Show more");
  await other.press(/^<b>Mine<.b> · /);
  await other.atMove(2);
});

test("a second tab adds a game to the library only once it has played on", async (t) => {
  const first = await open(t);
  await first.twoPlayers();
  await first.tap("C3");
  await first.library(1);
  const second = await Tab.open(first.page.context(), server.url);
  await second.page.reload();
  await second.press("First");
  await second.atMove(0);
  await first.tap("G7 C7");
  await second.button(/3 moves/).waitFor();
  await second.library(1);
  await second.tap("E5");
  await first.library(2);
});

test("a review outlasts an undo, a change of scoring, and opening its file again", async (t) => {
  const tab = await open(t);
  await tab.paste(SLIPS);
  await tab.atMove(6);
  await tab.tap("F3");
  await tab.atMove(7);
  await tab.tap("J1");
  await tab.review();
  const found = await findings(tab);
  await tab.choose("Scoring", "Area (Chinese)");
  await tab.button("Review the game").waitFor();
  await tab.choose("Scoring", "Territory (Japanese)");
  await tab.button("Download the review").waitFor();
  assert.deepEqual(await findings(tab), found);

  await tab.press("Undo move");
  await tab.button(/^Move 8: J1/).waitFor({ state: "detached" });
  await tab.button(/^Move 5: A9/).waitFor();
  await tab.tap("J1");
  await tab.button(/^Move 8: J1/).waitFor();
  assert.deepEqual(await findings(tab), found);

  await tab.paste(SLIPS);
  await tab.press("Replace it");
  await tab.atMove(6);
  await tab.button(/^Move 5: A9/).waitFor();
});

test("a downloaded review comes back, from this release and the last", async (t) => {
  const tab = await open(t);
  await tab.paste(SLIPS);
  await tab.review();
  const other = await open(t);
  await other.paste(await tab.download("Download the review"));
  await other.page.locator("#graph .flaw").first().waitFor();
  assert.deepEqual(await findings(other), await findings(tab));
  assert.equal(await other.page.innerText("#reviewer"), await tab.page.innerText("#reviewer"));

  await other.paste(released("reviewed.sgf"));
  await other.press("Replace it");
  await other.sees("#reviewer", /Reviewed by hoshi-b8c64\.$/);
  await other.button(/^Move 5: A9/).waitFor();
});

test("an accepted result stays through an undo until another is accepted", async (t) => {
  const tab = await acceptedWalls(t);
  await tab.press("Undo move");
  await tab.sees("#message", "The result stays");
  await tab.press("Return to the game");
  await tab.sees("#status", "Game over: Black wins by 2.5");
  await tab.press("Undo move");
  await tab.tap("G5");
  await tab.press("Pass");
  await tab.press("Pass");
  await tab.sees("#status", "Counting");
  assert.match(await sgfOf(tab), /RE\[B\+2.5\]/);
  await tab.press("Accept the score");
  await tab.sees("#status", "Game over: Black wins by 3.5");
  assert.match(await sgfOf(tab), /RE\[B\+3.5\].*HOSHIRESULT\[B\+2.5\]/);
});

test("counting again changes nothing until it is accepted, and can be cancelled", async (t) => {
  const record = await open(t);
  await record.paste(wallsRecord("RE[W+T]"));
  await record.sees("#status", "White wins on time");
  for (const [tab, result] of [[await acceptedWalls(t), "Black wins by 2.5"], [record, "White wins on time"]]) {
    const before = await sgfOf(tab);
    await tab.press("Count again");
    await tab.tap("F5");
    await tab.sees("#message", "marked dead");
    await tab.page.reload();
    await tab.sees("#status", "Counting");
    assert.notEqual(await tab.points(".dead"), "");
    assert.equal(await sgfOf(tab), before);
    await tab.press("Cancel the count");
    await tab.sees("#status", `Game over: ${result}`);
    assert.deepEqual([await tab.points(".dead"), await sgfOf(tab)], ["", before]);
  }
});

test("a count that nobody accepted is no result", async (t) => {
  const tab = await open(t);
  await tab.twoPlayers();
  await tab.tap("E5 C3");
  await tab.passEarly();
  assert.doesNotMatch(await tab.download("Download .sgf file"), /RE\[/);
});

test("a record too large for local storage keeps its comments and variations over a reload", async (t) => {
  const tab = await open(t);
  await tab.unfold("Save and open");
  await tab.upload("Open an .sgf file", `(;SZ[9]C[${"words ".repeat(1_000_000)}];B[ee](;W[cc]C[calm])(;W[gg]))`);
  await tab.library(1);
  await tab.page.reload();
  await tab.sees("#comment", "calm");
  await tab.press("White G3");
  await tab.sees("#terms", "variation");
  assert.ok((await tab.download("Download .sgf file")).length > 6_000_000);
  assert.ok(await tab.page.locator("#unstored").isHidden());
});

test("a file of several games offers a choice", async (t) => {
  const tab = await open(t);
  await tab.paste("(;SZ[9];B[aa];W[aa])(;SZ[9]PB[Ann];B[aa])(;SZ[13]PB[Cy];B[bb];W[cc])");
  await tab.sees("#answer-choice", /1. Unreadable: move 2.*2. Ann.*3. Cy against White · 2 moves/);
  await tab.page.selectOption("#answer-choice", { index: 2 });
  await tab.press("Open it");
  await tab.sees("#terms", "13 × 13 · komi 6.5 · move 2");
});

test("a library that takes no game is reported, and the game outlives a reload all the same", async (t) => {
  const tab = await open(t);
  await tab.twoPlayers();
  await tab.page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await tab.tap("E5");
  await tab.sees("#unstored", "has not stored the game");
  await tab.page.reload();
  await tab.library(1);
  await tab.atMove(1);
});

test("what the first release stored opens whole", async (t) => {
  const tab = await openWith(t, JSON.parse(released("storage-1.json")));
  await tab.sees("#status", "Game over: Black wins by 20.5");
  assert.equal(await tab.points(".dead"), "B5");
  await tab.page.reload();
  await tab.sees("#status", "Game over: Black wins by 20.5");
  assert.equal(await tab.points(".dead"), "B5");
  await tab.library(1);
});

test("what the second release stored moves into the library whole", async (t) => {
  const tab = await openWith(t, JSON.parse(released("storage-2.json")));
  await tab.sees("#terms", "variation · move 3");
  await tab.page.reload();
  await tab.library(4);
  assert.deepEqual(await tab.page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("recent"))), []);

  await tab.press(/^Ann against/);
  await tab.sees("#reviewer", /Reviewed by hoshi-b8c64, with \d+ visits for each position\.$/);
  await tab.button(/^Move 5: A9/).waitFor();
  await tab.sees("#comment", "mine");
  await tab.press(/23 moves/);
  await tab.sees("#status", "Game over: Black wins by 20.5");
  assert.equal(await tab.points(".dead"), "B5");
  await tab.press(/4 moves/);
  await tab.button("Accept the score").waitFor();
  assert.doesNotMatch(await sgfOf(tab), /RE\[/);
});

test("a stored game of an unknown version is set aside", async (t) => {
  const tab = await openWith(t, { "hoshi.game": '{"version":99}' });
  await tab.sees("#message", "set aside");
  assert.ok(await tab.page.evaluate(() => Object.values(localStorage).includes('{"version":99}')));
});
