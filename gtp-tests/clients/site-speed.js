// A benchmark, not a test: the same searches by the site in HOSHI_SITE and by HOSHI with AVX2, on one thread.

import { startBrowser, startHoshi, startServer } from "./hosts.js";

const GAMES = { 9: ["ee", "cc", "gd", "df", "fg", "cf"], 19: ["pd", "dp", "qp", "dc", "ce", "oq"] };
const VISITS = 1000;

const [browser, site, native] = await Promise.all([startBrowser(), startServer({ visits: VISITS }), startHoshi({ port: 0, visits: VISITS }, "--kernel", "avx2")]);
const ways = { native: native.url, simd128: site.url, portable: `${site.url}&kernel=portable` };

/** Runs in the page. */
async function think(sgf) {
  const { step } = await import(new URL("api.js", location));
  const started = performance.now();
  await step({ sgf }, { type: "think", level: "strong" });
  return (performance.now() - started) / 1000;
}

const pages = {};
for (const [name, url] of Object.entries(ways)) await (pages[name] = await browser.newPage()).goto(url);
for (const [size, moves] of Object.entries(GAMES)) {
  const seconds = { native: 0, simd128: 0, portable: 0 };
  // The first search lets the browser compile. Each has its own komi, so that none finds another's tree.
  for (let count = 1; count <= moves.length; count += 1) {
    const sgf = `(;SZ[${size}]KM[${4 + count / 2}]${moves.slice(0, count).map((point, turn) => `;${"BW"[turn % 2]}[${point}]`).join("")})`;
    for (const name in ways) seconds[name] += (await pages[name].evaluate(think, sgf)) * Number(count > 1);
  }
  const figure = (name) => `${name} ${Math.round((VISITS * (moves.length - 1)) / seconds[name])} (${Math.round((100 * seconds.native) / seconds[name])}%)`;
  console.log(`${size}x${size}, visits a second: ${Object.keys(ways).map(figure).join(", ")}`);
}
await Promise.all([browser.close(), site.stop(), native.stop()]);
