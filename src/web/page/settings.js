// The settings form.

import { find } from "./dom.js";

const HANDICAP_KOMI = "0.5";

/** @param {string} id */
const select = (id) => find(id, HTMLSelectElement);
const komi = find("komi", HTMLInputElement);

export const form = find("settings", HTMLFormElement);

for (let kyu = 30; kyu >= -2; kyu--) {
  find("ranks", HTMLOptGroupElement).append(kyu > 0 ? new Option(`${kyu} kyu`, `${kyu}k`) : new Option(`${1 - kyu} dan`, `${1 - kyu}d`));
}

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
 * Shows the settings of a game that was resumed or opened, as far as the form offers them.
 * A record has no say in who plays the next game.
 * @param {import("./store.js").Game} game
 * @param {import("./api.js").View} view
 */
export function show({ human, level, record }, { size, handicap, rules, komi: points }) {
  const values = { size, handicap, rules, level, ...(!record && { human, mode: human ? "computer" : "two" }) };
  for (const [id, value] of Object.entries(values)) {
    if ([...select(id).options].some((option) => option.value === String(value))) select(id).value = String(value);
  }
  komi.value = String(points);
  showMode();
}

function showMode() {
  select("human").disabled = select("mode").value !== "computer";
}

select("mode").addEventListener("change", showMode);
select("handicap").addEventListener("change", () => {
  if (select("handicap").value !== "0") komi.value = HANDICAP_KOMI;
  else if (komi.value === HANDICAP_KOMI) komi.value = komi.defaultValue;
});
