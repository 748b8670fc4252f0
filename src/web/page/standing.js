// Where the page stands in its game, and what can be done there.

/**
 * @param {import("./store.js").Game} game
 * @param {import("./api.js").View} view
 */
export function standing({ human, accepted, replyIsDue, record }, view) {
  const { line, scoring, resigned, result } = view;
  const [isInVariation, isAtEndOfLine] = [line.forks.length > 0, line.at === line.movers.length - 1];
  const isAtEnd = isAtEndOfLine && !isInVariation;
  // Somebody else's resignation is no bar to seeing how the game would have gone.
  const isPlaying = !scoring && (!resigned || record?.hasResult === true);
  const isOver = isAtEnd && result !== null;
  const isComputersTurn = isPlaying && human !== null && view.toMove !== human && (replyIsDue || (isAtEndOfLine && !isOver));
  // The node before the player's last move.
  const undoTo = line.movers.findLastIndex((mover, node) => node <= line.at && mover !== null && (human ?? mover) === mover) - 1;
  const [moves, isComputersOpening] = [line.gameMoves.length, human !== null && line.movers.every((mover) => mover !== human)];
  return {
    isInVariation,
    isAtEndOfLine,
    isAtEnd,
    isPlaying,
    isOver,
    isComputersTurn,
    isHumansTurn: isPlaying && !isComputersTurn,
    isCounting: scoring !== null && isAtEndOfLine && (isInVariation || !accepted),
    canResign: isPlaying && isAtEnd && !isOver,
    canWithdraw: resigned !== null && !record?.hasResult,
    undoTo,
    /** Elsewhere Undo only steps back, so that a record loses nothing. */
    undoRemoves: isAtEnd && undoTo >= (record?.lastNode ?? 0),
    /** The computer's opening move is no beginning. */
    hasBegun: record !== undefined || moves > Number(isComputersOpening) || view.stones.filter(Boolean).length > view.handicap + moves,
    isFinished: accepted || (result !== null && /\+R/i.test(result)),
  };
}
