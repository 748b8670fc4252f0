// The page says nothing that is false.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { open, server, wallsRecord } from "./browser.js";
import { renamedNetwork, SITE, startServer, watchRequests } from "./hosts.js";

const SLIPS = "(;SZ[9]KM[7];B[ee];W[cc];B[gc];W[cg];B[aa];W[gg])";

test("a move that the player makes for the computer is the player's", async (t) => {
  const tab = await open(t);
  await tab.tap("E5");
  await tab.atMove(2);
  await tab.press("Back");
  await tab.tap("A1");
  await tab.sees("#message", "For White, you played A1.");
});

test("the empty board is about even", async (t) => {
  const tab = await open(t);
  await tab.turnOn("Territory estimate");
  await tab.sees("#estimate", "About even");
});

test("the boxes show the terms in force", async (t) => {
  const tab = await open(t);
  const boxes = () => Promise.all(["Board", "Scoring"].map((setting) => tab.box(setting).inputValue()));
  await tab.tap("E5");
  await tab.resign();
  await tab.choose("Scoring", "Area (Chinese)");
  await tab.press("Undo move");
  await tab.sees("#message", "goes on");
  assert.deepEqual(await boxes(), ["9", "japanese"]);
  await tab.paste("(;SZ[7]RU[AGA])");
  await tab.press("Replace it");
  await tab.sees("#terms", "7 × 7");
  assert.deepEqual(await boxes(), ["7", "aga"]);
});

test("the player to move is the one who makes the record's next move", async (t) => {
  const tab = await open(t);
  await tab.paste("(;SZ[9]AB[cc][dc]AW[cd][dd](;W[ec];B[bb])(;W[bc];B[bb]))");
  await tab.atMove(2);
  await tab.press("First");
  await tab.sees("#status", "White to play");
  await tab.tap("E7");
  await tab.sees("#message", "White played E7");
  await tab.sees("#terms", "komi 6.5 · move 1");
});

test("a better line is played in its own colours, and stays while it is followed", async (t) => {
  const tab = await open(t);
  await tab.paste("(;SZ[9]KM[7];B[ee];W[cc];W[ai];B[gg])");
  await tab.review();
  await tab.press("Computer takes over Black");
  await tab.press(/^Move 3: A1/);
  await tab.sees("#message", /Better: \w+, then \w+ \w+/);
  const [, ...line] = (await tab.page.innerText("#message")).match(/Better: (\w+), then (\w+) (\w+)/);
  await tab.tap(line[0]);
  await tab.sees("#message", `The computer played ${line[1]}`);
  assert.equal(await tab.points(".White.better"), line[2]);
  await tab.tap("J9");
  await tab.page.locator(".better").waitFor({ state: "detached" });
});

test("a review keeps the name of its network and its visits, and can be made again", async (t) => {
  const first = await startServer({ visits: 1 });
  const tab = await open(t, first.url);
  await tab.paste(SLIPS);
  await tab.review();
  await first.stop();
  const second = await startServer({ port: first.port, visits: 4, weights: renamedNetwork(t, "renamed") });
  t.after(second.stop);
  await tab.page.goto(second.url);
  if (SITE) await tab.upload("Open a KataGo network", readFileSync(renamedNetwork(t, "renamed")));
  await tab.sees("#network", "renamed");
  assert.match(await tab.download("Download the review"), /with hoshi-b8c64\.\nVisits for each position: 1\./);
  await tab.review("Review again");
  await tab.sees("#reviewer", /Reviewed by renamed, with \d visits/);
});

test("a cancelled review says in its file that it is partial, and opens as such", async (t) => {
  const tab = await open(t);
  await tab.paste(SLIPS);
  await watchRequests(tab.page, (body) => /"findings":\[\{.*"pause":false/.test(body) && new Promise(() => {}));
  await tab.press("Review the game");
  await tab.sees("#reviewer", "Not finished");
  await tab.press("Cancel the review");
  const saved = await tab.download("Download the review");
  assert.match(saved, /This review is partial/);
  assert.doesNotMatch(saved, /\baccuracy|Lessons are/);
  const other = await open(t);
  await other.paste(saved);
  await other.sees("#reviewer", "Not finished");
  await other.review("Resume the review");
});

test("when the engine fails at a reload it is blamed, and the game stays", async (t) => {
  const tab = await open(t);
  await tab.tap("E5");
  await tab.atMove(2);
  const mend = await tab.fail('"show"');
  for (let reloads = 0; reloads < 2; reloads++) {
    await tab.page.reload();
    await tab.sees("#outage", "The engine has failed");
  }
  assert.match(await tab.download("Download .sgf file"), /;B\[ee\]/);
  mend();
  await tab.page.locator("#retry").dispatchEvent("click");
  await tab.atMove(2);
  await tab.library(1);
  assert.deepEqual(await tab.page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("unreadable"))), []);
});

test("the computer moves once the engine is back", async (t) => {
  const tab = await open(t, server.url);
  const mend = await tab.fail('"think"');
  await tab.tap("E5");
  await tab.sees("#outage", "The engine has failed");
  mend();
  await tab.atMove(2);
  assert.ok(await tab.page.locator("#outage").isHidden());
});

test("a change of scoring leaves the board where it is", async (t) => {
  const tab = await open(t);
  await tab.paste(SLIPS);
  await tab.press("Back");
  await tab.choose("Scoring", "Area (Chinese)");
  await tab.page.waitForFunction(() => localStorage.getItem("hoshi.game").includes("RU[Chinese]"));
  await tab.atMove(5);
});

test("a variation is resigned, or counted and accepted, and becomes the main line and back", async (t) => {
  const tab = await open(t);
  await tab.paste(wallsRecord("RE[W+T]"));
  await tab.press("Back");
  await tab.tap("G5");
  await tab.resign();
  await tab.sees("#status", "White wins by resignation");
  await tab.press("Undo move");
  await tab.sees("#status", "Black to play");
  await tab.press("Pass");
  await tab.press("Pass");
  await tab.press("Accept the score");
  await tab.sees("#status", "This variation is over: Black wins by 3.5");
  await tab.sees("#facts", "Result: W+T");
  await tab.press("Make it the main line");
  await tab.sees("#facts", "Result: B+3.5");
  await tab.page.getByRole("slider").fill("20");
  await tab.press("White pass");
  await tab.sees("#status", "This variation is over: White wins on time");
  await tab.press("Make it the main line");
  await tab.sees("#facts", "Result: W+T");
});
