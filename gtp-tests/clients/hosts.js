// The browser, and its two ways to reach the engine: `hoshi serve`, or the folder in HOSHI_SITE on a plain static host.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { chromium } from "playwright-core";

export const SITE = process.env.HOSHI_SITE;
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".wasm": "application/wasm" };

export function startBrowser() {
  const executablePath = process.env.CHROMIUM ?? String(execFileSync("which", ["chromium"])).trim();
  return chromium.launch({ executablePath, args: ["--disable-background-networking", "--disable-quic"] });
}

export async function startHoshi({ port, visits }, ...options) {
  const child = spawn(process.env.HOSHI, ["serve", "--no-open", "--port", port, "--weights", "built-in", "--visits", visits, "--threads", "1", "--seed", "1", ...options]);
  const [greeting] = await once(child.stdout, "data");
  const url = String(greeting).match(/http\S+/)[0];
  return { url, port: new URL(url).port, signal: (name) => child.kill(name), stop: () => child.kill() && once(child, "exit") };
}

/** The site is in a subfolder, as it is on GitHub Pages. */
async function startStaticHost({ port, visits }) {
  const host = createServer(async ({ url }, response) => {
    const [path] = url.split("?");
    const name = path === "/go/" ? "index.html" : basename(path);
    const file = path.startsWith("/go/") && (await readFile(join(SITE, name)).catch(() => null));
    response.writeHead(file ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "text/plain", "Cache-Control": "no-store" }).end(file || "");
  });
  await once(host.listen(port, "127.0.0.1"), "listening");
  ({ port } = host.address());
  return { url: `http://127.0.0.1:${port}/go/?visits=${visits}&seed=1`, port, stop: () => host.close().closeAllConnections() };
}

export const startServer = (options) => (SITE ? startStaticHost : startHoshi)({ port: 0, visits: 30, ...options });

/** The site's requests never reach the network, so its connection is wrapped for `watchRequests`. */
const WATCHED_CONNECTION = `
  import * as real from "./connection.js?real";
  export * from "./connection.js?real";
  export async function post(route, body, signal) {
    await window.beforeRequest(String(body));
    return real.post(route, body, signal);
  }`;
const watchers = new WeakMap();

export async function prepare(context) {
  if (!SITE) return;
  await context.exposeBinding("beforeRequest", ({ page }, body) => watchers.get(page)?.(body));
  await context.route("**/connection.js", (route) => route.fulfill({ contentType: TYPES[".js"], body: WATCHED_CONNECTION }));
}

/** Shows `watcher` the body of each request to the engine, and waits for what it returns. */
export async function watchRequests(page, watcher) {
  if (SITE) return watchers.set(page, watcher);
  await page.route("**/api/*", async (route) => {
    await watcher(route.request().postData());
    await route.continue().catch(() => {});
  });
}
