// A benchmark, not a test: the same searches by the site in HOSHI_SITE and by a release in HOSHI with AVX2, on one thread.
// Then the site reviews the record that the command line names.

import { readFileSync } from "node:fs";
import { startBrowser, startHoshi, startServer } from "./hosts.js";

const GAMES = { 9: ["ee", "cc", "gd", "df", "fg", "cf"], 19: ["pd", "dp", "qp", "dc", "ce", "oq"] };
const VISITS = 300;

const [browser, site, native] = await Promise.all([startBrowser(), startServer({ visits: VISITS, hasB10: true }), startHoshi({ port: 0, visits: VISITS }, "--kernel", "avx2")]);

/** Runs in the page. */
async function think([sgf, weights]) {
  const { chooseWeights, step } = await import(new URL("api.js", location));
  chooseWeights(weights);
  const started = performance.now();
  await step({ sgf }, { type: "think", level: "strong" });
  return (performance.now() - started) / 1000;
}

async function open(url) {
  const page = await browser.newPage();
  await page.goto(url);
  await page.locator("#weights option[value=b10]").waitFor({ state: "attached" });
  return page;
}

const pages = { native: await open(native.url), site: await open(site.url) };
for (const weights of ["built-in", "b10"]) {
  for (const [size, moves] of Object.entries(GAMES)) {
    const seconds = { native: 0, site: 0 };
    // The first search lets the browser compile. Each has its own komi, so that none finds another's tree.
    for (let count = 1; count <= moves.length; count += 1) {
      const sgf = `(;SZ[${size}]KM[${4 + count / 2}]${moves.slice(0, count).map((point, turn) => `;${"BW"[turn % 2]}[${point}]`).join("")})`;
      for (const name in pages) seconds[name] += (await pages[name].evaluate(think, [sgf, weights])) * Number(count > 1);
    }
    const figure = (name) => `${name} ${Math.round((VISITS * (moves.length - 1)) / seconds[name])} (${Math.round((100 * seconds.native) / seconds[name])}%)`;
    console.log(`${weights}, ${size}x${size}, visits a second: ${Object.keys(pages).map(figure).join(", ")}`);
  }
}

const page = await open(site.url);
await page.locator("summary", { hasText: "Save and open" }).evaluate((summary) => (summary.parentElement.open = true));
await page.getByLabel("Paste a game here").fill(readFileSync(process.argv[2], "utf8"));
await page.getByRole("button", { name: "Import this SGF" }).click();
await page.getByRole("button", { name: "Review the game" }).click();
const started = performance.now();
await page.locator("#message", { hasText: "The review is finished" }).waitFor({ timeout: 0 });
console.log(`${await page.locator("#reviewer").textContent()} It took ${Math.round((performance.now() - started) / 1000)} s.`);
await Promise.all([browser.close(), site.stop(), native.stop()]);
