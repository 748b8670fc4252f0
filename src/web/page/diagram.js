// The stones of a problem that is being set up. They are kept for the next visit.

import { SIDES } from "./api.js";
import { attempt } from "./store.js";

const KEY = "hoshi.problem";

/** @typedef {Pick<import("./api.js").View, "size" | "height" | "stones">} Diagram */

/**
 * @param {Diagram} diagram
 * @param {import("./api.js").Side} toMove
 */
export function toSgf({ size, height, stones }, toMove) {
  /** @param {number} point */
  const value = (point) => `[${String.fromCharCode(97 + (point % size), 97 + Math.floor(point / size))}]`;
  const setup = SIDES.map((side) => {
    const values = stones.flatMap((stone, point) => (stone === side ? [value(point)] : []));
    return values.length ? `A${side[0]}${values.join("")}` : "";
  });
  return `(;GM[1]FF[4]SZ[${size === height ? size : `${size}:${height}`}]PL[${toMove[0]}]${setup.join("")})`;
}

/**
 * The same stones in the lower left of another board, or `null` if they do not fit.
 * @param {Diagram} diagram
 * @param {number} size
 */
export function resized({ size: old, height, stones }, size) {
  const moved = Array.from({ length: size * size }, (_, point) => {
    const [column, row] = [point % size, Math.floor(point / size) + height - size];
    return (column < old && row >= 0 && stones[row * old + column]) || null;
  });
  return moved.filter(Boolean).length === stones.filter(Boolean).length ? { size, height: size, stones: moved } : null;
}

export const kept = () => attempt(() => localStorage.getItem(KEY)) || "(;SZ[9])";

/** @param {string} sgf */
export const keep = (sgf) => attempt(() => localStorage.setItem(KEY, sgf));
