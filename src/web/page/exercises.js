// The first lesson. The learner is always Black.

/**
 * @typedef {object} Exercise
 * @property {string} topic
 * @property {string} [sgf] Without one it goes on from the last.
 * @property {string} task
 * @property {string} move A point's name, or `pass`.
 * @property {boolean} [isForbidden] Whether the rules are meant to refuse that move.
 * @property {string} [reply] White's.
 * @property {string} done
 */

/** @param {string} stones */
const board = (stones) => `(;SZ[7]KM[0]RU[Japanese]${stones})`;

/** @type {Exercise[]} */
export const EXERCISES = [
  {
    topic: "Capturing",
    sgf: board("AB[cd][dc][ed]AW[dd]PL[B]"),
    task: "Black and White take turns to put a stone where lines cross. The empty points beside a stone are its liberties. This white stone has one left. Take it.",
    move: "D3",
    done: "With no liberty left, the stone is captured. Stones that touch along a line share their liberties, and are captured together.",
  },
  {
    topic: "Two eyes",
    sgf: board("AB[af:df][dg]AW[ae:ee][ef:eg]PL[B]"),
    task: "Your group is surrounded. It has three points inside. Divide them into two holes.",
    move: "B1",
    done: "Those two holes are eyes. White can never fill both, so the group lives for good.",
  },
  {
    topic: "Two eyes",
    sgf: board("AW[af:df][dg][bg]AB[ae:ee][ef:eg]PL[B]"),
    task: "Now White has the two eyes. Try to fill one, at A1.",
    move: "A1",
    isForbidden: true,
    done: "That is not allowed: your stone would have no liberty, and would capture nothing. This is why two eyes are safe.",
  },
  {
    topic: "Ko",
    sgf: board("AB[bd][cc][ce][dd]AW[dc][de][ed];W[cd]"),
    task: "White has just captured your stone at D4, and the new stone has one liberty. Try to capture it back.",
    move: "D4",
    isForbidden: true,
    done: "That is not allowed at once, or it could go on for ever. This shape is called a ko.",
  },
  {
    topic: "Ko",
    task: "Play somewhere else first, at F3.",
    move: "F3",
    reply: "E3",
    done: "White has answered, so the board has changed.",
  },
  { topic: "Ko", task: "Now you may capture at D4.", move: "D4", done: "Now it is White who must play elsewhere first." },
  {
    topic: "Passing",
    sgf: board("AB[da:df][ad:cd]AW[ea:eg][fd:gd][bb]PL[B]"),
    task: "The game is won by walling off more empty points than your opponent. Your wall has a gap. Close it.",
    move: "D1",
    reply: "pass",
    done: "All the borders are closed. White has nothing left to gain, and passes.",
  },
  {
    topic: "Counting",
    task: "You have nothing to gain either. The lone white stone cannot make two eyes, so you need not capture it. Pass.",
    move: "pass",
    done: "Two passes end the game. That stone is dead: it comes off as a prisoner. You have 18 points of territory and a prisoner, and White has 12 points. You win by 7.",
  },
];
