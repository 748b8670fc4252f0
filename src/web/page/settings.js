// The settings form.

import { find } from "./dom.js";

const HANDICAP_KOMI = "0.5";
const FIRST_LEVEL = "easy";

/** @param {string} id */
const select = (id) => find(id, HTMLSelectElement);
const komi = find("komi", HTMLInputElement);
/** The weakest first. @type {(import("./api.js").Rung & {label: string})[]} */
let levels = [];

export const form = find("settings", HTMLFormElement);

/** @param {import("./api.js").Rung} rung */
function label({ name, kyu }) {
  const rank = kyu === null ? null : kyu > 0 ? `${kyu} kyu` : `${1 - kyu} dan`;
  if (rank && /^\d/.test(name)) return rank;
  return `${name[0].toUpperCase()}${name.slice(1)}: ${rank ? `about ${rank}` : "full strength"}`;
}

/** @param {import("./api.js").Rung[]} rungs */
export function listLevels(rungs) {
  levels = rungs.map((rung) => ({ ...rung, label: label(rung) }));
  select("level").replaceChildren(...levels.map(({ name, label }) => new Option(label, name, false, name === FIRST_LEVEL)));
}

/**
 * The level that is so many ranks stronger, or as far as there is one.
 * @param {string} name
 * @param {number} ranks
 */
export function levelBeside(name, ranks) {
  const ladder = levels.filter(({ kyu }, index) => kyu !== levels[index + 1]?.kyu);
  const from = ladder.findIndex(({ kyu }) => kyu === levels.find((level) => level.name === name)?.kyu);
  const to = Math.min(Math.max(from + ranks, 0), ladder.length - 1);
  return from < 0 || to === from ? undefined : ladder[to];
}

export function read() {
  /** @type {import("./api.js").Side} */
  const side = select("human").value === "White" ? "White" : "Black";
  const [size, height = size] = select("size").value.split(":").map(Number);
  return {
    terms: {
      size,
      height,
      handicap: Number(select("handicap").value),
      komi: komi.valueAsNumber,
      rules: select("rules").value,
    },
    human: select("mode").value === "computer" ? side : null,
    level: select("level").value,
  };
}

/**
 * Sets some boxes. One that lacks the value is given it.
 * @param {Record<string, unknown>} values
 */
export function choose(values) {
  for (const [id, chosen] of Object.entries(values)) {
    const value = String(chosen);
    const isOffered = [...select(id).options].some((option) => option.value === value);
    if (!isOffered) select(id).add(new Option(id === "size" ? value.replace(":", " × ").replace(/^\d+$/, "$& × $&") : value, value));
    select(id).value = value;
  }
  if ("handicap" in values) suitKomi();
  showMode();
}

/**
 * Shows the settings that are in force. A record has no say in who plays the next game.
 * @param {import("./stored.js").Game} game
 * @param {import("./api.js").View} view
 */
export function show({ human, level, record }, { size, height, handicap, rules, komi: points }) {
  choose({ size: size === height ? size : `${size}:${height}`, handicap, rules, level, ...(!record && { mode: human ? "computer" : "two" }), ...(!record && human && { human }) });
  komi.value = String(points);
}

function showMode() {
  select("human").disabled = select("mode").value !== "computer";
}

function suitKomi() {
  if (select("handicap").value !== "0") komi.value = HANDICAP_KOMI;
  else if (komi.value === HANDICAP_KOMI) komi.value = komi.defaultValue;
}

select("mode").addEventListener("change", showMode);
select("handicap").addEventListener("change", suitKomi);
