// Tests a game against the contract, on the positions near its start and along random games.

import { ArbreError, messageOf } from "../../errors.js";
import { type Game, moveText, type State, stateAfter } from "./game.js";
import { faultOfMargin } from "./guard.js";
import { identityOf, keyOf, symmetricKeyOf } from "./identity.js";
import { Seeded } from "./seeded.js";

const NEAR_POSITIONS = 5000;
const PLAYOUT_POSITIONS = 10_000;
const MAX_PLIES = 4000;
const CYCLIC_PLIES = 200;

interface Visit {
  readonly state: State;
  readonly from?: { readonly visit: Visit; readonly move: number };
}

function demand(condition: boolean, rule: string): asserts condition {
  if (!condition) throw new Error(rule);
}

class Inspection {
  /** What the game said of each state when it was first reached. */
  private readonly visits = new Map<string, { visit: Visit; answers: string }>();
  private readonly byKey = new Map<string, Visit>();
  private readonly successors = new Map<string, string[]>();

  constructor(private readonly game: Game) {}

  run(): number {
    const root = { state: this.game.start().slice() };
    const fault = (this.game.margin ?? this.game.maxMargin) !== undefined && faultOfMargin(this.game);
    if (fault) throw new ArbreError("CHECK_FAILED", `the game cannot be played for its margin: ${fault}`);
    this.exploreNear(root);
    this.playRandomGames(root);
    this.at(root, () =>
      demand(this.game.start().join() === root.state.join(), "start() must always give the same state"),
    );
    // Asked again in another order, a game that keeps anything outside the state answers differently.
    for (const { visit, answers } of [...this.visits.values()].reverse()) {
      this.at(visit, () =>
        demand(
          this.answersFor(visit.state) === answers,
          "the state misses part of the position: the same state gave different answers at different times",
        ),
      );
    }
    if (!this.game.cycles) this.refuseCycles(root);
    return this.visits.size;
  }

  private exploreNear(root: Visit): void {
    const queue = [root];
    for (const visit of queue) {
      if (this.visits.size >= NEAR_POSITIONS) return;
      if (this.inspect(visit)) queue.push(...this.childrenOf(visit));
    }
  }

  private playRandomGames(root: Visit): void {
    const random = new Seeded(1);
    for (let steps = 0; steps < PLAYOUT_POSITIONS; steps++) {
      let visit = root;
      const seen = new Set<string>();
      for (let ply = 0; !(this.game.cycles && ply > CYCLIC_PLIES); ply++, steps++) {
        this.inspect(visit);
        const key = keyOf(this.game, visit.state);
        if (seen.has(key) && !this.game.cycles) return;
        seen.add(key);
        this.at(visit, () => demand(ply < MAX_PLIES, `a game must end within ${MAX_PLIES} plies`));
        const children = this.childrenOf(visit);
        if (children.length === 0) break;
        visit = random.pick(children);
      }
    }
  }

  private childrenOf(visit: Visit): Visit[] {
    const { game } = this;
    const moves = game.result(visit.state) === undefined ? game.moves(visit.state) : [];
    return moves.map((move) => ({ state: stateAfter(game, visit.state, move), from: { visit, move } }));
  }

  /** Returns whether the state is new. */
  private inspect(visit: Visit): boolean {
    const { game } = this;
    const { state } = visit;
    const content = state.join();
    if (this.visits.has(content)) return false;
    this.at(visit, () => {
      this.checkBasics(state);
      this.checkSameness(visit);
      this.visits.set(content, { visit, answers: this.answersFor(state) });
      this.successors.set(
        keyOf(game, state),
        this.childrenOf(visit).map((child) => keyOf(game, child.state)),
      );
      demand(state.join() === content, "only play() may change a state");
    });
    return true;
  }

  /** A module's guard checks the kind of each answer, so some functions need only be called. */
  private checkBasics(state: State): void {
    const { game } = this;
    identityOf(game, state);
    this.checkParse(state);
    if (game.result(state) !== undefined) return void this.marginOf(state);

    const moves = game.moves(state);
    demand(moves.length > 0, "no moves in an unfinished game: end it in result(), or offer a pass");
    const texts = moves.map((move) => moveText(game, state, move));
    demand(new Set(texts).size === moves.length, "each move must be listed once, and have a name of its own");
    demand(
      texts.every((text) => /^[^\s,;"]+$/.test(text)),
      "formatMove() must give text with no space, comma, semicolon or quote",
    );
    game.order?.(state, moves);
    game.draw?.(state);
    demand(Number.isFinite(game.evaluate?.(state) ?? 0), "evaluate() must give a finite number");
  }

  private checkParse(state: State): void {
    const { game } = this;
    const picture = game.parse && game.draw?.(state);
    if (picture === undefined) return;
    const read = game.parse?.(picture);
    demand(read !== undefined, `parse() must read what draw() gives:\n${picture}`);
    const isOver = game.result(state) !== undefined;
    const isSame = isOver ? game.result(read) === game.result(state) : keyOf(game, read) === keyOf(game, state);
    demand(isSame, `parse() reads this picture as another position, [${read.join()}]:\n${picture}`);
  }

  /** Positions that are declared the same must agree, and lead to positions that are the same in turn. */
  private checkSameness(visit: Visit): void {
    const { game } = this;
    const { state } = visit;
    const twin = this.byKey.get(keyOf(game, state));
    this.byKey.set(keyOf(game, state), twin ?? visit);
    if (twin && this.answersFor(twin.state) !== this.answersFor(state)) {
      demand(
        false,
        `the key misses part of the state: it is the same as at ${this.describe(twin)}, where play differs`,
      );
    }
    const images = game.symmetries?.(state)?.map((image) => image.slice()) ?? [];
    const outlook = images.length > 0 && this.outlookOf(state);
    for (const image of images) {
      demand(
        this.outlookOf(image) === outlook,
        `a false symmetry, or not all of them listed: play differs in the image [${image.join()}]`,
      );
    }
  }

  private marginOf(state: State): number | undefined {
    return this.game.result(state) === undefined ? undefined : this.game.margin?.(state);
  }

  private answersFor(state: State): string {
    const children = this.childrenOf({ state }).map((child) => `${child.from?.move}:${keyOf(this.game, child.state)}`);
    return JSON.stringify([this.game.toMove(state), this.game.result(state), this.marginOf(state), children]);
  }

  private outlookOf(state: State): string {
    const children = new Set(this.childrenOf({ state }).map((child) => symmetricKeyOf(this.game, child.state)));
    return JSON.stringify([
      this.game.toMove(state),
      this.game.result(state),
      this.marginOf(state),
      [...children].sort(),
    ]);
  }

  private refuseCycles(root: Visit): void {
    const onPath = new Set<string>();
    const cleared = new Set<string>();
    const walk = (key: string): void => {
      if (cleared.has(key)) return;
      this.at(this.byKey.get(key) ?? root, () =>
        demand(!onPath.has(key), "an undeclared cycle: this position can recur, so the game must set cycles: true"),
      );
      onPath.add(key);
      for (const next of this.successors.get(key) ?? []) walk(next);
      onPath.delete(key);
      cleared.add(key);
    };
    walk(keyOf(this.game, root.state));
  }

  private describe(visit: Visit): string {
    const moves = [];
    for (let step = visit.from; step; step = step.visit.from)
      moves.unshift(moveText(this.game, step.visit.state, step.move));
    return `${moves.join() || "start"} (state [${visit.state.join()}])`;
  }

  private at(visit: Visit, check: () => void): void {
    try {
      check();
    } catch (cause) {
      throw new ArbreError("CHECK_FAILED", `at ${this.describe(visit)}: ${messageOf(cause)}`, { cause });
    }
  }
}

/** Returns how many positions it checked, or throws at the first broken rule. */
export function checkConformance(game: Game): number {
  return new Inspection(game).run();
}
