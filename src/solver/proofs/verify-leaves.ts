// Checks an outline in full: that it is closed, and that each leaf has the outcome which it assumes.

import { refuseOption } from "../../errors.js";
import { checked } from "../../options.js";
import type { Player } from "../../rules/games/game.js";
import { Seeded } from "../../rules/games/seeded.js";
import type { Position } from "../../rules/notation/position.js";
import type { LeafOutcome } from "../../verifier/outline-check.js";
import { breathe, StopToken } from "../../waiting.js";
import { host } from "../session/host.js";
import { LeafLog } from "./leaf-log.js";
import { compareOutcomes, type FoundOutcome } from "./leaf-outcomes.js";
import { type LeafListener, solveByArbre, solveByPeer } from "./leaf-solvers.js";
import { type LeavesOptions, VERIFY_LEAVES } from "./options.js";
import { type AssumedLeaf, openOutline, type ProofSource, type Verdict } from "./saved-proofs.js";

export interface LeavesReport extends Omit<Verdict, "valid"> {
  /** Whether every leaf agrees. Only then is the outline's claim proven. */
  valid: boolean;
  /** How many there are. The next three add up to this. */
  leaves: number;
  agreed: number;
  wrong: number;
  unfinished: number;
  /** How many were taken from the checkpoint. */
  resumed: number;
  /** Each leaf that is wrong, or that outlasted its limits and so was found "unknown". */
  faults: { position: string; toMove: Player; assumed: LeafOutcome; found: FoundOutcome }[];
  /** The work of this call. A peer's nodes are not known. */
  nodes: number;
  seconds: number;
}

/** The main thread looks up so many leaves in a checkpoint before it lets other events in. */
const LEAVES_A_TURN = 5000;

function refuseMisfits({ book, peer, ...options }: LeavesOptions & { book?: unknown }): void {
  if (book) refuseOption("a check of leaves never trusts a book");
  if (options.seed !== undefined && options.sample === undefined) refuseOption("`seed` needs `sample`");
  const misfit = (["nodes", "table", "redis"] as const).find((name) => options[name] !== undefined);
  if (peer !== undefined && misfit)
    refuseOption(`\`${misfit}\` is for arbre's own search, and cannot go with \`peer\``);
}

export async function verifyLeaves(source: ProofSource, given: LeavesOptions = {}): Promise<LeavesReport> {
  const options = checked(VERIFY_LEAVES, given);
  refuseMisfits(options);
  const { peer, sample, seed = 1, ...common } = options;
  const { checkpoint, onProgress, onNotice } = common;
  const start = performance.now();
  const { game, rules, verdict, leaves } = await openOutline(source, common);
  const counts = { agreed: 0, wrong: 0 };
  const faults: LeavesReport["faults"] = [];
  let done = 0;

  function judge(position: Position, assumed: LeafOutcome, found: FoundOutcome): void {
    const comparison = compareOutcomes(assumed, found);
    if (comparison !== "agreed") faults.push({ position: position.text, toMove: position.toMove, assumed, found });
    if (comparison !== "unfinished") counts[comparison]++;
    done++;
  }

  const log = checkpoint === undefined ? undefined : await LeafLog.open(host.storage, checkpoint, { rules, peer });
  const token = StopToken.following(options.signal);
  try {
    const sampled = sample === undefined ? undefined : new Set(new Seeded(seed).shuffled(leaves).slice(0, sample));
    const unsolved: AssumedLeaf[] = [];
    for (const [index, leaf] of leaves.entries()) {
      const known = log?.outcomeOf(leaf.position());
      if (known && compareOutcomes(leaf.outcome, known) !== "unfinished") judge(leaf.position(), leaf.outcome, known);
      else if (!sampled || sampled.has(leaf)) unsolved.push(leaf);
      if (log && index % LEAVES_A_TURN === 0) await breathe();
    }
    const resumed = done;
    if (resumed > 0) onNotice?.(`resuming from ${checkpoint}: ${resumed} of the ${leaves.length} leaves are done`);

    const assumed = new WeakMap<Position, LeafOutcome>();
    function* positions(): Generator<Position> {
      for (const leaf of unsolved) {
        const position = leaf.position();
        assumed.set(position, leaf.outcome);
        yield position;
      }
    }
    const listener: LeafListener = (position, found) => {
      // A leaf that the stop cut short has not outlasted its limits.
      if (found === "unknown" && token.isStopped) return;
      if (found !== "unknown") log?.record(position, found);
      judge(position, assumed.get(position) as LeafOutcome, found);
      onProgress?.({ done: done - resumed, total: unsolved.length });
    };
    onProgress?.({ done: 0, total: unsolved.length });
    const areBounded = unsolved.every(({ outcome }) => outcome === "draw-or-win");
    let nodes = 0;
    if (peer !== undefined) await solveByPeer(peer, positions(), options, unsolved.length, token, listener);
    else if (unsolved.length > 0) nodes = await solveByArbre(game, positions(), areBounded, options, token, listener);

    const unfinished = leaves.length - counts.agreed - counts.wrong;
    const seconds = (performance.now() - start) / 1000;
    const valid = counts.agreed === leaves.length;
    return { valid, ...verdict, leaves: leaves.length, ...counts, unfinished, resumed, faults, nodes, seconds };
  } finally {
    token.stop();
    await log?.close();
  }
}
