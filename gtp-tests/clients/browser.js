// A headless browser, and the ways in which a player handles the page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before } from "node:test";
import { IS_FIREFOX, prepare, startBrowser, startServer, watchRequests } from "./hosts.js";

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
/** A game of two players on 9x9, which Black wins by 2.5. */
export const WALLS = Array.from({ length: 9 }, (_, row) => `E${row + 1} F${row + 1}`).join(" ");
export const wallsRecord = (facts = "") => `(;SZ[9]KM[6.5]RU[Japanese]${facts}${[..."abcdefghi"].map((row) => `;B[e${row}];W[f${row}]`).join("")};B[];W[])`;
export const sample = (name) => readFileSync(new URL(`../games/${name}`, import.meta.url), "utf8");

/** Firefox's protocol has no permissions for the clipboard. */
const BROWSER_OPTIONS = IS_FIREFOX ? {} : { permissions: ["clipboard-read", "clipboard-write"] };

export let server;
let browser;
before(async () => ([server, browser] = await Promise.all([startServer(), startBrowser()])));
after(() => Promise.all([server.stop(), browser.close()]));

/** A tab in a browser of its own, in which no script may fail. */
export async function open(t, url = server.url, options = {}) {
  const context = await browser.newContext({ ...BROWSER_OPTIONS, serviceWorkers: "block", ...options });
  if (!options.serviceWorkers) await prepare(context);
  const tab = await Tab.open(context, url);
  t.after(async () => {
    await context.close();
    assert.deepEqual(tab.problems, []);
  });
  return tab;
}

/** A tab of a browser that has stored these keys and values. */
export async function openWith(t, stored) {
  const tab = await open(t);
  await tab.page.evaluate((stored) => {
    for (const storage of [localStorage, sessionStorage]) storage.clear();
    for (const [key, value] of Object.entries(stored)) localStorage.setItem(key, value);
  }, stored);
  await tab.page.reload();
  await tab.page.locator("#board .frame").waitFor({ state: "attached" });
  return tab;
}

export class Tab {
  problems = [];

  static async open(context, url) {
    const tab = new Tab();
    tab.page = await context.newPage();
    tab.page.on("pageerror", (error) => tab.problems.push(error.message));
    tab.page.on("console", (line) => line.text().includes("Content Security Policy") && tab.problems.push(line.text()));
    await tab.page.goto(url);
    await tab.page.locator("#board .frame, #outage:not([hidden])").first().waitFor({ state: "attached" });
    return tab;
  }

  sees(selector, text) {
    return this.page.locator(selector, { hasText: text }).waitFor({ timeout: 20_000 });
  }

  atMove(number) {
    return this.sees("#terms", new RegExp(`move ${number}$`));
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true }).last();
  }

  press(name) {
    return this.button(name).click();
  }

  turnOn(name) {
    return this.page.getByRole("switch", { name }).check();
  }

  focused() {
    return this.page.evaluate(() => document.activeElement.id);
  }

  stored() {
    return this.page.evaluate(() => JSON.parse(localStorage.getItem("hoshi.game")));
  }

  /** The titles in the library, once it has so many games. */
  async library(length) {
    const titles = this.page.locator("#recent-games > * > :first-child");
    await this.page.waitForFunction((length) => document.querySelectorAll("#recent-games > *").length === length, length);
    return titles.allTextContents();
  }

  async download(name) {
    await this.unfold("Save and open");
    if (IS_FIREFOX) return this.#offeredFile(name);
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return readFileSync(await download.path(), "utf8");
  }

  /** Firefox does not tell Playwright of a download that a script has made. */
  async #offeredFile(name) {
    await this.page.evaluate(() => {
      // The site also makes blobs without a type, for its worker.
      const create = URL.createObjectURL;
      window.offered = new Promise((resolve) => (URL.createObjectURL = (file) => (file.type && resolve(file.text()), create(file))));
    });
    await this.press(name);
    return this.page.evaluate(() => window.offered);
  }

  /** Holds back the requests that contain `text`, until the function that it returns is called. */
  async hold(text) {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await watchRequests(this.page, (body) => body.includes(text) && released);
    return release;
  }

  async upload(name, file) {
    await this.unfold("Save and open");
    // Firefox does not tell Playwright of a picker, so the test sees for itself which one the button opens.
    await this.page.evaluate(() => {
      const divert = (event) => event.target.type === "file" && (event.preventDefault(), (window.picker = event.target));
      addEventListener("click", divert);
    });
    await this.press(name);
    const picker = await this.page.waitForFunction(() => window.picker);
    await picker.asElement().setInputFiles({ name: "file", mimeType: "application/octet-stream", buffer: Buffer.from(file) });
  }

  /** Has the requests that contain `text` fail, until the function that it returns is called. */
  async fail(text) {
    let isFailing = true;
    await watchRequests(this.page, (body) => (isFailing && body.includes(text) ? "fail" : null));
    return () => (isFailing = false);
  }

  box(setting) {
    return this.page.getByRole("combobox", { name: setting });
  }

  async choose(setting, label) {
    await this.box(setting).selectOption({ label });
  }

  /** Passes twice, although the borders are open. */
  async passEarly() {
    await this.press("Pass");
    await this.press("Pass anyway");
    await this.sees("#message", "passed");
    await this.press("Pass");
    await this.page.locator("#scoring").waitFor();
  }

  async resign() {
    await this.press("Resign");
    await this.page.click("#yes");
  }

  async review(name = "Review the game") {
    await this.press(name);
    await this.page.locator("#message", { hasText: "The review is finished" }).waitFor({ timeout: 120_000 });
  }

  isOnScreen(selector) {
    return this.page.locator(selector).evaluate((element) => {
      const { left, top, right, bottom, width } = element.getBoundingClientRect();
      return width > 0 && left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
    });
  }

  async twoPlayers() {
    await this.choose("Mode", "Two players");
    await this.sees("#status", "Black to play");
  }

  async locate(vertex) {
    const board = this.page.locator("#board");
    await board.locator(".frame").waitFor({ state: "attached" });
    await board.scrollIntoViewIfNeeded();
    return board.evaluate((svg, [letter, number]) => {
      const size = Number(svg.querySelector(".frame").getAttribute("height")) + 1;
      const { x, y } = new DOMPoint("ABCDEFGHJKLMNOPQRST".indexOf(letter), size - number).matrixTransform(svg.getScreenCTM());
      return [x, y];
    }, [vertex[0], vertex.slice(1)]);
  }

  async tap(vertices) {
    for (const vertex of vertices.split(" ")) await this.page.mouse.click(...(await this.locate(vertex)));
  }

  /** Playwright has no touches for Firefox, so there the page gets the events of one. */
  async touch(x, y) {
    if (!IS_FIREFOX) return this.page.touchscreen.tap(x, y);
    await this.page.evaluate(([clientX, clientY]) => {
      const target = document.elementFromPoint(clientX, clientY);
      for (const type of ["pointerdown", "pointerup", "click"]) {
        target.dispatchEvent(new PointerEvent(type, { clientX, clientY, pointerType: "touch", isPrimary: true, bubbles: true }));
      }
    }, [x, y]);
  }

  /** Firefox counts each of Playwright's clicks as a first one. */
  async doubleClick(x, y) {
    if (!IS_FIREFOX) return this.page.mouse.dblclick(x, y);
    await this.page.evaluate(([clientX, clientY]) => {
      for (const detail of [1, 2]) document.elementFromPoint(clientX, clientY).dispatchEvent(new MouseEvent("click", { clientX, clientY, detail, bubbles: true }));
    }, [x, y]);
  }

  async pressTwice(name) {
    await this.button(name).click({ trial: true });
    const { x, y, width, height } = await this.button(name).boundingBox();
    await this.doubleClick(x + width / 2, y + height / 2);
  }

  points(selector) {
    return this.page.locator(selector).evaluateAll((all) => all.map((circle) => circle.dataset.point).join(" "));
  }

  async unfold(section) {
    await this.page.locator("details:not([open]) summary", { hasText: section }).evaluateAll((all) => all[0]?.click());
  }

  async paste(sgf) {
    await this.unfold("Save and open");
    await this.page.getByLabel("Paste a game here").fill(sgf);
    await this.press("Import this SGF");
  }
}
