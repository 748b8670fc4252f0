// Asks the player something, and waits for the answer.

import { button, element, find, onPress } from "./dom.js";

const dialog = find("question", HTMLDialogElement);
const textBox = find("answer-text", HTMLInputElement);
const choices = find("answer-choice", HTMLSelectElement);

/**
 * @param {string} question
 * @param {string} yes The label of the button that agrees.
 * @param {{isAboutBoard?: boolean, field?: HTMLElement, no?: string}} options
 * @returns {Promise<boolean>}
 */
export function ask(question, yes, { isAboutBoard = false, field, no = "Cancel" } = {}) {
  element("question-text").textContent = question;
  button("yes").textContent = yes;
  button("no").textContent = no;
  for (const other of [textBox, choices]) other.hidden = other !== field;
  dialog.classList.toggle("aside", isAboutBoard);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

/**
 * @param {string} question
 * @param {string} yes
 * @param {string} text What the box starts with.
 */
export async function askForText(question, yes, text) {
  textBox.value = text;
  return (await ask(question, yes, { field: textBox })) ? textBox.value.trim() : null;
}

/**
 * @param {string} question
 * @param {string} yes
 * @param {string[]} options
 * @returns {Promise<number | null>} The index of the one that was chosen.
 */
export async function askWhich(question, yes, options) {
  choices.replaceChildren();
  for (const text of options) choices.add(new Option(text));
  choices.selectedIndex = 0;
  return (await ask(question, yes, { field: choices })) ? choices.selectedIndex : null;
}

onPress(button("yes"), () => dialog.close("yes"));
onPress(button("no"), () => dialog.close());
for (const field of [textBox, choices]) {
  /** @type {HTMLElement} */ (field).onkeydown = (event) => {
    if (event.key !== "Enter") return;
    // The key would go on to the button that opened the dialog.
    event.preventDefault();
    dialog.close("yes");
  };
}
