// The options of the calls that make, draw or check a proof, and what an audit gives.

import * as v from "valibot";
import { CALLBACK, type EntriesOf, SWITCH, schemaOf, TEXT, wholeNumber } from "../../options.js";
import type { GameOptions } from "../../rules/games/options.js";
import type { CompactProof } from "../../verifier/compact-file.js";
import type { Proof } from "../../verifier/json-proof.js";
import { type SearchOptions, type SolverOptions, searchSchemaOf } from "../session/options.js";

export interface ProveOptions extends Omit<SearchOptions, "depth"> {
  /** The most positions that the proof may have. The default is 2 million, or as many as `verify` takes if compact. */
  maxPositions?: number;
}

export interface CompactProveOptions extends ProveOptions {
  /** Make a compact proof, which is binary and far smaller. It is for line games. */
  compact: true;
  /** Takes a compact proof piece by piece, as it is made. The next piece waits for a promise that it returns. */
  write?: (bytes: Uint8Array) => void | Promise<void>;
}

export interface OutlineOptions extends ProveOptions, Pick<CompactProveOptions, "write"> {
  /** Make an outline: the top of a proof, down to leaves whose outcomes it assumes. It is for line games. */
  outline: true;
  /** About the most nodes that it takes to solve a leaf again. The default is a million. */
  leafNodes?: number;
  /** A draw's leaves claim only that the prover does not lose, which is far cheaper to find and to check than their outcomes. */
  leafBounds?: boolean;
}

export interface TreeOptions extends SearchOptions {
  /** How deep the tree goes. The default is 2; all of a JSON proof, and 4 of a compact one. */
  depth?: number;
  /** Of the moves from one position that lead to images of each other, keep one. */
  symmetry?: boolean;
  /** Mark the moves that textbook alpha-beta would not try. */
  alphaBeta?: boolean;
  /** Give the strategy that proves the outcome: a new one, or this saved one. */
  proof?: boolean | Proof | CompactProof;
  /** The most nodes that the tree may have. The default is 2,000. */
  maxPositions?: number;
}

export interface AuditOptions extends GameOptions {
  /** It ends once so many are checked, or when every leaf has had its turn. The default is a million. */
  cutOffs?: number;
  /** The same seed gives the same leaves. The default is 1. */
  seed?: number;
  /** Ends the audit, which then gives what it has found so far. */
  signal?: AbortSignal;
  onProgress?: (progress: { done: number; total: number }) => void;
}

/** `time` and `nodes` apply to each leaf. */
export interface LeavesOptions
  extends Omit<SolverOptions, "book" | "checkpoint">,
    Pick<SearchOptions, "time" | "nodes" | "signal"> {
  /** A file in which to record each leaf as it is solved, and from which to resume. It is not a book. */
  checkpoint?: string;
  /** A command that solves the leaves in arbre's place, as in `benchmark`. Then `threads` copies of it run, by default one. */
  peer?: string;
  /** Solves only so many leaves, drawn at random. Any other that the checkpoint lacks counts as unfinished. */
  sample?: number;
  /** The same seed gives the same sample. The default is 1. */
  seed?: number;
  /** Called as the solving begins, and after each leaf. It counts those that the checkpoint lacked. */
  onProgress?: (progress: { done: number; total: number }) => void;
}

export const VERIFY_LEAVES = searchSchemaOf({
  peer: v.pipe(TEXT, v.trim(), v.nonEmpty("a command")),
  sample: wholeNumber(1),
  seed: wholeNumber(0),
});

export const PROVE = searchSchemaOf({
  maxPositions: wholeNumber(1),
  compact: SWITCH,
  write: CALLBACK,
  outline: SWITCH,
  leafNodes: wholeNumber(1),
  leafBounds: SWITCH,
} satisfies EntriesOf<CompactProveOptions & OutlineOptions, SearchOptions>);

const TREE_SHAPE = {
  depth: wholeNumber(0),
  maxPositions: wholeNumber(1, 5_000_000),
  symmetry: SWITCH,
  alphaBeta: SWITCH,
};

export const TREE = searchSchemaOf({
  ...TREE_SHAPE,
  proof: v.union([SWITCH, v.object({}), v.string()], "true, false or a proof"),
} satisfies EntriesOf<TreeOptions, SearchOptions>);

export const TREE_OF_PROOF = schemaOf(TREE_SHAPE);

export const AUDIT = schemaOf({
  cutOffs: wholeNumber(1),
  seed: wholeNumber(0),
} satisfies EntriesOf<AuditOptions, GameOptions & SearchOptions>);

export interface RuleAudit {
  rule: string;
  /** The rule's cut-offs: in all, those that were solved without the rules, and those that proved too large for that. */
  seen: number;
  checked: number;
  tooLarge: number;
  /** How many were checked, by the empty cells of their positions. */
  byEmptyCells: Record<number, number>;
}

export interface AuditReport {
  game: string;
  /** How many were searched. */
  leaves: number;
  checked: number;
  rules: RuleAudit[];
  /** Each false cut-off, with the least or the greatest score that its rule claimed. */
  faults: { position: string; rule: string; min?: number; max?: number }[];
}
