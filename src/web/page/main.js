// Puts the board together with the game, and starts the page. The other parts attach themselves.

import "./backup.js";
import * as better from "./better.js";
import { Board } from "./board.js";
import { start } from "./games.js";
import { answer, lesson } from "./lesson.js";
import "./library.js";
import "./panel.js";
import { choose } from "./play.js";
import { Pointer } from "./pointer.js";
import "./review.js";
import { enqueue, now, view, watch } from "./session.js";
import "./suggestion.js";

const board = new Board();
const pointer = new Pointer(board, (point) => enqueue(() => (lesson ? answer(point) : choose(point))));

watch(() => {
  if (lesson) {
    board.draw(lesson.view, null);
    pointer.follow(lesson.view, lesson.isDone ? null : "Black", false);
  } else {
    board.draw(view, better.shown(view));
    pointer.follow(view, now().isHumansTurn ? view.toMove : null, now().isCounting);
  }
});
if (!document.documentElement.classList.contains("too-old")) enqueue(start);
