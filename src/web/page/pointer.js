// Turns the mouse, fingers and keys into points of the board.

import { speak } from "./dom.js";
import { tell } from "./message.js";
import { pointName } from "./words.js";

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** On larger boards a finger covers several points, so the first touch only aims. */
const LARGEST_FOR_FINGERS = 9;

export class Pointer {
  #board;
  #choose;
  /** @type {import("./api.js").View | null} */
  #view = null;
  /** @type {import("./board.js").Pointing} */
  #shown = { ghost: null, hovered: null, aimed: null, cursor: 0 };
  /** The finger that is aiming, or that last did. @type {{confirms: boolean} | null} */
  #finger = null;
  /** @type {string | null} */
  #stoneDeed = null;

  /**
   * @param {import("./board.js").Board} board
   * @param {(point: number) => void} choose
   */
  constructor(board, choose) {
    this.#board = board;
    this.#choose = choose;
    const { svg } = board;
    svg.addEventListener("click", (event) => this.#click(event));
    svg.addEventListener("pointerdown", (event) => this.#touch(event));
    svg.addEventListener("pointermove", (event) => this.#move(event));
    svg.addEventListener("pointerup", (event) => event.isPrimary && this.#release());
    svg.addEventListener("pointerleave", () => this.#show({ hovered: null }));
    addEventListener("pointerdown", ({ target }) => target !== svg && this.#cancelAim(""));
    svg.addEventListener("keyup", () => svg.classList.add("keyboard"));
    svg.addEventListener("keydown", (event) => this.#key(event));
  }

  /**
   * @param {import("./api.js").View} view
   * @param {import("./api.js").Side | null} ghost The colour that a click would play.
   * @param {string | null} stoneDeed What a click on a stone would do.
   */
  follow(view, ghost, stoneDeed) {
    this.#stoneDeed = stoneDeed;
    const isOtherBoard = view.size !== this.#view?.size || view.height !== this.#view.height;
    const hasMoved = view.line !== this.#view?.line;
    this.#view = view;
    const centre = Math.floor(view.height / 2) * view.size + Math.floor(view.size / 2);
    this.#show({ ghost, ...(hasMoved && { aimed: null }), ...(isOtherBoard && { cursor: centre, hovered: null }) });
    this.#board.svg.classList.toggle("playable", ghost !== null);
    this.#board.svg.classList.toggle("aimable", (ghost !== null || stoneDeed !== null) && Math.max(view.size, view.height) > LARGEST_FOR_FINGERS);
  }

  /** @param {Partial<import("./board.js").Pointing>} changes */
  #show(changes) {
    if (this.#view) this.#board.drawPointer(this.#view, Object.assign(this.#shown, changes));
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const point = this.#board.pointUnder(event);
    this.#board.svg.classList.remove("keyboard");
    const isDoubleClick = event.detail > 1 && point === this.#shown.cursor;
    if (point === null || this.#finger || isDoubleClick) return;
    this.#show({ cursor: point });
    this.#choose(point);
  }

  /** @param {PointerEvent} event */
  #touch(event) {
    const aims = event.pointerType === "touch" && this.#board.svg.classList.contains("aimable");
    this.#finger = aims ? { confirms: event.isPrimary } : null;
    this.#move(event);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const point = this.#board.pointUnder(event);
    const { aimed, hovered } = this.#shown;
    if (event.pointerType !== "touch") return point === hovered || this.#show({ hovered: point });
    if (!this.#finger || !event.isPrimary) return;
    this.#finger.confirms &&= aimed !== null && point === aimed;
    if (point === null) this.#cancelAim("");
    else if (!this.#finger.confirms) this.#show({ aimed: point });
  }

  /** @param {string} reason */
  #cancelAim(reason) {
    if (this.#shown.aimed === null) return;
    this.#show({ aimed: null });
    tell(reason, reason !== "");
  }

  #release() {
    const { aimed, ghost } = this.#shown;
    if (!this.#finger || aimed === null || !this.#view) return;
    const isTaken = this.#view.stones[aimed] !== null;
    if (!this.#stoneDeed && isTaken) return this.#cancelAim("That point is taken.");
    if (!ghost && !isTaken) return this.#cancelAim(`Touch a stone to ${this.#stoneDeed}.`);
    const status = this.#stoneDeed === "mark its group" ? (this.#view.scoring?.dead.includes(aimed) ? " alive" : " dead") : "";
    const deed = isTaken ? this.#stoneDeed + status : "play there";
    if (!this.#finger.confirms) return tell(`Touch ${pointName(this.#view, aimed)} again to ${deed}.`);
    this.#show({ aimed: null, cursor: aimed });
    this.#choose(aimed);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || !this.#view) return;
    if (event.key in ARROWS) this.#moveCursor(this.#view, ARROWS[event.key]);
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (!event.repeat) this.#choose(this.#shown.cursor);
    event.preventDefault();
  }

  /**
   * @param {import("./api.js").View} view
   * @param {number[]} direction
   */
  #moveCursor({ size, height, stones, scoring, line }, direction) {
    const [x, y] = this.#board.place(this.#shown.cursor).map((at, axis) => Math.min(Math.max(at + direction[axis], 0), [size, height][axis] - 1));
    const cursor = y * size + x;
    this.#board.svg.classList.add("keyboard");
    this.#show({ cursor });
    const label = line.labels.find(([point]) => point === cursor)?.[1];
    const parts = [pointName({ size, height }, cursor), stones[cursor] ?? "empty", scoring?.dead.includes(cursor) && "dead", label && `marked ${label}`];
    speak(parts.filter(Boolean).join(", "));
  }
}
