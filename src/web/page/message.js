// Tells the player something, where they are looking.

import { element, speak } from "./dom.js";
import { Outage } from "./outage.js";
import { Refusal } from "./refusal.js";

const FLOAT_MS = 8000;

let landing = 0;

/** @param {string} text */
export function tell(text, isProblem = false) {
  const message = element("message");
  message.textContent = text;
  message.className = isProblem ? "problem" : "";
  clearTimeout(landing);
  if (!text) return;
  speak(text);
  const { top, bottom } = message.getBoundingClientRect();
  if (top >= 0 && bottom <= innerHeight) return;
  message.classList.add("floating");
  landing = setTimeout(() => message.classList.remove("floating"), FLOAT_MS);
}

/**
 * Shows `text` for as long as the work takes, unless something else is told meanwhile.
 * @template T
 * @param {string} text
 * @param {Promise<T>} work
 */
export function tellDuring(text, work) {
  tell(text);
  return work.finally(() => element("message").textContent === text && tell(""));
}

/** @param {unknown} error */
export function report(error) {
  if (error instanceof Refusal) tell(error.message[0].toUpperCase() + error.message.slice(1), true);
  else if (error instanceof Outage) tell(`The engine has failed: ${error.message}. Nothing was changed, so try again.`, true);
  else if (!(error instanceof DOMException && error.name === "AbortError")) reportError(error);
}
