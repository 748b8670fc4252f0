// Reaches the server, says so when it does not answer, and carries on when it does again.

import { element } from "./dom.js";
import { Outage } from "./outage.js";
import { Refusal } from "./refusal.js";

const HEARTBEAT_MS = 1000;
const PATIENCE_MS = 3000;
const TRIES = 3;
/** The statuses that blame the request. */
const REFUSALS = [400, 413, 422];

/** Ends the requests that a stalled server would hold for ever. */
let contact = new AbortController();
/** @type {(() => void)[]} */
const waiting = [];

export const isOffline = () => contact.signal.aborted;

/** How many parts of a review are asked for at once. The server gives each all of its threads. */
export const lanes = () => 1;

/** The server takes a file from `--weights`. @type {((file: Blob) => Promise<boolean>) | null} */
export const openNetwork = null;

/** @type {((listener: {onProgress: (share: number) => void, onTaken: (name: string) => void}) => Promise<void>) | null} */
export const takeNetworks = null;

/** @type {((name: string, signal: AbortSignal) => Promise<unknown>) | null} */
export const fetchNetwork = (name, signal) => post("fetch", JSON.stringify({ name }), signal);

async function check() {
  const answers = await fetch("icon.svg", { signal: AbortSignal.timeout(PATIENCE_MS) }).then(({ ok }) => ok, () => false);
  element("offline").hidden = answers;
  if (!answers) contact.abort();
  else if (isOffline()) contact = new AbortController();
  if (answers) for (const resume of waiting.splice(0)) resume();
  return answers;
}

async function heartbeat() {
  await check();
  setTimeout(heartbeat, HEARTBEAT_MS);
}
setTimeout(heartbeat, HEARTBEAT_MS);

/**
 * The server keeps no game, so a request that was lost can be sent again.
 * @type {(route: string, body: string | ArrayBuffer, signal?: AbortSignal, lane?: number) => Promise<any>}
 */
export async function post(route, body, signal) {
  for (let tries = 0; tries < TRIES; ) {
    try {
      const response = await fetch(`api/${route}`, { method: "POST", body, signal: AbortSignal.any([contact.signal, signal ?? contact.signal]) });
      const answer = await response.json();
      signal?.throwIfAborted();
      if (response.ok) return answer;
      if (REFUSALS.includes(response.status)) throw new Refusal(answer.error);
    } catch (error) {
      if (error instanceof Refusal || signal?.aborted) throw error;
    }
    if (await check()) tries += 1;
    else await new Promise((resume) => waiting.push(() => resume(null)));
  }
  throw new Outage("the server does not answer this request");
}
