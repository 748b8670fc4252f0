// One attempt at a problem: the player moves, and Hoshi resists or refutes.

import * as api from "./api.js";
import { numbered } from "./lines.js";
import { pointName } from "./words.js";

/** How well the stones at stake come off. @type {Record<api.Fate, number>} */
const WELFARE = { kills: 0, captures: 0, dead: 0, ko: 1, seki: 2, lives: 3, alive: 3 };
/** @type {Record<api.Fate, string>} */
const TASKS = {
  lives: "save the marked stones",
  kills: "kill the marked stones",
  captures: "capture the marked stones",
  ko: "get the best result for the marked stones, which is a ko",
  seki: "get the best result for the marked stones, which is a seki",
  alive: "",
  dead: "",
};

/** @param {api.Solution} solution */
const verdict = ({ sentences, proved }) => (proved ? sentences[0] : `${sentences[0]} This is only likely.`);

export class Attempt {
  /** @type {import("./better.js").Shown | null} */
  line = null;
  /** @type {"open" | "right" | "over"} */
  state = "open";
  #movesTried = 0;

  /**
   * @param {api.View} start
   * @param {api.Solution} solution
   * @param {boolean} isRealGame
   */
  constructor(start, solution, isRealGame) {
    this.start = start;
    this.view = start;
    this.solution = solution;
    this.isRealGame = isRealGame;
    this.text = `${solution.toMove} to play, and ${TASKS[solution.outcome]}.`;
    if (solution.moves.length === 0) this.reveal();
  }

  again() {
    return new Attempt(this.start, this.solution, this.isRealGame);
  }

  /** Shows the solver's answer, or another. */
  reveal(line = this.solution.line, text = this.solution.sentences.join(" ")) {
    Object.assign(this, { view: this.start, line: numbered(this.solution.toMove, line), text, state: "over" });
  }

  /** @param {number} point */
  async play(point) {
    const { target, defender, toMove, outcome, moves, proved } = this.solution;
    const played = await api.step(this.view, { type: "play", point });
    const movesTried = this.#movesTried + 1;
    const { solutions } = await api.step(played, { type: "solve", toMove: played.toMove, target, isRealGame: this.isRealGame, movesTried });
    const [reply] = solutions;
    const gain = (WELFARE[reply.outcome] - WELFARE[outcome]) * (toMove === defender ? 1 : -1);
    const isKnownToWork = movesTried === 1 && proved && moves.includes(point);
    const name = pointName(played, point);
    this.view = played;
    if (gain < 0 && !isKnownToWork) {
      return Object.assign(this, { line: numbered(reply.toMove, reply.line), text: `${name} does not work. ${verdict(reply)}`, state: "over" });
    }
    const [resistance] = reply.line;
    if (gain < 0 || reply.outcome === "ko" || reply.line.length < 2 || resistance === null) {
      const result = ["are dead", "depend on a ko", "live in seki", "live"][WELFARE[gain < 0 ? outcome : reply.outcome]];
      const line = reply.outcome === "ko" ? numbered(reply.toMove, reply.line) : null;
      return Object.assign(this, { line, text: `Right. The marked stones ${result}.${reply.proved || isKnownToWork ? "" : " This is only likely."}`, state: "right" });
    }
    this.view = await api.step(played, { type: "play", point: resistance });
    this.#movesTried += 2;
    this.text = `${name} works so far. ${reply.toMove} resists at ${pointName(played, resistance)}.`;
  }
}
