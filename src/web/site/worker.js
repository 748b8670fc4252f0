// Runs the engine for connection.js, off the page's thread.

import start, { Hoshi } from "./engine.js";

const TICKET_CHECK_MS = 100;

/** @type {Promise<Hoshi> | undefined} */
let engine;
let interest = { ticket: "", checkedAt: 0, isAlive: true };

/** The engine calls this between visits. */
function isWanted() {
  if (interest.isAlive && performance.now() - interest.checkedAt > TICKET_CHECK_MS) {
    const request = new XMLHttpRequest();
    request.open("GET", interest.ticket, false);
    try {
      request.send();
    } catch {
      interest.isAlive = false;
    }
    interest.checkedAt = performance.now();
  }
  return interest.isAlive;
}
Object.assign(self, { isWanted });

/** @param {{route: string, body: Blob, ticket: string, query: string}} request */
async function answer({ route, body, ticket, query }) {
  const [time, visits, seed, kernel] = ["time", "visits", "seed", "kernel"].map((name) => new URLSearchParams(query).get(name));
  engine ??= start().then(() => new Hoshi(time, visits, seed, kernel));
  // Whatever stops it from starting is no fault of the request.
  const hoshi = await engine.catch((cause) => Promise.reject(typeof cause === "string" ? new Error(cause) : cause));
  const buffer = await body.arrayBuffer().catch(() => Promise.reject("it cannot be read"));
  const bytes = new Uint8Array(buffer);
  interest = { ticket, checkedAt: performance.now(), isAlive: true };
  const [kind, name] = route.split("/");
  return kind === "network" ? hoshi.openNetwork(name, bytes) : hoshi.answer(route, bytes, self.name === "thinker");
}

/**
 * The engine refuses with a string. After anything else it cannot go on.
 * @param {unknown} error
 */
function explain(error) {
  if (typeof error === "string") return { refusal: error };
  if (error instanceof WebAssembly.CompileError) return { crash: "it needs WebAssembly with SIMD, and a whole copy of its file" };
  if (error instanceof WebAssembly.RuntimeError) return { crash: "it has stopped, most likely for want of memory, and goes on without any network from your disk" };
  return { crash: `it could not be loaded: ${error instanceof Error ? error.message : error}` };
}

self.onmessage = async ({ data }) => self.postMessage(await answer(data).then((answer) => ({ answer }), explain));
