// Audits the cut-offs that the leaves of an outline rest on.

import { Auditor, type FalseCutOff, type Stratum } from "../../engines/audit.js";
import { buildFor, weightsFor } from "../../engines/shared-engine.js";
import { refuseOption } from "../../errors.js";
import { checked } from "../../options.js";
import { isScored } from "../../rules/games/line-game.js";
import { Seeded } from "../../rules/games/seeded.js";
import { notationOf, Position } from "../../rules/notation/position.js";
import { breathe } from "../../waiting.js";
import { host } from "../session/host.js";
import { BOUNDS_TO_SEARCH } from "./leaf-outcomes.js";
import { AUDIT, type AuditOptions, type AuditReport, type RuleAudit } from "./options.js";
import { openOutline, type ProofSource } from "./saved-proofs.js";

/** Enough to reach every depth below a leaf, and little enough that many leaves get a turn. */
const NODES_A_LEAF = 10_000;

function summaryOf(strata: readonly Stratum[]): RuleAudit {
  const total = (name: "seen" | "checked" | "tooLarge"): number => strata.reduce((sum, one) => sum + one[name], 0);
  const reached = strata.filter(({ checked }) => checked > 0);
  return {
    rule: strata[0].rule,
    seen: total("seen"),
    checked: total("checked"),
    tooLarge: total("tooLarge"),
    byEmptyCells: Object.fromEntries(reached.map(({ emptyCells, checked }) => [emptyCells, checked])),
  };
}

export async function audit(source: ProofSource, given: AuditOptions = {}): Promise<AuditReport> {
  const { cutOffs = 1e6, signal, onProgress, seed = 1, ...options } = checked(AUDIT, given);
  const random = new Seeded(seed);
  const { game, leaves } = await openOutline(source, options);
  const build = buildFor(game);
  if (!build || !isScored(game)) refuseOption("the search of this game has none of the rules that an audit checks");
  if (leaves.length === 0) refuseOption("an audit needs an outline: a whole proof rests on no search");

  await host.fetchKernel?.(build);
  const family = weightsFor(game);
  const auditor = new Auditor(host.kernels, game, family && (await host.loadWeights(family)));
  let searched = 0;
  for (const leaf of random.shuffled(leaves)) {
    if (auditor.checked >= cutOffs || auditor.faults.length > 0 || signal?.aborted) break;
    const state = leaf.position().state as Uint8Array;
    for (const bound of BOUNDS_TO_SEARCH[leaf.outcome]) auditor.auditSearch(state, bound, NODES_A_LEAF);
    searched++;
    onProgress?.({ done: auditor.checked, total: cutOffs });
    await breathe();
  }
  const described = ({ state, rule, claim }: FalseCutOff): AuditReport["faults"][number] => ({
    position: new Position(notationOf(game), { state }).text,
    rule,
    ...claim,
  });
  return {
    game: game.name,
    leaves: searched,
    checked: auditor.checked,
    rules: auditor.strata.map(summaryOf).filter(({ seen }) => seen > 0),
    faults: auditor.faults.map(described),
  };
}
