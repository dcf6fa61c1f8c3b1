import type { Player, State } from "../../rules/games/game.js";
import { valueOfMove } from "../../rules/values/value.js";
import { Words } from "./words.js";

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
  /** Whether `key` and `hash` are this position's. They are not until it is looked up, nor where it is not worth that. */
  isKeyed = false;
  key: Words;
  hash = 0;
  /** The legal moves, if ordering its parent's moves has called for them already. */
  moves: number[] | undefined = undefined;
  /** How promising its parent takes it to be. */
  score = 0;
  /** Its chance of a cut-off by playouts, which is a part of the score, or 0. */
  chance = 0;

  /** While it is on the line: its first `open` children still need a search, and one more may be having it. */
  children: Node[] = [];
  open = 0;
  /** The best worth among the moves that are settled, the move that has it, and how many have been taken up. */
  best = 0;
  bestMove = 0;
  searched = 0;
  firstSearched: Node = this;
  nodesBefore = 0;
  /** The count of nodes at which playouts are to order its moves again, and whether they have yet. */
  reorderAt = 0;
  wasReordered = false;

  readonly position: Words;
  readonly state: State;

  constructor(state: State) {
    this.key = this.position = new Words(state);
    this.state = this.position.numbers;
  }

  /** Its score is at first by its rank alone. */
  reset(move: number, rank: number): void {
    this.move = move;
    this.rank = rank;
    this.score = -rank;
    this.chance = 0;
    this.isPlayed = this.isKeyed = false;
    this.moves = undefined;
  }

  /** Takes in a child's verdict. */
  settle(child: Node, verdict: number): void {
    const worth = valueOfMove(verdict, child.turnPasses);
    if (worth <= this.best) return;
    this.best = worth;
    this.bestMove = child.move;
  }
}
