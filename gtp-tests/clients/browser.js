// A server and a headless Chromium, and the ways in which a player handles the page.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chromium } from "playwright-core";

export async function startServer(...options) {
  const child = spawn(process.env.HOSHI, ["serve", "--no-open", "--port", "0", "--weights", "built-in", "--visits", "30", "--threads", "1", "--seed", "1", ...options]);
  const [greeting] = await once(child.stdout, "data");
  const url = String(greeting).match(/http\S+/)[0];
  return { url, port: new URL(url).port, stop: () => child.kill() && once(child, "exit") };
}

export function startBrowser() {
  const executablePath = process.env.CHROMIUM ?? String(execFileSync("which", ["chromium"])).trim();
  return chromium.launch({ executablePath, args: ["--disable-background-networking", "--disable-quic"] });
}

export class Tab {
  problems = [];

  static async open(context, url) {
    const tab = new Tab();
    tab.page = await context.newPage();
    tab.page.on("pageerror", (error) => tab.problems.push(error.message));
    tab.page.on("console", (line) => line.text().includes("Content Security Policy") && tab.problems.push(line.text()));
    await tab.page.goto(url);
    await tab.sees("#status", /./);
    return tab;
  }

  sees(selector, text) {
    return this.page.locator(selector, { hasText: text }).waitFor({ timeout: 20_000 });
  }

  atMove(number) {
    return this.sees("#terms", new RegExp(`move ${number}$`));
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).last().click();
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
