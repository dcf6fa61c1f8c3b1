import { NO_NODES } from "../../engines/budget.js";
import type { Engine, RankedMove } from "../../engines/engine.js";
import { testPosition } from "../../engines/quick-solve.js";
import { type Game, passesTurn, type State, stateAfter } from "../../rules/games/game.js";
import { symmetricKeyOf } from "../../rules/games/identity.js";
import {
  type Bounds,
  bestOf,
  boundAfterMove,
  decides,
  intersect,
  reconcile,
  UNKNOWN,
} from "../../rules/values/value.js";
import { type Books, better, type Candidate, NO_MOVE } from "./books.js";
import { type Branch, Question, worthOf } from "./question.js";

export interface Context {
  readonly game: Game;
  /** The main thread's own engine. It uses the table, and searches only briefly, to order moves. */
  readonly engine: Engine;
  readonly books?: Books;
  /** The memory for a colouring that threads share, if they can share any. */
  readonly graphBytes?: number;
}

/** A question's moves are ranked again each time that its cost has grown by this factor. */
const RETHINKING = 3;
/** To leave a move loses much of the work done on it. So a rival must have this many times its chance. */
const LOYALTY = 1.25;

/**
 * The top of the search for one position. It lasts the whole solve, with a root for each bound that is tested.
 * It holds the questions that still matter and their settled siblings, and each once, however many paths lead there.
 */
export class Graph {
  /** What is proven of each move of the position, over all tests, and what that has cost. */
  readonly moves = new Map<number, { worth: Bounds; nodes: number }>();
  private readonly roots = new Map<number, Question>();
  private readonly questions = new Map<string, Question>();
  /** The keys of the positions on the lines that are to be tried first, in that order. */
  private readonly tried: string[];

  constructor(
    private readonly context: Context,
    readonly state: State,
    tried: readonly State[] = [],
  ) {
    this.tried = tried.map((position) => symmetricKeyOf(context.game, position));
  }

  get game(): Game {
    return this.context.game;
  }

  /** The move that is proven to be worth most. */
  get bestMove(): Candidate {
    return [...this.moves].map(([move, { worth }]): Candidate => ({ move, worth: worth.min })).reduce(better, NO_MOVE);
  }

  /** A test that was left off goes on where it was. A root takes nothing from the table, so that its minimum comes with a move. */
  rootFor(bound: number): Question {
    const root = this.roots.get(bound) ?? Object.assign(new Question(this.state, bound, ""), { rankAt: 0 });
    this.roots.set(bound, root);
    return root;
  }

  /** Drops the tests that these bounds on the position have made needless. */
  dropRootsWithin(bounds: Bounds): void {
    for (const root of this.roots.values()) {
      if (!decides(bounds, root.bound)) continue;
      this.roots.delete(root.bound);
      this.prune(root);
    }
  }

  /** Whether a question's answer can still change a root's. */
  needs(question: Question): boolean {
    return !question.isDecided && (question.parents.size > 0 || this.isRoot(question));
  }

  /** Whether the user, or an earlier run by its bookmarks, has chosen which of a question's moves comes first. */
  isSteered({ state }: Question): boolean {
    const { game, books } = this.context;
    if (this.tried.length === 0 && !books?.isRecording) return false;
    return game.moves(state).some((move) => this.placeOf(stateAfter(game, state, move)) < Infinity);
  }

  /** Splits a question into its moves, or puts those that it has in a new order. */
  arrange(question: Question, ranking: readonly RankedMove[]): void {
    const isNew = !question.branches;
    const [present] = question.openBranches;
    const branches = new Map<Question, Branch & RankedMove>();
    for (const ranked of ranking) {
      const branch = this.branchFor(question, ranked);
      const image = branches.get(branch.to);
      if (!image) branches.set(branch.to, { ...ranked, ...branch });
      else if (this.isRoot(question)) this.moves.set(ranked.move, this.tally(image.move));
    }
    const [rival] = [...branches.values()].filter(({ to }) => !to.isDecided);
    const isLeft = (rival?.chance ?? 0) > LOYALTY * (branches.get(present?.to)?.chance ?? 0);
    const placeOf = ({ to }: Branch): number => {
      const place = this.placeOf(to.state);
      if (isNew || place < this.tried.length) return Math.min(place, Number.MAX_VALUE);
      return to === present?.to && !isLeft ? this.tried.length : Number.MAX_VALUE;
    };
    question.branches = [...branches.values()].sort((a, b) => placeOf(a) - placeOf(b));
    question.rankAt = this.context.engine.predicts
      ? RETHINKING * Math.max(question.nodes, this.leastRethought)
      : Infinity;
    this.merge(question);
    // When a large question has only one open branch, that is where the size lies.
    const [only, other] = question.openBranches;
    if (only && !other && !only.to.branches && only.to.tasks.size === 0 && question.nodes > 0 && !this.isRoot(question))
      only.to.rankAt = 0;
  }

  /** Counts work against a question and the line that leads to it. */
  charge(question: Question, nodes: number): void {
    question.unrecordedNodes += nodes;
    for (let above: Question | undefined = question; above; ) {
      const [below, [parent]]: [Question, Set<Question>] = [above, above.parents];
      below.nodes += nodes;
      const branch = parent && this.isRoot(parent) && parent.branches?.find(({ to }) => to === below);
      if (branch) this.tally(branch.move).nodes += nodes;
      above = parent;
    }
  }

  /** Takes in what other searches have left in the table, and says if that settles the question. */
  refresh(question: Question): boolean {
    if (!this.isRoot(question)) this.learn(question, this.probe(question));
    return question.isDecided;
  }

  /** Takes in proven bounds, and passes an answer up towards the root. */
  learn(question: Question, bounds: Bounds): void {
    if (question.isDecided) return;
    question.bounds = reconcile(question.bounds, bounds);
    if (!question.isDecided) return;

    const { engine, books } = this.context;
    // A cluster's workers have tables of their own, so their answers are news to this one too.
    engine.remember(question.state, question.bounds);
    const isRecorded = books?.offer(question.state, question.bounds, question.unrecordedNodes);
    this.prune(question);
    for (const parent of [...question.parents]) {
      if (!isRecorded) parent.unrecordedNodes += question.unrecordedNodes;
      this.merge(parent);
    }
    if (isRecorded) this.bookmarkAbove(question);
  }

  /** Below this, the kernel's own second thoughts serve. */
  private get leastRethought(): number {
    return 64 * this.context.engine.taskNodes;
  }

  private isRoot(question: Question): boolean {
    return this.roots.get(question.bound) === question;
  }

  private tally(move: number): { worth: Bounds; nodes: number } {
    const tally = this.moves.get(move) ?? { worth: UNKNOWN, nodes: 0 };
    this.moves.set(move, tally);
    return tally;
  }

  /** The user's lines come first, and then those that an earlier run had put work into, which would be wasted. */
  private placeOf(state: State): number {
    const { game, books } = this.context;
    const tried = this.tried.length > 0 ? this.tried.indexOf(symmetricKeyOf(game, state)) : -1;
    return tried >= 0 ? tried : this.tried.length + (books?.bookmarkRank(state) ?? Infinity);
  }

  private bookmarkAbove({ parents }: Question): void {
    const above = new Set(parents);
    for (const question of above) {
      if (!this.needs(question) || this.isRoot(question)) continue;
      this.context.books?.bookmark(question.state);
      for (const parent of question.parents) above.add(parent);
    }
  }

  private merge(question: Question): void {
    const { branches } = question;
    if (!branches) return;
    for (const branch of this.isRoot(question) ? branches : []) {
      this.tally(branch.move).worth = intersect(this.tally(branch.move).worth, worthOf(branch));
    }
    const bounds = bestOf(branches.map(worthOf));
    // However cheap they were, these are what a finished checkpoint needs to name a best move.
    if (this.isRoot(question) && decides(bounds, question.bound))
      for (const { to } of branches) this.context.books?.offer(to.state, to.bounds, Infinity);
    this.learn(question, bounds);
  }

  /** Stops and forgets all that was wanted only for this question's sake. */
  private prune(question: Question): void {
    question.stopTasks();
    for (const { to } of question.branches ?? []) {
      to.parents.delete(question);
      if (to.parents.size > 0) continue;
      this.questions.delete(to.key);
      this.context.books?.release(to.state);
      this.prune(to);
    }
    question.branches = undefined;
  }

  private branchFor(parent: Question, { move, chance, nodes }: RankedMove): Branch {
    const { game, books } = this.context;
    const state = stateAfter(game, parent.state, move);
    const turnPasses = passesTurn(game, parent.state, state);
    const bound = boundAfterMove(parent.bound, turnPasses);
    const key = `${bound} ${symmetricKeyOf(game, state)}`;
    let to = this.questions.get(key);
    if (!to) {
      to = new Question(state, bound, key);
      to.bounds = reconcile(this.probe(to), books?.lookUp(state) ?? UNKNOWN);
      if (!to.isDecided && this.isSteered(to)) to.rankAt = 0;
      this.questions.set(key, to);
    }
    to.chance = chance === undefined || !turnPasses ? chance : 1 - chance;
    // A move that is settled gets no new guess, and its old one shows how far off the others are.
    to.expectedNodes = nodes ?? to.expectedNodes;
    to.parents.add(parent);
    return { move, turnPasses, to };
  }

  private probe({ state, bound }: Question): Bounds {
    return testPosition(this.context.game, this.context.engine, state, bound, NO_NODES);
  }
}
