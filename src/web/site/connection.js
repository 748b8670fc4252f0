// Takes the place of the page's own connection.js where there is no server, and reaches the engine in workers.

import { element } from "./dom.js";
import { Outage } from "./outage.js";
import { Refusal } from "./refusal.js";
import * as shelf from "./shelf.js";

const MAX_NETWORK_MB = 500;
/** Each worker of a review holds its own copy of the networks, so a larger one keeps to a single worker. */
const MAX_SHARED_MB = 40;
const MOST_LANES = 4;

/** Those that thinkers are to have, by their names. @type {Map<string, Blob>} */
const networks = new Map();

/**
 * @typedef {{route: string, body: Blob, ticket: string, query: string}} Request
 * @typedef {{answer?: string, refusal?: string, crash?: string}} Reply
 */

/** A worker, which takes one request at a time. */
class Engine {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** The networks that its worker has been given. @type {WeakSet<Blob>} */
  #given = new WeakSet();

  /** @param {"clerk" | "thinker"} name */
  constructor(name) {
    this.name = name;
  }

  /**
   * @param {string} route
   * @param {Blob} body
   * @param {AbortSignal} [signal]
   */
  ask(route, body, signal) {
    const answer = this.#queue.then(async () => {
      for (const [name, file] of this.name === "thinker" ? networks : []) {
        if (!this.#given.has(file)) await this.#send(`network/${name}`, file);
      }
      return this.#send(route, body, signal);
    });
    this.#queue = answer.catch(() => {});
    return answer;
  }

  /**
   * A busy worker gets no messages, and shared memory would need special headers. So it has a
   * ticket, an address that it can fetch for as long as the answer is wanted.
   * @param {string} route
   * @param {Blob} body
   * @param {AbortSignal} [signal]
   */
  async #send(route, body, signal) {
    signal?.throwIfAborted();
    const ticket = URL.createObjectURL(new Blob());
    const withdraw = () => URL.revokeObjectURL(ticket);
    signal?.addEventListener("abort", withdraw);
    const { answer, refusal, crash } = await this.#exchange({ route, body, ticket, query: location.search });
    signal?.removeEventListener("abort", withdraw);
    withdraw();
    if (crash) {
      this.#worker?.terminate();
      this.#worker = undefined;
      this.#given = new WeakSet();
      if (networks.delete("own")) dispatchEvent(new Event("networkslost"));
      throw new Outage(crash);
    }
    signal?.throwIfAborted();
    if (refusal) throw new Refusal(refusal);
    this.#given.add(body);
    return answer;
  }

  /**
   * @param {Request} request
   * @returns {Promise<Reply>}
   */
  #exchange(request) {
    const worker = (this.#worker ??= new Worker("worker.js", { type: "module", name: this.name }));
    return new Promise((resolve) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = () => resolve({ crash: "it could not be loaded" });
      worker.postMessage(request);
    });
  }
}

/** The clerk answers at once while the thinker searches. */
const clerk = new Engine("clerk");
/** All but the first only help with reviews, and start at the first one. */
const thinkers = Array.from({ length: Math.min(Math.max(navigator.hardwareConcurrency || 1, 1), MOST_LANES) }, () => new Engine("thinker"));

export const lanes = () => ([...networks.values()].some(({ size }) => size > MAX_SHARED_MB << 20) ? 1 : thinkers.length);

export const isOffline = () => false;

/**
 * @param {string} route
 * @param {string | ArrayBuffer} body
 * @param {AbortSignal} [signal]
 */
export async function post(route, body, signal, lane = 0) {
  const blob = new Blob([body]);
  const answer = (await clerk.ask(route, blob, signal)) ?? (await thinkers[lane].ask(route, blob, signal));
  return JSON.parse(answer ?? "");
}

/**
 * @param {string} name
 * @param {Blob} file
 */
async function take(name, file) {
  await thinkers[0].ask(`network/${name}`, file);
  networks.set(name, file);
}

/** @type {((file: Blob) => Promise<boolean>) | null} Says whether the browser keeps it. */
export const openNetwork = async (file) => {
  if (file.size > MAX_NETWORK_MB << 20) throw new Refusal(`it is larger than the limit of ${MAX_NETWORK_MB} MB`);
  await take("own", file);
  return shelf.keep("own", file);
};

/** @type {((listener: {onProgress: (share: number) => void, onTaken: (name: string) => void}) => Promise<void>) | null} */
export const takeNetworks = async ({ onProgress, onTaken }) => {
  const own = await shelf.kept("own");
  if (own) await take("own", own).then(() => onTaken("own"), () => {});
  const kept = await shelf.kept("b10");
  const b10 = kept ?? (await shelf.downloadB10(onProgress));
  await take("b10", b10).catch(async (error) => {
    await shelf.forget("b10");
    throw error;
  });
  if (!kept) await shelf.keep("b10", b10);
  onTaken("b10");
};

/** @type {((name: string, signal: AbortSignal) => Promise<unknown>) | null} */
export const fetchNetwork = null;

element("status").textContent = "Loading the engine…";
// Only secure origins have service workers, and private windows may refuse them. The page works without.
navigator.serviceWorker?.register("offline.js").catch(() => {});
