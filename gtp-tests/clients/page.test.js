// Drives the real page in headless Chromium.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { startBrowser, startServer, Tab } from "./browser.js";

let server, browser;
before(async () => ([server, browser] = await Promise.all([startServer(), startBrowser()])));
after(() => Promise.all([server.stop(), browser.close()]));

async function open(t, url = server.url, options = {}) {
  const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
  const tab = await Tab.open(context, url);
  t.after(async () => {
    await context.close();
    assert.deepEqual(tab.problems, []);
  });
  return tab;
}

test("a whole game against the computer, led by hints", async (t) => {
  const tab = await open(t);
  await tab.choose("Level", "Beginner");
  for (let move = 0; !/wins|draw/.test(await tab.page.textContent("#status")); move += 2) {
    await tab.press("Hint");
    await tab.sees("#message", "Hint:");
    const vertex = await tab.points(".hint");
    await (vertex ? tab.tap(vertex) : tab.press("Pass"));
    await Promise.any([tab.atMove(move + 2), tab.sees("#status", /wins|draw/)]);
  }
  assert.match(await tab.page.textContent("#message"), /passed|The computer resigned/);
  assert.match(await tab.page.textContent("#status"), /Black wins/);
});

test("the keyboard plays, and moves are spoken and marked", async (t) => {
  const tab = await open(t);
  await tab.page.focus("#board");
  for (const key of ["ArrowLeft", "ArrowUp", "ArrowUp", "Enter"]) await tab.page.keyboard.press(key);
  await tab.atMove(2);
  assert.equal(await tab.points("#stones .Black"), "D7");
  assert.equal(await tab.points(".last"), await tab.points("#stones .White"));
  await tab.sees("#spoken", /D7, empty.*You played D7.*The computer played/);
  await tab.sees("#network", /^Network: hoshi-b\d+/);
  await tab.page.mouse.move(...(await tab.locate("A1")));
  assert.equal(await tab.points(".ghost"), "A1");
});

test("each refusal says why, and two players undo one move", async (t) => {
  const tab = await open(t);
  await tab.twoPlayers();
  await tab.tap("A2 A2");
  await tab.sees("#message", "taken");
  await tab.tap("B2 B1 A1");
  await tab.sees("#message", "suicide");
  await tab.tap("C1 E5 A1 B1");
  await tab.sees("#message", "a ko");
  await tab.sees("#player-White", "Captures: 1");
  await tab.press("Undo move");
  await tab.atMove(5);
  assert.equal(await tab.points("#stones .Black"), "E5 A2 B1");
});

test("undo takes back both moves, or stops the computer thinking", async (t) => {
  const tab = await open(t);
  await tab.tap("E5");
  await tab.atMove(2);
  await tab.press("Undo move");
  await tab.atMove(0);

  const slow = await startServer("--visits", "2000000000");
  t.after(slow.stop);
  const other = await open(t, slow.url);
  await other.tap("E5");
  await other.sees("#status", "thinking");
  await other.press("Undo move");
  await other.sees("#status", "Your turn");
  await other.page.getByRole("switch").check();
  await other.sees("#estimate", /win rate \d+%/);
  assert.equal(await other.points("#stones .Black"), "");
});

test("a handicap lowers komi and has White start, and resigning asks first", async (t) => {
  const tab = await open(t);
  await tab.choose("Handicap", "4");
  await tab.sees("#terms", "handicap 4 · komi 0.5 · move 1");
  assert.equal(await tab.points("#stones .Black"), "C7 G7 C3 G3");
  await tab.press("Resign");
  await tab.press("Cancel");
  await tab.sees("#status", "Your turn");
  await tab.press("Resign");
  await tab.page.click("#yes");
  await tab.sees("#status", "White wins by resignation");
});

test("a game outlives a reload, another tab and a restart of the server", async (t) => {
  const first = await startServer();
  const tab = await open(t, first.url);
  await tab.twoPlayers();
  await tab.tap("C3 G7");
  await tab.atMove(2);
  const second = await Tab.open(tab.page.context(), first.url);
  await second.tap("E5");
  await second.atMove(3);
  await tab.page.reload();
  await tab.atMove(2);

  await first.stop();
  await tab.page.locator("#offline").waitFor();
  t.after((await startServer("--port", first.port)).stop);
  await tab.page.locator("#offline").waitFor({ state: "hidden" });
  await tab.tap("D4");
  await tab.atMove(3);
  assert.equal(await tab.points("#stones .Black"), "D4 C3");
});

test("version 1 of the stored game opens, and an unknown one is set aside", async (t) => {
  const stored = (game) => ({ storageState: { origins: [{ origin: server.url, localStorage: [{ name: "hoshi.game", value: JSON.stringify(game) }] }] } });
  const game = { version: 1, sgf: "(;SZ[9];B[ee];W[];B[])", dead: [40], accepted: true, human: null, level: "easy", showEstimate: false };
  const tab = await open(t, server.url, stored(game));
  await tab.sees("#status", "Game over");
  assert.equal(await tab.points(".dead"), "E5");

  const later = await open(t, server.url, stored({ ...game, version: 99 }));
  await later.sees("#message", "set aside");
  assert.ok(await later.page.evaluate(() => Object.values(localStorage).some((text) => text.includes('"version":99'))));
});

test("SGF goes out and comes in, as text and in old charsets", async (t) => {
  const tab = await open(t);
  await tab.twoPlayers();
  await tab.tap("C3");
  await tab.unfold("Save and open");
  const [download] = await Promise.all([tab.page.waitForEvent("download"), tab.press("Download .sgf file")]);
  const saved = readFileSync(await download.path(), "utf8");
  assert.match(saved, /SZ\[9\].*;B\[cg\]\)/s);
  await tab.press("Copy SGF");
  await tab.sees("#message", "copied");
  assert.equal(await tab.page.evaluate(() => navigator.clipboard.readText()), saved.trim());

  await tab.paste("(;SZ[9];B[aa];W[aa])");
  await tab.sees("#message", "move 2");
  await tab.paste("(;SZ[13]PB[<img src=x>];B[aa];W[bb])");
  await tab.press("Cancel");
  assert.equal(await tab.points("#stones .Black"), "C3");
  await tab.press("Import this SGF");
  await tab.press("Replace it");
  await tab.sees("#player-Black", "<img src=x>");

  await tab.paste("(;SZ[13]KM[<b>lots];B[aa])");
  await tab.press("Replace it");
  await tab.sees("#message", "KM[<b>lots] is not understood");

  const buffer = Buffer.from("(;CA[Shift_JIS]PW[\x83\x5c]SZ[19];B[dd])", "latin1");
  const [chooser] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.press("Open an .sgf file")]);
  await chooser.setFiles({ name: "old.sgf", mimeType: "application/x-go-sgf", buffer });
  await tab.press("Replace it");
  await tab.sees("#player-White", "ソ");
  assert.equal(await tab.points("#stones .Black"), "D16");
});

test("a group that the judge cannot settle is named while counting", async (t) => {
  const tab = await open(t);
  await tab.twoPlayers();
  await tab.paste("(;SZ[7]AB[da][ab:db][ad:gd]AW[ea:eb][fa][gb][ac:gc];B[];W[])");
  await tab.sees("#unsure", "not sure about the stones at D7");
});

test("the worked example is counted, corrected, resumed and accepted, on a phone", async (t) => {
  const tab = await open(t, server.url, { viewport: { width: 360, height: 740 } });
  await tab.twoPlayers();
  await tab.paste(readFileSync(new URL("../games/example.sgf", import.meta.url), "utf8"));
  await tab.atMove(21);
  await tab.press("Pass");
  await tab.press("Pass");
  await tab.sees("#status", "White wins by 16.5");
  assert.equal(await tab.points(".dead"), "B5 H5");
  const rows = async () => (await tab.page.locator("#score-rows tr").allInnerTexts()).map((row) => row.replace(/\s+/g, " "));
  assert.deepEqual(await rows(), ["Territory 26 36", "Captures 0 0", "Dead stones 1 1", "Komi 0 6.5", "Total 27 43.5"]);

  await tab.tap("H5");
  await tab.sees("#status", "Black wins by 20.5");
  await tab.press("Undo move");
  await tab.sees("#status", "Black to play");
  await tab.press("Pass");
  await tab.choose("Scoring", "Area (Chinese)");
  await tab.sees("#status", "White wins by 15.5");
  assert.deepEqual(await rows(), ["Territory 26 36", "Living stones 10 9", "Komi 0 6.5", "Total 36 51.5"]);
  await tab.press("Accept the score");
  await tab.sees("#status", "Game over: White wins by 15.5");
  assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth), 360);
});
