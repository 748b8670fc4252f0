// Lists the player's games, to reopen, name and delete.

import * as database from "./database.js";
import { ask, askForText } from "./dialog.js";
import { button, element, keepingFocus, make, onPress } from "./dom.js";
import { begin, reopen } from "./games.js";
import { tell } from "./message.js";
import { enqueue, game, watch } from "./session.js";
import * as store from "./store.js";

const PAGE = 12;
const LONGEST_NAME = 100;
const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

let shown = PAGE;

/** @param {database.Entry} entry */
async function rename({ id, name = "" }) {
  const text = await askForText("What shall this game be called?", "Name it", name);
  if (text !== null) await database.rename(id, text.slice(0, LONGEST_NAME) || undefined);
}

/** @param {database.Entry} entry */
async function remove({ id, name, title }) {
  if (!(await ask(`Delete “${name ?? title}”, with its variations and its review?`, "Delete it"))) return;
  if (id === game.id) await begin();
  await store.remove(id);
  tell("The game was deleted.");
}

function newRow() {
  const row = make("div", make("button"), make("button", "Name"), make("button", "Delete"));
  row.role = "group";
  return row;
}

/** Keeps the rows that are there, and with them the focus. */
async function draw() {
  const entries = await database.list().catch(() => []);
  const list = element("recent-games");
  keepingFocus(() => {
    const visible = entries.slice(0, shown);
    while (list.children.length > visible.length) list.lastElementChild?.remove();
    visible.forEach((entry, index) => {
      const row = list.children[index] ?? list.appendChild(newRow());
      const [open, name, erase] = row.querySelectorAll("button");
      row.ariaLabel = entry.name ?? entry.title;
      open.textContent = [entry.name, entry.title, when.format(entry.savedAt)].filter(Boolean).join(" · ");
      open.ariaCurrent = entry.id === game.id ? "true" : null;
      onPress(open, () => enqueue(() => reopen(entry.id)));
      onPress(name, () => enqueue(() => rename(entry)));
      onPress(erase, () => enqueue(() => remove(entry)));
    });
    button("more-games").hidden = entries.length <= shown;
    button("save-all").hidden = entries.length === 0;
    element("no-games").hidden = entries.length > 0;
  });
}

/** @type {string | undefined} */
let current;
watch(() => {
  if (current !== game.id) void draw();
  current = game.id;
});
database.onChange(draw);
onPress(button("more-games"), () => {
  shown *= 4;
  void draw();
});
void draw();
