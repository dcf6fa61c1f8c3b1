import { EMPTY, LineGame } from "../../rules/games/line-game.js";
import { PlyScale, ScoreScale } from "../../rules/values/score-scale.js";
import type { Bounds } from "../../rules/values/value.js";
import { Budget, NO_NODES } from "../budget.js";
import type { Engine, Journal, OrderedMove, Predictor } from "../engine.js";
import { WEIGHT_ROWS } from "./addresses.js";
import { copyLower } from "./adviser.js";
import { type Boards, MOVER, putStone, RIVAL } from "./boards.js";
import { OPEN } from "./constants.js";
import { isPredicted } from "./families.js";
import { KernelJournal } from "./journal.js";
import { bitOf, MOVE_SCORES, ownTableOf, SCRATCH_BYTES, SHOWN } from "./layout.js";
import { instantiate, type KernelExports, type SharedKernel } from "./shared-kernel.js";

const NODES_PER_GRANT = 1024;
const QUICK_LOOK_NODES = 2048;
/** More than any threat-space search could spend. */
const MAX_EFFORT = 100;

function chanceFrom(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

/** The WebAssembly kernel as an Engine. Each thread has its own, over the same memory. */
export class KernelEngine implements Engine {
  readonly taskNodes = 65_536;
  readonly sharesWork: boolean;
  readonly predictor?: Predictor;
  readonly journal: Journal = {
    read: (readers) => [this.ownJournal.read(readers), ...(this.adviser?.journal.read(readers) ?? [])],
    remember: ([own, ...lower]) => {
      if (own) this.ownJournal.remember(own);
      this.adviser?.journal.remember(lower);
    },
  };
  readonly searchThreatSpace?: Engine["search"];
  protected readonly kernel: KernelExports;
  /** The position that the kernel is given, and the one that it shows in return. */
  private readonly boards: Boards;
  protected readonly shown: Boards;
  /** Two views of what the kernel reports of each move. */
  private readonly moveScores: Int32Array;
  private readonly forecasts: Float32Array;
  private budget = NO_NODES;
  private adviceBudget = NO_NODES;
  private readonly ownJournal: KernelJournal;
  private openedAdviser?: KernelEngine;

  constructor(
    protected readonly game: LineGame,
    private readonly shared: SharedKernel,
    private readonly thread: number,
  ) {
    const { memory, layout } = shared;
    this.sharesWork = shared.sharesWork;
    if (isPredicted(game.rules)) this.predictor = this.newPredictor();
    if (game.rules.slices && !game.rules.misere)
      this.searchThreatSpace = (state, bound, budget) => this.withRisingEffort(state as Uint8Array, bound, budget);
    this.kernel = instantiate(shared, {
      budget: { grantNodes: () => this.budget.grant(NODES_PER_GRANT) },
      advice: { askAdviser: (score, nodes) => this.advise(score, nodes) },
      audit: { reportCutOff: (rule, empties, bound, verdict) => this.hearCutOff?.(rule, empties, bound, verdict) },
    });
    if (this.kernel.childBytes() > layout.childBytes || this.kernel.weightRows() !== WEIGHT_ROWS) {
      throw new Error("layout.ts does not fit the kernel");
    }
    const workspace = layout.firstThread + thread * layout.threadBytes;
    const scratch = workspace + layout.workspaceBytes;
    const entry = scratch + SCRATCH_BYTES;
    this.kernel.useThread(thread, workspace, scratch, entry, ownTableOf(layout, thread), layout.reasonBuckets[thread]);
    this.ownJournal = new KernelJournal(this.kernel, new Uint8Array(memory.buffer, entry, this.kernel.entryBytes()));
    this.moveScores = new Int32Array(memory.buffer, workspace + MOVE_SCORES, 3 * 128);
    this.forecasts = new Float32Array(memory.buffer, workspace + MOVE_SCORES, 3 * 128);
    this.boards = {
      words: new Int32Array(memory.buffer, workspace, 8),
      bits: Uint8Array.from({ length: game.cells }, (_, cell) => bitOf(game.rules, cell, layout.stride)),
    };
    this.shown = { ...this.boards, words: new Int32Array(memory.buffer, workspace + SHOWN, 8) };
  }

  orderedMoves(state: Uint8Array, bound: number): number[] {
    const score = this.load(state).scoreAtLeast(bound);
    // The adviser tells only what it knows already.
    this.spend(new Budget({ nodes: QUICK_LOOK_NODES }), () => this.kernel.scoreMoves(score, 0), NO_NODES);
    return this.scoredMoves(state).map(([move]) => move);
  }

  private predictedOrder(state: Uint8Array, bound: number, leastNodes: number, budget: Budget): OrderedMove[] {
    const score = this.load(state).scoreAtLeast(bound);
    const forecasts = this.forecasts.fill(Number.NaN);
    this.spend(budget, () => this.kernel.scoreMoves(score, Math.log2(2 + leastNodes)));
    return this.scoredMoves(state).map(([move, at]) => {
      const logOdds = forecasts[at + 1];
      const work = forecasts[at + 2];
      return Number.isNaN(work) ? { move } : { move, chance: chanceFrom(logOdds), nodes: 2 ** work };
    });
  }

  private chanceOfPassing(state: Uint8Array, bound: number): number | undefined {
    const logOdds = this.kernel.logOdds(this.load(state).scoreAtLeast(bound));
    // Exactly 0 comes of a search that is too short to predict, or of weights that are not loaded yet.
    return Math.abs(logOdds) > 0 ? chanceFrom(logOdds) : undefined;
  }

  private newPredictor(): Predictor {
    return {
      chanceOfPassing: (state: Uint8Array, bound) => this.chanceOfPassing(state, bound),
      expectedNodes: (state: Uint8Array, bound) => 2 ** this.kernel.expectedWork(this.load(state).scoreAtLeast(bound)),
      order: (state: Uint8Array, bound, leastNodes, budget) => this.predictedOrder(state, bound, leastNodes, budget),
    };
  }

  search(state: Uint8Array, bound: number, budget: Budget): Bounds {
    return this.ask(state, bound, budget, this.kernel.search);
  }

  vary(seed: number): void {
    this.kernel.vary(seed);
  }

  private withRisingEffort(state: Uint8Array, bound: number, budget: Budget): Bounds {
    return this.ask(state, bound, budget, (score) => {
      let verdict = OPEN;
      for (let effort = 0; effort <= MAX_EFFORT && verdict === OPEN; effort++) {
        verdict = this.kernel.searchThreatSpace(score, effort);
        budget.refund(this.kernel.returnNodes());
        if (budget.isSpent) break;
      }
      return verdict;
    });
  }

  remember(state: Uint8Array, bounds: Bounds): void {
    const scale = this.load(state);
    const { min, max } = scale.scoresWithin(bounds);
    if (min > scale.range.min) this.kernel.remember(min, min);
    if (max < scale.range.max) this.kernel.remember(max + 1, max);
    this.kernel.returnNodes();
  }

  tableUse(): { probes: number; hits: number } {
    return { probes: this.kernel.tableProbes(), hits: this.kernel.tableHits() };
  }

  /** Hears of a checked kernel's cut-offs, as kernel/audit.ts describes. */
  protected hearCutOff?(rule: number, empties: number, bound: number, verdict: number): void;

  /** Answers the kernel's question about the position that it shows, as kernel/order/advice.ts describes. */
  protected advise(score: number, nodes: number): number {
    const { adviser } = this;
    if (!adviser) return 0;
    copyLower(this.game.rules, this.shown, adviser.boards);
    const verdict = adviser.spend(this.adviceBudget.part({ nodes: Math.floor(nodes) }), () =>
      adviser.kernel.search(score),
    );
    if (verdict === OPEN) return 0;
    return verdict >= score ? 1 : -1;
  }

  /** It is made when it is first needed, which in a short search is never. */
  private get adviser(): KernelEngine | undefined {
    const { adviser: lower } = this.shared;
    this.openedAdviser ??= lower && new KernelEngine(new LineGame(lower.rules), lower, this.thread);
    return this.openedAdviser;
  }

  private spend<Out>(budget: Budget, work: () => Out, adviceBudget = budget): Out {
    this.budget = budget;
    this.adviceBudget = adviceBudget;
    const out = work();
    budget.refund(this.kernel.returnNodes());
    return out;
  }

  /** The legal moves by the scores that the kernel has reported, each with the place of its report. */
  private scoredMoves(state: Uint8Array): [move: number, at: number][] {
    const placeOf = (move: number): number => 3 * this.boards.bits[this.game.cellOf(state, move)];
    const moves = this.game.moves(state).map((move): [number, number] => [move, placeOf(move)]);
    return moves.sort(([, a], [, b]) => this.moveScores[b] - this.moveScores[a]);
  }

  private ask(state: Uint8Array, bound: number, budget: Budget, verdictOn: (score: number) => number): Bounds {
    const scale = this.load(state);
    const score = scale.scoreAtLeast(bound);
    let { min, max } = scale.range;
    if (min < score && score <= max) {
      const verdict = this.spend(budget, () => verdictOn(score));
      if (verdict >= score) min = verdict;
      else if (verdict !== OPEN) max = verdict;
    }
    return scale.valuesWithin({ min, max });
  }

  /** Hands the kernel a position, and returns the scale on which it is scored. */
  protected load(state: Uint8Array): ScoreScale {
    const { words, bits } = this.boards;
    const mover = state[bits.length];
    let empties = 0;
    for (let word = 0; word < words.length; word++) words[word] = 0;
    for (let cell = 0; cell < bits.length; cell++) {
      if (state[cell] === EMPTY) empties++;
      else putStone(this.boards, cell, state[cell] === mover ? MOVER : RIVAL);
    }
    return this.game.rules.popout ? new PlyScale() : new ScoreScale(empties, this.game.rules.misere);
  }
}
