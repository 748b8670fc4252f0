// Takes the place of the page's own connection.js where there is no server, and reaches the engine in two workers.

import { element } from "./dom.js";
import { Outage } from "./outage.js";
import { Refusal } from "./refusal.js";

const MAX_NETWORK_MB = 500;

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
    const answer = this.#queue.then(() => this.#send(route, body, signal));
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
      throw new Outage(crash);
    }
    signal?.throwIfAborted();
    if (refusal) throw new Refusal(refusal);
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
const thinker = new Engine("thinker");

export const isOffline = () => false;

/**
 * @param {string} route
 * @param {string | ArrayBuffer} body
 * @param {AbortSignal} [signal]
 */
export async function post(route, body, signal) {
  const blob = new Blob([body]);
  const answer = (await clerk.ask(route, blob, signal)) ?? (await thinker.ask(route, blob, signal));
  return JSON.parse(answer ?? "");
}

/** @type {((file: Blob) => Promise<unknown>) | null} */
export const openNetwork = async (file) => {
  if (file.size > MAX_NETWORK_MB << 20) throw new Refusal(`it is larger than the limit of ${MAX_NETWORK_MB} MB`);
  return thinker.ask("network", file);
};

element("status").textContent = "Loading the engine…";
// Only secure origins have service workers, and private windows may refuse them. The page works without.
navigator.serviceWorker?.register("offline.js").catch(() => {});
