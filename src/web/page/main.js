// Puts the board together with the game, and starts the page. The other parts attach themselves.

import { Board } from "./board.js";
import { start } from "./games.js";
import "./panel.js";
import { choose } from "./play.js";
import { Pointer } from "./pointer.js";
import { lesson } from "./review.js";
import { enqueue, now, view, watch } from "./session.js";

const board = new Board();
const pointer = new Pointer(board, (point) => enqueue(() => choose(point)));

watch(() => {
  board.draw(view, lesson());
  pointer.follow(view, now().isHumansTurn ? view.toMove : null);
});
enqueue(start);
