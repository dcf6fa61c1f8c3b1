import { ArbreError, type Notify } from "../../errors.js";
import type { Search } from "../../parallel/coordinator/search.js";

/** It is from 3 to 16 on the boards in docs/game-trees.md. */
const NODES_PER_POSITION = 8;
/** A position that is solved sooner than this needs no guess, and a guess may be ten times too high. */
const SETTLING_SECONDS = 3;
const MARGIN = 10;
/** A game expects of a position what a hard one would take, which may be a hundred times too much. */
const HUMILITY = 0.01;
/** The first rounds grow faster than this, and tell little of the later ones. */
const STEADY_GROWTH = 2;

function inFull(count: number): string {
  return count.toLocaleString("en");
}

function roughly(count: number): string {
  if (count > 1e15) return "over a million billion";
  return `about ${count.toLocaleString("en", { notation: "compact", compactDisplay: "long", maximumSignificantDigits: 2 })}`;
}

/** Estimates how many positions a compact proof will have, and holds it to a limit. */
export class SizeWatch {
  estimate = 0;
  private hasWarned = false;

  /** @param insists whether to go on, whatever the estimate */
  constructor(
    private readonly limit: number,
    private readonly insists: boolean,
    private readonly notify: Notify,
  ) {}

  /** @param expectedNodes the game's own guess */
  whileSolving({ nodes, seconds }: Search, expectedNodes: number): void {
    if (seconds >= SETTLING_SECONDS) this.afterSolving(Math.max(nodes, expectedNodes * HUMILITY));
  }

  afterSolving(nodes: number): void {
    this.revise(nodes / NODES_PER_POSITION);
  }

  /** The growth from one round to the next falls about evenly, to nothing at the last. */
  atRound(positions: number, size: number, growth: number, roundsLeft: number): void {
    let total = positions;
    for (let left = roundsLeft - 1, next = size; left > 0 && next >= 1; left--) {
      next *= (growth * left) / roundsLeft;
      total += next;
    }
    const isSteady = growth < STEADY_GROWTH && size > this.estimate / 100;
    this.revise(isSteady ? total : Math.max(this.estimate, 2 * positions));
  }

  requireRoom(positions: number): void {
    if (positions <= this.limit) return;
    const guess = this.estimate > 2 * positions ? `, and would have ${roughly(this.estimate)}` : "";
    throw new ArbreError("TOO_LARGE", `the proof has more than ${inFull(this.limit)} positions, the limit${guess}`);
  }

  private revise(estimate: number): void {
    this.estimate = estimate;
    if (!(estimate > this.limit)) return;
    const warning = `the proof will probably be too large: ${roughly(estimate)} positions, where the limit is ${inFull(this.limit)}`;
    if (estimate > MARGIN * this.limit && !this.insists)
      throw new ArbreError("TOO_LARGE", `${warning}. Give \`maxPositions\` to try all the same`);
    if (!this.hasWarned) this.notify(warning);
    this.hasWarned = true;
  }
}
