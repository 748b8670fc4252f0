// Names the networks in use, lets the player choose one, and gets a stronger one.

import * as api from "./api.js";
import { fetchNetwork, openNetwork, takeNetworks } from "./connection.js";
import { button, element, find, keepingFocus, onFile, onPress } from "./dom.js";
import { report, tell, tellDuring } from "./message.js";
import { Refusal } from "./refusal.js";
import { game, think } from "./session.js";
import { attempt } from "./store.js";

const KEY = "hoshi.network";
/** The one that a tap fetches, and the name of one from the player's disk. */
const STRONG = "b18";
const OWN = "own";
const POLL_MS = 500;

const box = find("weights", HTMLSelectElement);
const bar = find("network-progress", HTMLProgressElement);
/** An empty name leaves the choice to the engine. It waits while its network is not here. */
let wanted = attempt(() => localStorage.getItem(KEY)) ?? "";
let hasOwn = false;
/** @type {AbortController | null} */
let download = null;

/** @param {string} name */
const label = (name) => ({ "": "The strongest that is here", "built-in": "Hoshi's own, small and quick", [OWN]: "The one from your disk" })[name] ?? name;

export async function showNetworks() {
  const { offers } = await api.step({}, { type: "offers" });
  const names = ["", ...offers.filter(({ isHere }) => isHere).map(({ name }) => name), ...(hasOwn ? [OWN] : [])];
  const chosen = names.includes(wanted) ? wanted : "";
  api.chooseWeights(chosen || undefined);
  box.replaceChildren(...names.map((name) => new Option(label(name), name, false, name === chosen)));
  const strong = offers.find(({ name }) => name === STRONG);
  keepingFocus(() => {
    button("fetch-network").hidden = !fetchNetwork || strong?.isHere !== false || download !== null;
    button("cancel-fetch").hidden = download === null;
  });
  button("fetch-network").textContent = `Fetch a much stronger network (${STRONG}, ${strong?.megabytes} MB)`;
  const { networks } = await api.step({}, { type: "networks", level: game.level });
  const [player, adviser] = networks ?? [];
  element("network").textContent = `Network: ${player}${adviser !== player ? `, and ${adviser} for advice` : ""}`;
}

/**
 * @param {string} text
 * @param {number} [share] Without one there is no bar.
 */
function showProgress(text, share) {
  element("network-news").textContent = text;
  bar.hidden = share === undefined;
  bar.value = share ?? 0;
}

/** @param {string} name */
async function choose(name) {
  wanted = name;
  attempt(() => localStorage.setItem(KEY, name));
  await showNetworks();
  think();
}

async function poll() {
  const strong = (await api.step({}, { type: "offers" })).offers.find(({ name }) => name === STRONG);
  if (download && strong) showProgress(`Fetching ${STRONG}: ${Math.round(strong.bytes / 1e6)} of ${strong.megabytes} MB`, strong.bytes / 1e6 / strong.megabytes);
}

async function fetchStrong() {
  if (download || !fetchNetwork) return;
  download = new AbortController();
  const { signal } = download;
  const timer = setInterval(() => poll().catch(report), POLL_MS);
  showProgress(`Fetching ${STRONG}…`, 0);
  void showNetworks().catch(report);
  const failure = (/** @type {Error} */ error) => (signal.aborted ? "The download is cancelled. It goes on from there next time." : `Hoshi ${error.message}`);
  const news = await fetchNetwork(STRONG, signal).then(() => `${STRONG} is here.`, failure);
  clearInterval(timer);
  download = null;
  showProgress(news);
  await showNetworks();
}

/** @param {Promise<boolean>} loading */
async function adopt(loading) {
  const isKept = await tellDuring("The network is loading.", loading).catch((error) => {
    throw error instanceof Refusal ? new Refusal(`That network cannot be opened: ${error.message}.`) : error;
  });
  hasOwn = true;
  await choose(OWN);
  tell(`The network is in use${isKept ? ", and this browser keeps it" : " until this page is closed or reloaded"}.`);
}

/** Has the site take its networks, while play goes on with the built-in one. */
export async function startNetworks() {
  await showNetworks();
  await takeNetworks?.({
    onProgress: (share) => showProgress(`Fetching a stronger network: ${Math.round(100 * share)}%`, share),
    onTaken(name) {
      hasOwn ||= name === OWN;
      showProgress("");
      void showNetworks().catch(report);
    },
  }).catch(() => showProgress("The stronger network could not be fetched, so Hoshi's own plays. A reload tries again."));
}

button("open-network").hidden = !openNetwork;
element("credits").hidden = !takeNetworks;
onFile("open-network", "network-file", (file) => openNetwork && adopt(openNetwork(file)).catch(report));
onPress(button("fetch-network"), () => fetchStrong().catch(report));
onPress(button("cancel-fetch"), () => download?.abort());
box.addEventListener("change", () => choose(box.value).catch(report));
addEventListener("networkslost", () => {
  hasOwn = false;
  api.chooseWeights(undefined);
  void showNetworks().catch(report);
});
