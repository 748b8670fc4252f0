// Puts the board together with the game, and starts the page. The other parts attach themselves.

import "./backup.js";
import * as better from "./better.js";
import { Board } from "./board.js";
import { start } from "./games.js";
import "./habits.js";
import * as inquiry from "./inquiry.js";
import { answer, lesson } from "./lesson.js";
import "./library.js";
import { marked, numbered } from "./lines.js";
import { report } from "./message.js";
import { startNetworks } from "./networks.js";
import "./panel.js";
import { choose } from "./play.js";
import { Pointer } from "./pointer.js";
import * as practice from "./practice.js";
import * as replay from "./replay.js";
import "./review.js";
import { enqueue, now, view, watch } from "./session.js";
import * as study from "./study.js";
import "./suggestion.js";

const board = new Board();
const pointer = new Pointer(board, (point) => enqueue(() => take(point)));

/** @param {number} point */
function take(point) {
  if (lesson) return answer(point);
  if (practice.practised()) return practice.answer(point);
  if (study.studied()) return study.choose(point);
  if (replay.replayed()) return replay.stop();
  return inquiry.isAsking() ? inquiry.pick(point) : choose(point);
}

watch(() => {
  const studied = study.studied();
  const practised = practice.practised();
  const replayed = replay.replayed();
  const solution = inquiry.shownSolution();
  if (lesson) {
    board.draw(lesson.view, null);
    pointer.follow(lesson.view, lesson.isDone ? null : "Black", null);
  } else if (practised) {
    board.draw(practised.view, practised.line);
    pointer.follow(practised.view, practised.ghost, null);
  } else if (studied) {
    board.draw(studied.view, studied.line);
    pointer.follow(studied.view, studied.ghost, studied.isEditing ? "take it away" : null);
  } else if (replayed) {
    board.draw(replayed.view, replayed.line);
    pointer.follow(replayed.view, null, "go back to the lesson");
  } else if (inquiry.isAsking()) {
    board.draw(view, null);
    pointer.follow(view, null, "ask about its group");
  } else {
    board.draw(marked(view, solution?.target ?? better.lessonAt(view)?.stones ?? []), solution?.moves.length ? numbered(solution.toMove, solution.line) : better.shown(view));
    pointer.follow(view, now().isHumansTurn ? view.toMove : null, now().isCounting ? "mark its group" : null);
  }
});
if (!document.documentElement.classList.contains("too-old")) {
  enqueue(async () => {
    await start();
    startNetworks().catch(report);
    await practice.resume();
  });
}
