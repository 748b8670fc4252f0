// The settings form.

import { find } from "./dom.js";

/** @param {string} id */
const select = (id) => find(id, HTMLSelectElement);
const komi = find("komi", HTMLInputElement);

export const form = find("settings", HTMLFormElement);

export function read() {
  /** @type {import("./api.js").Side} */
  const side = select("human").value === "White" ? "White" : "Black";
  return {
    terms: {
      size: Number(select("size").value),
      handicap: Number(select("handicap").value),
      komi: komi.valueAsNumber,
      rules: select("rules").value,
    },
    human: select("mode").value === "computer" ? side : null,
    level: select("level").value,
  };
}

/**
 * Shows the settings of a game that was resumed or imported, as far as the form offers them.
 * @param {import("./store.js").Game} game
 * @param {import("./api.js").View} view
 */
export function show({ human, level }, { size, handicap, rules, komi: points }) {
  const values = { size, handicap, rules, level, human, mode: human ? "computer" : "two" };
  for (const [id, value] of Object.entries(values)) {
    if ([...select(id).options].some((option) => option.value === String(value))) select(id).value = String(value);
  }
  komi.value = String(points);
  showMode();
}

function showMode() {
  select("human").disabled = select("level").disabled = select("mode").value !== "computer";
}

select("mode").addEventListener("change", showMode);
select("handicap").addEventListener("change", () => {
  const [before, after] = select("handicap").value === "0" ? ["0.5", "6.5"] : ["6.5", "0.5"];
  if (komi.value === before) komi.value = after;
});
