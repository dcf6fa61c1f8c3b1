// A proof of version 1. docs/proof-formats.md describes it.

import { MAX_NESTING, nestingOf } from "../nesting.js";
import type { Player } from "../rules/games/game.js";
import { type Claim, PROOF_FORMAT, refuseFile, requireSubject } from "./claim.js";

export const JSON_VERSION = 1;

/** The moves from one position, each with the number of the node that it leads to. */
export type ProofNode = [move: string, to: number][];

export interface Strategy {
  readonly player: Player;
  /** Node 0 is the position that the proof is about. */
  readonly nodes: ProofNode[];
}

export interface Proof extends Claim {
  readonly format: typeof PROOF_FORMAT;
  readonly version: number;
  /** The winner's, or for a draw one for each side. */
  readonly strategies: Strategy[];
}

export function parseJson(text: string): unknown {
  if (nestingOf(text).deepest > MAX_NESTING) refuseFile(`is not a proof: it is nested more than ${MAX_NESTING} deep`);
  try {
    return JSON.parse(text);
  } catch {
    return refuseFile("is not a proof: it is not JSON, or it was cut short");
  }
}

/** Checks the envelope only. What the proof says is for the verifier to doubt. */
export function parseProof(given: Proof | string): Proof {
  const proof = (typeof given === "string" ? parseJson(given) : given) as Partial<Proof> | null;
  if (proof?.format !== PROOF_FORMAT) return refuseFile("is not a proof");
  if (proof.version !== JSON_VERSION)
    refuseFile(
      `is a JSON proof of version ${JSON.stringify(proof.version)}, and this arbre reads version ${JSON_VERSION}`,
    );
  return requireSubject(proof) as Proof;
}
