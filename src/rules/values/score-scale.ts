import { type Bounds, pliesOf, WIN } from "./value.js";

/**
 * Converts between values and the scale that Connect Four solvers share, where a win scores
 * 1 + half the cells left empty. It holds for unfinished positions with this many empty cells.
 */
export class ScoreScale {
  readonly range: Bounds;
  /** The plies that the quickest conceivable win and loss take. Later ones come every two plies. */
  private readonly firstWin: number;
  private readonly firstLoss: number;

  constructor(empties: number, misere: boolean) {
    this.firstWin = misere ? 2 : 1;
    this.firstLoss = misere ? 1 : 2;
    this.range = { min: 0 - winScore(empties - this.firstLoss), max: winScore(empties - this.firstWin) };
  }

  valueOf(score: number): number {
    if (score > 0) return WIN - this.firstWin - 2 * (this.range.max - score);
    if (score < 0) return this.firstLoss + 2 * (score - this.range.min) - WIN;
    return 0;
  }

  /** The lowest score that is worth `value` or more. It may lie just above the range. */
  scoreAtLeast(value: number): number {
    const { min, max } = this.range;
    if (value > 0) return Math.max(1, max - Math.floor((WIN - value - this.firstWin) / 2));
    return Math.min(0, min + Math.max(0, Math.ceil((WIN + value - this.firstLoss) / 2)));
  }

  valuesWithin({ min, max }: Bounds): Bounds {
    return { min: this.valueOf(min), max: this.valueOf(max) };
  }

  scoresWithin({ min, max }: Bounds): Bounds {
    return { min: this.scoreAtLeast(min), max: this.scoreAtLeast(max + 1) - 1 };
  }
}

/** The longest win that has a score of its own where play can cycle. */
export const MAX_PLIES = 254;

/** Scores for a game with no fixed length. Here 0 is no draw: it says only that the end is further off than MAX_PLIES. */
export class PlyScale extends ScoreScale {
  constructor() {
    super(MAX_PLIES, false);
  }

  override valuesWithin(scores: Bounds): Bounds {
    const { min, max } = super.valuesWithin(scores);
    return { min: min || MAX_PLIES + 1 - WIN, max: max || WIN - MAX_PLIES - 1 };
  }

  override scoresWithin({ min, max }: Bounds): Bounds {
    const nearby = (value: number): number => (pliesOf(value) > MAX_PLIES ? 0 : value);
    return super.scoresWithin({ min: nearby(min), max: nearby(max) });
  }
}

export function winScore(cellsLeftEmpty: number): number {
  return 1 + Math.floor(cellsLeftEmpty / 2);
}
