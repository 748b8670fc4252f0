// Fetching and choosing a network on the page of `hoshi serve`.

import assert from "node:assert/strict";
import { once } from "node:events";
import { copyFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { open } from "./browser.js";
import { renamedNetwork, SITE, startServer } from "./hosts.js";

const skip = SITE && "the site has no server to fetch with";

test("a fetched network can be chosen, and stays chosen", { skip }, async (t) => {
  const file = renamedNetwork(t, "fetched");
  copyFileSync(file, join(dirname(file), "g170e-b15c192-s1672170752-d466197061.bin.gz"));
  const server = await startServer({ env: { HOSHI_HOME: dirname(file) } });
  t.after(server.stop);
  const tab = await open(t, server.url);
  await tab.choose("Level", "Strong: full strength");
  await tab.sees("#network", /^Network: hoshi/);
  await tab.choose("Network at full strength", "b15");
  await tab.sees("#network", /^Network: fetched$/);
  await tab.page.reload();
  await tab.sees("#network", /^Network: fetched$/);
});

test("one tap fetches b18, with its progress, and a download that is cancelled goes on from there", { skip }, async (t) => {
  const ranges = [];
  const mirror = createServer(({ headers }, response) => {
    ranges.push(headers.range);
    if (headers.range) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Length": 98e6 }).write(Buffer.alloc(3e6));
    const trickle = setInterval(() => response.write("x"), 20);
    response.on("close", () => clearInterval(trickle));
  });
  await once(mirror.listen(0, "127.0.0.1"), "listening");
  t.after(() => mirror.close().closeAllConnections());
  const env = { HOSHI_HOME: dirname(renamedNetwork(t, "none")), HOSHI_MIRROR: `http://127.0.0.1:${mirror.address().port}`, NO_PROXY: "127.0.0.1" };
  const server = await startServer({ env });
  t.after(server.stop);
  const tab = await open(t, server.url);
  await tab.press("Fetch a much stronger network (b18, 98 MB)");
  await tab.sees("#network-news", "3 of 98 MB");
  await tab.press("Cancel the download");
  await tab.sees("#network-news", "cancelled");
  await tab.press("Fetch a much stronger network (b18, 98 MB)");
  await tab.sees("#network-news", /cannot fetch b18.*404/s);
  assert.match(ranges[1], /^bytes=300\d{4}-$/);
});
