// Small helpers for the document. Text only ever goes in as text.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id */
export const element = (id) => find(id, HTMLElement);

/** @param {string} id */
export const button = (id) => find(id, HTMLButtonElement);

/**
 * @param {string} tag
 * @param {(string | Node)[]} children
 */
export function make(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
export function shape(tag, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.textContent = text;
  return made;
}

/**
 * A button that was really disabled would drop the keyboard's focus.
 * @param {string} id
 * @param {boolean} isEnabled
 */
export function enable(id, isEnabled) {
  button(id).ariaDisabled = String(!isEnabled);
}

/**
 * A double click or a held key presses once, unless the button is one that repeats.
 * @param {HTMLElement} target
 * @param {() => unknown} press
 */
export function onPress(target, press) {
  const repeats = target.classList.contains("repeats");
  target.onclick = ({ detail }) => void (target.ariaDisabled !== "true" && (repeats || detail < 2) && press());
  target.onkeydown = (event) => void (event.repeat && event.key === "Enter" && !repeats && event.preventDefault());
}

/**
 * Keeps the buttons that are there, and with them the focus.
 * @param {HTMLElement} list
 * @param {{text: string, press: () => unknown, isCurrent?: boolean}[]} items
 */
export function listButtons(list, items) {
  while (list.children.length > items.length) list.lastElementChild?.remove();
  items.forEach(({ text, press, isCurrent }, index) => {
    const item = list.querySelectorAll("button")[index] ?? list.appendChild(make("button"));
    if (item.textContent !== text) item.textContent = text;
    item.ariaCurrent = isCurrent ? "true" : null;
    onPress(item, press);
  });
}

/**
 * If `change` takes away what had the focus, its heir gets it, or else the board.
 * @param {() => void} change
 */
export function keepingFocus(change) {
  const focused = document.activeElement;
  change();
  if (!(focused instanceof HTMLElement) || focused.checkVisibility()) return;
  const heirs = (focused.dataset.heirs?.split(" ") ?? []).map(element);
  (heirs.find((heir) => heir.checkVisibility()) ?? find("board", SVGSVGElement)).focus({ preventScroll: true });
}

/**
 * Says something to a screen reader.
 * @param {string} text
 */
export function speak(text) {
  const log = element("spoken");
  log.append(make("p", text));
  if (log.children.length > 6) log.firstElementChild?.remove();
}

/**
 * @param {string} ending Of the file's name.
 * @param {string} text
 */
export function download(ending, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([`${text}\n`], { type: ending.endsWith(".sgf") ? "application/x-go-sgf" : "application/json" }));
  link.download = `hoshi-${new Date().toISOString().slice(0, 10)}${ending}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * Has a button open a picker of files.
 * @param {string} id The button's.
 * @param {string} pickerId
 * @param {(file: File) => unknown} take
 */
export function onFile(id, pickerId, take) {
  const picker = find(pickerId, HTMLInputElement);
  onPress(button(id), () => picker.click());
  picker.addEventListener("change", () => {
    for (const file of picker.files ?? []) take(file);
    picker.value = "";
  });
}

export function showBoard() {
  const { top, bottom } = find("board", SVGSVGElement).getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) scrollTo(0, 0);
}
