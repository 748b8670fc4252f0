// The browser, and its two ways to reach the engine: `hoshi serve`, or the folder in HOSHI_SITE on a plain static host.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { devNull, tmpdir } from "node:os";
import { basename, extname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { chromium, firefox } from "playwright-core";

export const SITE = process.env.HOSHI_SITE;
export const IS_FIREFOX = process.env.HOSHI_BROWSER === "firefox";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".wasm": "application/wasm" };

const which = (program) => String(execFileSync("which", [program])).trim();

export function startBrowser() {
  // An ordinary Firefox, which Playwright drives by WebDriver BiDi.
  if (IS_FIREFOX) return firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX ?? which("firefox-esr") });
  const executablePath = process.env.CHROMIUM ?? which("chromium");
  return chromium.launch({ executablePath, args: ["--disable-background-networking", "--disable-quic"] });
}

export async function startHoshi({ port, visits, weights = "built-in", env }, ...options) {
  const child = spawn(process.env.HOSHI, ["serve", "--no-open", "--port", port, "--weights", weights, "--visits", visits, "--threads", "1", "--seed", "1", ...options], { env: { ...process.env, HOSHI_HOME: devNull, ...env } });
  const [greeting] = await once(child.stdout, "data");
  const url = String(greeting).match(/http\S+/)[0];
  return { url, port: new URL(url).port, signal: (name) => child.kill(name), stop: () => child.kill() && once(child, "exit") };
}

/** The path of a file with the built-in network under another name, which lasts as long as the test. */
export function renamedNetwork(t, name) {
  const builtIn = gunzipSync(readFileSync(new URL("../../src/network/built_in.bin.gz", import.meta.url)));
  const folder = mkdtempSync(join(tmpdir(), "hoshi-"));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "network.bin"), Buffer.concat([Buffer.from(name), builtIn.subarray(builtIn.indexOf("\n"))]));
  return join(folder, "network.bin");
}

/** The site is in a subfolder, as it is on GitHub Pages. Most tests are quicker without its b10. */
async function startStaticHost({ port, visits, hasB10 }) {
  let withheld = null;
  const host = createServer(async ({ url }, response) => {
    const [path] = url.split("?");
    const name = path === "/go/" ? "index.html" : basename(path);
    const file = path.startsWith("/go/") && extname(name) !== withheld && (hasB10 || name !== "b10.bin") && (await readFile(join(SITE, name)).catch(() => null));
    response.writeHead(file ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "text/plain", "Cache-Control": "no-store" }).end(file || "");
  });
  await once(host.listen(port, "127.0.0.1"), "listening");
  ({ port } = host.address());
  return { url: `http://127.0.0.1:${port}/go/?visits=${visits}&seed=1`, port, withhold: (ending) => (withheld = ending), stop: () => host.close().closeAllConnections() };
}

export const startServer = (options) => (SITE ? startStaticHost : startHoshi)({ port: 0, visits: 30, ...options });

/** The site's requests never reach the network, and Firefox hides their bodies. So for `watchRequests` the connection is wrapped. */
const IS_WRAPPED = SITE || IS_FIREFOX;
const WATCHED_CONNECTION = `
  import * as real from "./connection.js?real";
  import { Outage } from "./outage.js";
  export * from "./connection.js?real";
  export async function post(route, body, ...rest) {
    if ((await window.beforeRequest(String(body))) === "fail") throw new Outage("it is made to");
    return real.post(route, body, ...rest);
  }`;
const watchers = new WeakMap();

export async function prepare(context) {
  if (!IS_WRAPPED) return;
  await context.exposeBinding("beforeRequest", ({ page }, body) => watchers.get(page)?.(body));
  await context.route("**/connection.js", (route) => route.fulfill({ contentType: TYPES[".js"], body: WATCHED_CONNECTION }));
}

/** Shows `watcher` the body of each request to the engine, and waits for what it returns. "fail" ends the request. */
export async function watchRequests(page, watcher) {
  if (IS_WRAPPED) return watchers.set(page, watcher);
  await page.route("**/api/*", async (route) => {
    const fails = (await watcher(route.request().postData())) === "fail";
    await (fails ? route.abort() : route.continue()).catch(() => {});
  });
}
