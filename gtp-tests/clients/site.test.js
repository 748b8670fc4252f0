// What only the page with no server does.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { open, server } from "./browser.js";
import { renamedNetwork, SITE, startServer } from "./hosts.js";

const openNetwork = (tab, buffer) => tab.upload("Open a KataGo network", buffer);

describe("the site", { skip: !SITE && "HOSHI_SITE names no folder" }, () => {
  test("is under 8 MB without b10", () => {
    assert.ok(readdirSync(SITE).filter((name) => name !== "b10.bin").reduce((bytes, name) => bytes + statSync(join(SITE, name)).size, 0) < 8e6);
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
    await tab.sees("#outage", "time=soon");
  });

  test("takes b10 in the background, reviews with it, and keeps it for use offline", async (t) => {
    const host = await startServer({ visits: 2, hasB10: true });
    const tab = await open(t, host.url, { serviceWorkers: "allow" });
    await tab.sees("#network", "b10c128");
    await tab.page.waitForFunction(() => navigator.serviceWorker.controller).finally(host.stop);
    await tab.page.reload();
    await tab.sees("#network", "b10c128");
    await tab.paste("(;SZ[9];B[ee];W[aa];B[cc];W[gg];B[gc];W[cg])");
    await tab.review();
    await tab.sees("#reviewer", /^Reviewed by g170-b10c128\S+, with/);
  });

  test("says so if b10 cannot be had, and plays on", async (t) => {
    const tab = await open(t);
    await tab.sees("#network-news", "could not be fetched");
    await tab.tap("E5");
    await tab.atMove(2);
  });

  test("steps through the game while the engine thinks", async (t) => {
    const tab = await open(t, server.url.replace(/visits=\d+/, "visits=2000000000"));
    await tab.tap("E5");
    await tab.sees("#status", "thinking");
    await tab.press("First");
    await tab.atMove(0);
  });

  test("plays with a network from the disk, and keeps it when another is refused and after a reload", async (t) => {
    const renamed = readFileSync(renamedNetwork(t, "<i>mine</i>"));
    const tab = await open(t);
    await openNetwork(tab, renamed);
    await tab.sees("#network", /^Network: <i>mine<.i>$/);
    await openNetwork(tab, renamed.subarray(0, 100_000));
    await tab.sees("#message", "That network cannot be opened");
    await tab.tap("E5");
    await tab.atMove(2);
    await tab.sees("#network", /^Network: <i>mine<.i>$/);
    await tab.page.reload();
    await tab.sees("#network", /^Network: <i>mine<.i>$/);
  });

  test("blames an engine that does not load, keeps the game, and tries again", async (t) => {
    const host = await startServer();
    t.after(host.stop);
    const tab = await open(t, host.url);
    await tab.tap("E5");
    await tab.atMove(2);
    host.withhold(".wasm");
    await tab.page.reload();
    await tab.sees("#outage", "could not be loaded");
    host.withhold(null);
    await tab.atMove(2);
    await tab.library(1);
  });

  test("explains a bad setting in its address", async (t) => {
    const tab = await open(t, `${server.url}&time=soon`);
    await tab.sees("#outage", "time=soon in the address is not understood");
  });
});
