// The options of the calls that make or draw a proof.

import type { CompactProof } from "../../verifier/compact-file.js";
import type { Proof } from "../../verifier/json-proof.js";
import type { SearchOptions } from "../session/options.js";

export interface ProveOptions extends Omit<SearchOptions, "depth"> {
  /** The most positions that the proof may have. The default is 2 million, or as many as `verify` takes if compact. */
  maxPositions?: number;
}

export interface CompactProveOptions extends ProveOptions {
  /** Make a proof of version 2, which is binary and far smaller. It is for line games. */
  compact: true;
  /** Takes a compact proof piece by piece, as it is made. The next piece waits for a promise that it returns. */
  write?: (bytes: Uint8Array) => void | Promise<void>;
}

export interface OutlineOptions extends ProveOptions, Pick<CompactProveOptions, "write"> {
  /** Make an outline: the top of a proof, down to leaves whose outcomes it assumes. It is for line games. */
  outline: true;
  /** About the most nodes that it takes to solve a leaf again. The default is a million. */
  leafNodes?: number;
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
