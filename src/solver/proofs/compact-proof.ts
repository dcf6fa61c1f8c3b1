import type { Claim, PROOF_FORMAT } from "../../verifier/claim.js";
import type { COMPACT_VERSION } from "../../verifier/compact-file.js";

/** What a compact proof shows, and its size. */
export interface CompactProof extends Claim {
  readonly format: typeof PROOF_FORMAT;
  readonly version: typeof COMPACT_VERSION;
  readonly positions: number;
  /** In bytes. */
  readonly size: number;
  /** The file, unless the option `write` took it. */
  readonly bytes?: Uint8Array;
}
