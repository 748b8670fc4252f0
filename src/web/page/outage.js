// Says when the engine fails, and tries again. That is never the fault of the game.

import { button, element, onPress } from "./dom.js";

const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 30_000;

/** The engine gave no answer. Its message completes "The engine has failed: ". */
export class Outage extends Error {}

/** Each ends a wait for the next try. @type {Set<() => void>} */
const waits = new Set();

export const isFailing = () => !element("outage").hidden;

/**
 * @param {number} ms
 * @param {AbortSignal} [signal]
 * @returns {Promise<void>}
 */
function wait(ms, signal) {
  return new Promise((resolve) => {
    const end = () => {
      waits.delete(end);
      resolve();
    };
    waits.add(end);
    setTimeout(end, ms);
    signal?.addEventListener("abort", end);
  });
}

/**
 * Does work that nobody would ask for again, until the engine answers or `signal` ends it.
 * @template T
 * @param {() => Promise<T>} work
 * @param {AbortSignal} [signal]
 */
export async function persist(work, signal) {
  try {
    for (let ms = FIRST_WAIT_MS; ; ms = Math.min(2 * ms, LONGEST_WAIT_MS)) {
      try {
        signal?.throwIfAborted();
        return await work();
      } catch (error) {
        if (!(error instanceof Outage)) throw error;
        element("outage-cause").textContent = `The engine has failed: ${error.message}. Your game is kept.`;
        element("outage").hidden = false;
      }
      await wait(ms, signal);
    }
  } finally {
    element("outage").hidden = waits.size === 0;
  }
}

onPress(button("retry"), () => waits.forEach((end) => end()));
