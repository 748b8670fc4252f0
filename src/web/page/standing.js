// Where the page stands in its game, and what can be done there.

/**
 * @typedef {import("./stored.js").Game} Game
 * @typedef {import("./api.js").View} View
 */

/**
 * @param {Game} game
 * @param {View} view
 */
export function standing({ human, recount, replyIsDue, record, review }, view) {
  const { line, scoring, resigned, result, ending } = view;
  const isInVariation = line.forks.length > 0;
  const isAtEndOfLine = line.at === line.movers.length - 1;
  const isAtEnd = isAtEndOfLine && !isInVariation;
  const isRecordsEnd = isAtEnd && record?.hasResult === true;
  // Somebody else's resignation is no bar to seeing how the game would have gone.
  const isPlaying = !scoring && (!resigned || isRecordsEnd);
  const isOver = ending !== null && !recount;
  const isComputersTurn = isPlaying && human !== null && view.toMove !== human && (replyIsDue || (isAtEndOfLine && !isOver));
  // The node before the player's last move.
  const undoTo = line.movers.findLastIndex((mover, node) => node <= line.at && mover !== null && (human ?? mover) === mover) - 1;
  const moves = line.gameMoves.length;
  const isComputersOpening = human !== null && line.movers.every((mover) => mover !== human);
  const hasSetup = view.stones.filter(Boolean).length > view.handicap + moves;
  return {
    isInVariation,
    isAtEndOfLine,
    isAtEnd,
    isPlaying,
    isOver,
    isComputersTurn,
    isHumansTurn: isPlaying && !isComputersTurn,
    isCounting: scoring !== null && isAtEndOfLine && !isOver,
    canResign: isPlaying && isAtEndOfLine && !isOver,
    canWithdraw: resigned !== null && !isRecordsEnd,
    undoTo,
    /** Elsewhere Undo only steps back, so that neither a record nor a result loses anything. */
    undoRemoves: isAtEnd && ending === null && undoTo >= (record?.lastNode ?? 0),
    /** The computer's opening move is no beginning. */
    hasBegun: Boolean(record || review) || line.hasVariations || hasSetup || moves > Number(isComputersOpening),
    isFinished: result !== null,
  };
}

/**
 * A resignation is a lead of the whole board. Teaching games and records say nothing of a rank.
 * @param {Game} game
 * @param {View} view
 * @returns {import("./stored.js").Showing | undefined}
 */
export function showing({ human, level, teach, record, showing: before }, { result, size, stones, handicap }) {
  const [, winner, margin] = result?.match(/^([BW])\+(.+)/) ?? [];
  if (!winner || !human || teach || record) return undefined;
  const points = margin === "R" ? stones.length : Number(margin);
  // The level may have been changed since, for the next game.
  return { level: before?.level ?? level, handicap, size, lead: winner === human[0] ? points : -points };
}
