// The page on a phone, and by keys alone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open, PHONE, sample, server, WALLS } from "./browser.js";

for (const [width, height] of [[360, 640], [640, 360], [800, 360]]) {
  test(`at ${width} by ${height} nothing is cut off, and the board and main buttons fit`, async (t) => {
    const tab = await open(t, server.url, { ...PHONE, viewport: { width, height } });
    const assertFits = async (...others) => {
      await tab.page.evaluate(() => scrollTo(0, 0));
      for (const id of ["board", "first", "last", "slider", "pass", "undo", "hint", "resign", ...others]) {
        assert.ok(await tab.isOnScreen(`#${id}`), id);
      }
      const cutOff = await tab.page.$$eval("html, main :not(svg, svg *)", (all) =>
        all.filter((element) => element.scrollWidth > element.clientWidth + 1 && element.clientWidth > 0).map((element) => element.outerHTML.slice(0, 60)),
      );
      assert.deepEqual(cutOff, []);
    };
    await tab.choose("Level", "20 kyu");
    await tab.choose("Board", "19 × 19");
    await tab.sees("#terms", "19 × 19");
    await assertFits("take-lesson");
    await tab.paste(sample("example.sgf").replace("SZ[9]", "SZ[9]PB[Wolfeschlegelsteinhausen]").replace(/\)\s*$/, ";W[];B[])"));
    await tab.sees("#status", "Counting");
    await assertFits("accept");
  });
}

test("on a large board a touch aims, clear of the finger, and a second one plays", async (t) => {
  const tab = await open(t, server.url, PHONE);
  await tab.twoPlayers();
  await tab.touch(...(await tab.locate("E5")));
  await tab.atMove(1);
  await tab.press("Undo move");
  await tab.choose("Board", "19 × 19");
  await tab.sees("#terms", "19 × 19");
  for (const vertex of ["A19", "T1", "D4"]) {
    const [x, y] = await tab.locate(vertex);
    await tab.touch(x, y);
    await tab.sees("#pointer .label", vertex);
    const badge = await tab.page.locator(".badge").boundingBox();
    assert.ok(Math.hypot(badge.x + badge.width / 2 - x, badge.y + badge.height / 2 - y) > 50, vertex);
    assert.ok(await tab.isOnScreen(".badge"), vertex);
  }
  await tab.atMove(0);
  const [x, y] = await tab.locate("D4");
  await tab.touch(x + 6, y);
  await tab.atMove(1);
  assert.equal(await tab.points("#stones .Black"), "D4");
});

test("a message shows where the page is scrolled to", async (t) => {
  const tab = await open(t, server.url, { viewport: { width: 360, height: 400 } });
  await tab.paste("junk");
  await tab.sees("#message", "cannot be opened");
  assert.ok(await tab.isOnScreen("#message"));
  await tab.tap("E5");
  await tab.atMove(2);
  await tab.page.evaluate(() => scrollTo(0, 0));
  await tab.tap("E5");
  await tab.sees("#message", "taken");
  assert.ok(await tab.isOnScreen("#message"));
});

test("the focus outlasts a button's use, a dialog, and a button that goes", async (t) => {
  const tab = await open(t);
  await tab.twoPlayers();
  const enter = () => tab.page.keyboard.press("Enter");
  await tab.tap(WALLS);
  await tab.atMove(18);
  await tab.button("Resign").focus();
  await enter();
  await tab.page.focus("#yes");
  await enter();
  await tab.sees("#status", "resignation");
  assert.equal(await tab.focused(), "resign");
  await tab.press("Undo move");
  await tab.sees("#status", "Black to play");
  await tab.button("Pass").focus();
  await enter().then(enter).then(() => tab.atMove(20));
  assert.ok(await tab.button("Pass").isDisabled());
  assert.equal(await tab.focused(), "pass");
  await tab.button("Accept the score").focus();
  await enter();
  await tab.sees("#status", "Game over");
  assert.equal(await tab.focused(), "start-review");
  await tab.page.keyboard.press("ArrowLeft");
  await tab.sees("#spoken", "Move 19: Black pass.");
});

const SMALL_PHONE = { ...PHONE, viewport: { width: 375, height: 667 } };

async function touch(tab, vertex, offset = 0) {
  const [x, y] = await tab.locate(vertex);
  await tab.touch(x + offset, y);
}

test("a touch nearer to another point aims anew, one outside cancels, and a taken point is refused at once", async (t) => {
  const tab = await open(t, server.url, SMALL_PHONE);
  await tab.paste("(;SZ[19];B[dd])");
  await tab.atMove(1);
  await touch(tab, "D4");
  await touch(tab, "D4", 12);
  await tab.sees("#pointer .label", "E4");
  await tab.touch(5, 5);
  assert.equal(await tab.page.locator(".badge").count(), 0);
  await touch(tab, "E4");
  await tab.sees("#message", "Touch E4 again");
  await touch(tab, "D16");
  await tab.sees("#message", "taken");
  assert.equal(await tab.page.locator(".badge").count(), 0);
  await tab.atMove(1);
});

test("counting on a large board is aimed too", async (t) => {
  const tab = await open(t, server.url, SMALL_PHONE);
  await tab.paste("(;SZ[13]AB[fa:fm]AW[ga:gm][aa];B[];W[])");
  await tab.sees("#status", "Counting");
  await touch(tab, "A13");
  await tab.sees("#message", "Touch A13 again to mark its group alive");
  assert.equal(await tab.points(".dead"), "A13");
  await touch(tab, "A13");
  await tab.sees("#message", "is marked alive");
});

test("a new or opened game brings the board into view, and what is touched is 44 px high", async (t) => {
  const tab = await open(t, server.url, SMALL_PHONE);
  await tab.paste("(;SZ[9]RE[B+R];B[ee](;W[cc])(;W[gg]))");
  await tab.sees("#message", "opened");
  assert.ok(await tab.isOnScreen("#board"));
  await tab.library(1);
  const low = await tab.page.$$eval("button, select, summary, .switch, input[type=number]", (all) =>
    all.filter((it) => it.checkVisibility() && it.getBoundingClientRect().height < 44).map((it) => it.textContent),
  );
  assert.deepEqual(low, []);
  await tab.press("New game");
  await tab.sees("#message", "A new game");
  assert.ok(await tab.isOnScreen("#board"));
});
