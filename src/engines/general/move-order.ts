// Which move to try first, in a game of which the engine knows nothing. It affects no answer.

import { type Game, MAX_MARGIN, movesOf } from "../../rules/games/game.js";
import type { Node } from "./node.js";
import type { Policy } from "./policy.js";

/** Moves that share a slot share a record, which only blurs it. */
const SLOT_BITS = 15;
export const RECORD_BYTES = 2 * 4 * 2 ** SLOT_BITS;
/** A record is halved when it has this much weight, so that it follows the search from one subtree to the next. */
const MEMORY = 1000;
/** The policy does not learn from smaller searches, which are most of them and tell the least. */
const FEWEST_NODES_TO_LEARN_FROM = 2;
/** A move has a record as a reply to each other move. That begins from its record overall, which has this much weight. */
const PRIOR = 30;

// A move's score is its record of cut-offs, from 0 to 1, and these multiples of its other merits.
const POLICY = 1.5;
const FEW_REPLIES = 1;
const ANOTHER_TURN = 0.5;
const EVALUATION = 1;
const REFUTATION = 1;
const OWN_ORDER = 0.5;

export class MoveOrder {
  private readonly guesses: number[] = [];

  /** @param records for each slot, the weight of its cut-offs and of its searches. Threads share them, races and all. */
  constructor(
    private readonly game: Game,
    private readonly records: Float32Array,
    private readonly policy: Policy,
  ) {}

  /** Scores the open children: by their moves, and if it is worth the time by their positions too. */
  score(node: Node, looksAtPositions: boolean): void {
    this.scoreByMoves(node);
    if (looksAtPositions) this.scoreByPositions(node);
  }

  private scoreByMoves(node: Node): void {
    const { records, policy } = this;
    policy.see(node, kindOf(node));
    for (let index = 0; index < node.open; index++) {
      const child = node.children[index];
      const overall = slotOf(node, child, 0);
      const asReply = slotOf(node, child, 1 + node.move);
      const prior = (records[overall] + 1) / (records[overall + 1] + 2);
      child.score = (records[asReply] + PRIOR * prior) / (records[asReply + 1] + PRIOR);
      child.score += POLICY * policy.chanceOf(child.move);
      if (this.game.order) child.score += OWN_ORDER / (1 + child.rank);
    }
  }

  /** A move that leaves few replies is cheap to search, and in many games strong. */
  private scoreByPositions({ children, open }: Node): void {
    const { game, guesses } = this;
    let least = Infinity;
    let most = -Infinity;
    for (let index = 0; index < open; index++) {
      const child = children[index];
      child.moves = movesOf(game, child.state);
      const replies = child.turnPasses ? child.moves.length : open;
      child.score += child.turnPasses ? -FEW_REPLIES * Math.log(replies / open) : ANOTHER_TURN;
      guesses[index] = (child.turnPasses ? -1 : 1) * (game.evaluate?.(child.state) ?? 0);
      least = Math.min(least, guesses[index]);
      most = Math.max(most, guesses[index]);
    }
    // A game's evaluation has a scale of its own.
    if (!(most > least && most - least < Infinity)) return;
    for (let index = 0; index < open; index++)
      children[index].score += (EVALUATION * (guesses[index] - least)) / (most - least);
  }

  /** Notes how a move's search ended. A large one counts for more. */
  learn(node: Node, child: Node, isCutOff: boolean, nodes: number): void {
    const weight = 32 - Math.clz32(nodes);
    this.add(slotOf(node, child, 0), isCutOff, weight);
    this.add(slotOf(node, child, 1 + node.move), isCutOff, weight);
    if (nodes >= FEWEST_NODES_TO_LEARN_FROM) {
      this.policy.see(node, kindOf(node));
      this.policy.learn(child.move, isCutOff, weight);
    }
    // In a game of placing stones, the point where the opponent refuted a move is often the one to take.
    for (let index = 0; index < node.open && !isCutOff; index++)
      if (node.children[index].move === child.bestMove) node.children[index].score += REFUTATION;
  }

  private add(slot: number, isCutOff: boolean, weight: number): void {
    const { records } = this;
    const fading = records[slot + 1] > MEMORY ? 0.5 : 1;
    records[slot] = fading * records[slot] + (isCutOff ? weight : 0);
    records[slot + 1] = fading * records[slot + 1] + weight;
  }
}

/** What wins quickly is often not what wins, so searches for a quick win keep records of their own. So does each player. */
function kindOf({ mover, bound }: Node): number {
  return (mover === "first" ? 1 : 2) + (Math.abs(bound) > MAX_MARGIN ? 2 : 0);
}

/** @param context 0 for a move's record overall, or 1 more than the move that it answers */
function slotOf(node: Node, { move }: Node, context: number): number {
  const hash = Math.imul(4 * move + kindOf(node), 0x9e3779b1) + Math.imul(context, 0x85ebca6b);
  return 2 * (hash >>> (32 - SLOT_BITS));
}
