// What only the page with no server does.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { gunzipSync } from "node:zlib";
import { open, server } from "./browser.js";
import { SITE, startServer } from "./hosts.js";

async function openNetwork(tab, buffer) {
  const [chooser] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.press("Open a KataGo network")]);
  await chooser.setFiles({ name: "network.bin", mimeType: "application/octet-stream", buffer });
}

describe("the site", { skip: !SITE && "HOSHI_SITE names no folder" }, () => {
  test("is under 8 MB", () => {
    assert.ok(readdirSync(SITE).reduce((bytes, name) => bytes + statSync(join(SITE, name)).size, 0) < 8e6);
  });

  test("works offline after one visit, and still reads its address", async (t) => {
    const host = await startServer();
    const tab = await open(t, host.url, { serviceWorkers: "allow" });
    await tab.page.waitForFunction(() => navigator.serviceWorker.controller).finally(host.stop);
    await tab.page.reload();
    await tab.sees("#status", "Your turn");
    await tab.tap("E5");
    await tab.atMove(2);
    await tab.page.goto(`${host.url}&time=soon`);
    await tab.sees("#message", "time=soon");
  });

  test("steps through the game while the engine thinks", async (t) => {
    const tab = await open(t, server.url.replace(/visits=\d+/, "visits=2000000000"));
    await tab.tap("E5");
    await tab.sees("#status", "thinking");
    await tab.press("First");
    await tab.atMove(0);
  });

  test("plays with a network from the disk, and keeps it when another is refused", async (t) => {
    const builtIn = gunzipSync(readFileSync(new URL("../../src/network/built_in.bin.gz", import.meta.url)));
    const renamed = Buffer.concat([Buffer.from("<i>mine</i>"), builtIn.subarray(builtIn.indexOf("\n"))]);
    const tab = await open(t);
    await openNetwork(tab, renamed);
    await tab.sees("#network", /^Network: <i>mine<.i>$/);
    await openNetwork(tab, renamed.subarray(0, 100_000));
    await tab.sees("#message", "That network cannot be opened");
    await tab.tap("E5");
    await tab.atMove(2);
    await tab.sees("#network", /^Network: <i>mine<.i>$/);
  });

  test("explains a bad setting in its address", async (t) => {
    const tab = await open(t, `${server.url}&time=soon`);
    await tab.sees("#message", "time=soon in the address is not understood");
  });
});
