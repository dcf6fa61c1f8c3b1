// The file that `prove` writes and `verify` reads. docs/game-trees.md describes it.

import { ArbreError } from "../errors.js";
import type { Player } from "../games/game.js";
import { isStoredRules, type StoredRules } from "../games/stored-rules.js";
import { MAX_NESTING, nestingOf } from "../notation/nesting.js";

export const PROOF_FORMAT = "arbre-proof";
export const PROOF_VERSION = 1;

/** The moves from one position, each with the number of the node that it leads to. */
export type ProofNode = [move: string, to: number][];

export interface Strategy {
  readonly player: Player;
  /** Node 0 is the position that the proof is about. */
  readonly nodes: ProofNode[];
}

export interface Proof {
  readonly format: typeof PROOF_FORMAT;
  readonly version: number;
  readonly rules: StoredRules;
  readonly position: string;
  readonly toMove: Player;
  /** For the side to move. */
  readonly outcome: "win" | "draw" | "loss";
  /** The winner's, or for a draw one for each side. */
  readonly strategies: Strategy[];
}

function parseJson(text: string, refuse: (reason: string) => never): unknown {
  if (nestingOf(text).deepest > MAX_NESTING) refuse(`is not a proof: it is nested more than ${MAX_NESTING} deep`);
  try {
    return JSON.parse(text);
  } catch {
    return refuse("is not a proof: it is not JSON, or it was cut short");
  }
}

/** Checks the envelope only. What the proof says is for the verifier to doubt. */
export function parseProof(given: Proof | string, name: string): Proof {
  const refuse = (reason: string): never => {
    throw new ArbreError("BAD_FILE", `${name} ${reason}`);
  };
  const proof = (typeof given === "string" ? parseJson(given, refuse) : given) as Partial<Proof> | null;
  if (proof?.format !== PROOF_FORMAT) return refuse("is not a proof");
  if (proof.version !== PROOF_VERSION)
    refuse(`is a proof of version ${JSON.stringify(proof.version)}, and this arbre reads version ${PROOF_VERSION}`);
  const isWhole = isStoredRules(proof.rules) && typeof proof.position === "string";
  return isWhole ? (proof as Proof) : refuse("does not say what game and position it is about");
}
