import type { Player, State } from "../../rules/games/game.js";
import { valueOfMove } from "../../rules/values/value.js";

/** A position that awaits its search, or is on the line of play. Nodes are used again and again, to spare the collector. */
export class Node {
  mover: Player = "first";
  /** The value to reach. */
  bound = 0;
  /** The move that led here, its place in the game's own order, and whether it passed the turn. */
  move = 0;
  rank = 0;
  turnPasses = true;
  /** Until this is so, the node has only its move. */
  isPlayed = false;
  /** Absent until the position has been looked up, and where it is not worth that. */
  identity: State | undefined = undefined;
  hash = 0;
  /** The legal moves, if ordering its parent's moves has called for them already. */
  moves: number[] | undefined = undefined;
  /** How promising its parent takes it to be. */
  score = 0;

  /** While it is on the line: its first `open` children still need a search, and one more may be having it. */
  children: Node[] = [];
  open = 0;
  /** The best worth among the moves that are settled, the move that has it, and how many have been taken up. */
  best = 0;
  bestMove = 0;
  searched = 0;
  nodesBefore = 0;
  /** Whether one move settled it at once, which is quicker to find again than to store. */
  isPlain = false;

  constructor(readonly state: State) {}

  /** Its score is at first by its rank alone. */
  reset(move: number, rank: number): void {
    this.move = move;
    this.rank = rank;
    this.score = -rank;
    this.isPlayed = false;
    this.identity = this.moves = undefined;
  }

  /** Takes in a child's verdict. */
  settle(child: Node, verdict: number): void {
    const worth = valueOfMove(verdict, child.turnPasses);
    if (worth <= this.best) return;
    this.best = worth;
    this.bestMove = child.move;
  }
}
