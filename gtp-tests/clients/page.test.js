// Playing, counting, storing and saving on the real page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open, sample, server, Tab, WALLS } from "./browser.js";
import { SITE, startServer, watchRequests } from "./hosts.js";

test("a whole game against the computer, led by hints", async (t) => {
  const tab = await open(t);
  await tab.choose("Level", "Beginner: about 20 kyu");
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

  const slow = await startServer({ visits: 2_000_000_000 });
  t.after(slow.stop);
  const other = await open(t, slow.url);
  await other.tap("E5");
  await other.sees("#status", "thinking");
  await other.press("Undo move");
  await other.sees("#status", "Your turn");
  await other.turnOn("Territory estimate");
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
  if (!SITE) await tab.page.locator("#offline").waitFor();
  t.after((await startServer({ port: first.port })).stop);
  await tab.page.locator("#offline").waitFor({ state: "hidden" });
  await tab.tap("D4");
  await tab.atMove(3);
  assert.equal(await tab.points("#stones .Black"), "D4 C3");
});

test("SGF goes out and comes in, as text and in old charsets", async (t) => {
  const tab = await open(t);
  await tab.twoPlayers();
  await tab.tap("C3");
  const saved = await tab.download("Download .sgf file");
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
  await tab.upload("Open an .sgf file", buffer);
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
  await tab.paste(sample("example.sgf"));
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
  assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth), 0);
});

async function counted(t) {
  const tab = await open(t);
  await tab.paste(sample("example.sgf"));
  await tab.atMove(21);
  await tab.press("Pass");
  await tab.press("Pass");
  await tab.sees("#status", "Counting: White wins by 16.5");
  return tab;
}

test("corrected dead stones and the agreed result come back from the file", async (t) => {
  const tab = await counted(t);
  await tab.tap("H5");
  await tab.press("Accept the score");
  await tab.sees("#status", "Game over: Black wins by 20.5");
  const saved = await tab.download("Download .sgf file");
  assert.match(saved, /RE\[B\+20.5\].*TB\[.*TW\[/s);

  const other = await open(t);
  await other.paste(saved);
  await other.sees("#status", "Game over: Black wins by 20.5");
  assert.equal(await other.points(".dead"), "B5");
  assert.equal(await other.download("Download .sgf file"), saved);
});

test("an accepted result outlasts a change of scoring, which the next game takes", async (t) => {
  const tab = await counted(t);
  await tab.press("Accept the score");
  await tab.choose("Scoring", "Area (Chinese)");
  await tab.sees("#message", "new game");
  await tab.sees("#status", "Game over: White wins by 16.5");
  await tab.press("New game");
  await tab.atMove(0);
  assert.match((await tab.stored()).sgf, /RU\[Chinese\]/);
});

test("a double click acts once on Pass, Undo and a group", async (t) => {
  const tab = await open(t);
  await tab.twoPlayers();
  await tab.tap(WALLS);
  await tab.pressTwice("Pass");
  await tab.tap("G3");
  await tab.sees("#message", "White played G3");
  await tab.pressTwice("Undo move");
  await tab.tap("G4");
  await tab.sees("#message", "White played G4");
  await tab.atMove(20);

  const ended = await counted(t);
  await ended.doubleClick(...(await ended.locate("H5")));
  await ended.press("Accept the score");
  await ended.sees("#status", "Game over: Black wins by 20.5");
});

test("the game of a closed tab, and a replaced one, can be reopened", async (t) => {
  const first = await open(t);
  await first.twoPlayers();
  await first.tap("C3 G7");
  await first.atMove(2);
  const second = await Tab.open(first.page.context(), server.url);
  await second.press("Undo move");
  await second.tap("E5 D4");
  await second.atMove(3);
  await first.page.close();

  await second.press(/2 moves/);
  await second.atMove(2);
  assert.equal(await second.points("#stones .White"), "G7");
  await second.press("New game");
  await second.press("Replace it");
  await second.atMove(0);
  await second.page.reload();
  await second.press(/3 moves/);
  await second.atMove(3);
  assert.equal(await second.points("#stones .White"), "E5");
  await second.library(2);
});

test("two early passes give an estimate, and say so", async (t) => {
  const tab = await open(t);
  await tab.twoPlayers();
  await tab.tap("C3 G7");
  await tab.passEarly();
  await tab.sees("#unfinished", /unfinished.*estimate/);
  await tab.sees("#count-name", "Territory estimate");
  assert.ok(await (await counted(t)).page.locator("#unfinished").isHidden());
});

test("a hint arrives although the estimate was switched on meanwhile", async (t) => {
  const tab = await open(t);
  const release = await tab.hold('"hint"');
  await tab.press("Hint");
  await tab.turnOn("Territory estimate");
  await tab.sees("#estimate", "win rate");
  release();
  await tab.sees("#message", "Hint: try");
});

test("one game's estimate is not shown for another", async (t) => {
  const tab = await open(t);
  await tab.turnOn("Territory estimate");
  await tab.sees("#estimate", "win rate");
  const release = await tab.hold('"estimate"');
  await tab.paste(sample("example.sgf"));
  await tab.atMove(21);
  assert.doesNotMatch(await tab.page.innerText("#estimate"), /\d/);
  release();
  await tab.sees("#estimate", "White leads");
});

test("undo resumes a game that was resigned while the computer was thinking", async (t) => {
  const tab = await open(t);
  const release = await tab.hold('"think"');
  await tab.choose("You play", "White");
  await tab.sees("#status", "thinking");
  await tab.press("Resign");
  await tab.page.click("#yes");
  await tab.sees("#status", "Black wins by resignation");
  await tab.press("Undo move");
  await tab.sees("#status", "thinking");
  await tab.page.reload();
  release();
  await tab.atMove(1);
});

test("a handicap makes any komi a half, which can then be changed", async (t) => {
  const tab = await open(t);
  const komi = tab.page.getByLabel("Komi");
  await komi.fill("7");
  await tab.choose("Handicap", "2");
  await tab.sees("#terms", "handicap 2 · komi 0.5");
  await komi.selectText();
  await komi.pressSequentially("3.5");
  await komi.press("Tab");
  await tab.sees("#terms", "handicap 2 · komi 3.5");
});

test("a server that stalls is reported, and the move is made when it wakes", { skip: SITE && "the site has no server" }, async (t) => {
  const stalling = await startServer();
  t.after(() => (stalling.signal("SIGCONT"), stalling.stop()));
  const tab = await open(t, stalling.url);
  stalling.signal("SIGSTOP");
  await tab.tap("E5");
  await tab.page.locator("#offline").waitFor();
  stalling.signal("SIGCONT");
  await tab.page.locator("#offline").waitFor({ state: "hidden" });
  await tab.atMove(2);
});

test("a rank and teaching can be chosen, and the network is named", async (t) => {
  const tab = await open(t);
  await tab.sees("#network", /^Network: hoshi-b\d+c\d+$/);
  await tab.choose("Level", "12 kyu");
  await tab.sees("#player-White", "Hoshi, 12k");
  await tab.turnOn("Teaching game");
  const actions = [];
  await watchRequests(tab.page, (body) => actions.push(JSON.parse(body).action));
  await tab.tap("E5");
  await tab.atMove(2);
  assert.deepEqual(actions.find(({ type }) => type === "think"), { type: "think", level: "12k", teach: true });
  await tab.page.reload();
  await tab.sees("#player-White", "Hoshi, teaching");
  assert.equal(await tab.box("Level").inputValue(), "12k");
});
