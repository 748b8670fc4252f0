// Names the networks in use, and takes one from the player's disk if the engine is in the browser.

import * as api from "./api.js";
import { openNetwork } from "./connection.js";
import { button, element, onFile } from "./dom.js";
import { report, tell, tellDuring } from "./message.js";
import { Refusal } from "./refusal.js";
import { game, think } from "./session.js";

export async function showNetworks() {
  const { networks } = await api.step({}, { type: "networks", level: game.level });
  const [player, adviser] = networks ?? [];
  element("network").textContent = `Network: ${player}${adviser !== player ? `, and ${adviser} for advice` : ""}`;
}

/** @param {Promise<unknown>} loading */
async function adopt(loading) {
  await tellDuring("The network is loading.", loading).catch((error) => {
    throw error instanceof Refusal ? new Refusal(`That network cannot be opened: ${error.message}.`) : error;
  });
  await showNetworks();
  tell("The network is in use until this page is closed or reloaded.");
  think();
}

button("open-network").hidden = !openNetwork;
onFile("open-network", "network-file", (file) => openNetwork && adopt(openNetwork(file)).catch(report));
