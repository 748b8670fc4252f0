// A headless Chromium, and the ways in which a player handles the page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before } from "node:test";
import { prepare, startBrowser, startServer, watchRequests } from "./hosts.js";

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const sample = (name) => readFileSync(new URL(`../games/${name}`, import.meta.url), "utf8");

export let server;
let browser;
before(async () => ([server, browser] = await Promise.all([startServer(), startBrowser()])));
after(() => Promise.all([server.stop(), browser.close()]));

/** A tab in a browser of its own, in which no script may fail. */
export async function open(t, url = server.url, options = {}) {
  const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], serviceWorkers: "block", ...options });
  if (!options.serviceWorkers) await prepare(context);
  const tab = await Tab.open(context, url);
  t.after(async () => {
    await context.close();
    assert.deepEqual(tab.problems, []);
  });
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
    // The site has a status while its engine is still loading.
    await tab.page.locator("#board .frame").or(tab.page.locator("#message", { hasText: /\S/ })).first().waitFor({ state: "attached" });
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

  async download(name) {
    await this.unfold("Save and open");
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return readFileSync(await download.path(), "utf8");
  }

  /** Holds back the requests that contain `text`, until the function that it returns is called. */
  async hold(text) {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await watchRequests(this.page, (body) => body.includes(text) && released);
    return release;
  }

  async choose(setting, label) {
    await this.page.getByRole("combobox", { name: setting }).selectOption({ label });
  }

  async twoPlayers() {
    await this.choose("Mode", "Two players");
    await this.sees("#status", "Black to play");
  }

  async locate(vertex) {
    const board = this.page.locator("#board");
    await board.scrollIntoViewIfNeeded();
    return board.evaluate((svg, [letter, number]) => {
      const size = Number(svg.querySelector(".frame").getAttribute("width")) + 1;
      const { x, y } = new DOMPoint("ABCDEFGHJKLMNOPQRST".indexOf(letter), size - number).matrixTransform(svg.getScreenCTM());
      return [x, y];
    }, [vertex[0], vertex.slice(1)]);
  }

  async tap(vertices) {
    for (const vertex of vertices.split(" ")) await this.page.mouse.click(...(await this.locate(vertex)));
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
