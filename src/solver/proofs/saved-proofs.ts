// What can be done with a saved proof, of either version. None of it takes a search.

import { ArbreError } from "../../errors.js";
import type { Game, Player } from "../../rules/games/game.js";
import type { GameOptions } from "../../rules/games/options.js";
import { gameOfStored } from "../../rules/games/stored-rules.js";
import { readOptionsOf } from "../../rules/notation/options.js";
import { Position } from "../../rules/notation/position.js";
import type { Listener } from "../../verifier/check-compact.js";
import { type Claim, PROOF_FORMAT } from "../../verifier/claim.js";
import type { CompactProof } from "../../verifier/compact-file.js";
import { type Proof, parseProof } from "../../verifier/json-proof.js";
import { piecesOf } from "../../waiting.js";
import { host } from "../session/host.js";
import type { CheckedProof } from "./checked-proof.js";

/** A proof as `prove` gives it, or as a file holds it: its text, its bytes, or if compact a stream of them. */
export type ProofSource = Proof | CompactProof | string | Uint8Array | AsyncIterable<Uint8Array>;

type VerifyOptions = GameOptions & { columnsFrom?: 0 | 1 };

/** What a proof that has been checked shows. */
export interface Verdict {
  valid: true;
  game: string;
  position: string;
  toMove: Player;
  outcome: Proof["outcome"];
  /** How many were checked. */
  positions: number;
}

interface Checked {
  readonly game: Game;
  readonly claim: Claim;
  readonly positions: number;
  /** The proof itself: parsed, or the bytes of a compact one. */
  readonly content: Proof | Uint8Array;
}

async function gameOfClaim({ rules }: Claim, options: VerifyOptions): Promise<Game> {
  const game = await gameOfStored(rules, options, "the proof", host.modules);
  return game.numberedFrom?.(readOptionsOf(options).columnsFrom ?? 1) ?? game;
}

async function checkStream(
  pieces: Iterable<Uint8Array> | AsyncIterable<Uint8Array>,
  options: VerifyOptions,
  listener?: Listener,
): Promise<Checked> {
  const [{ CompactFile }, { checkCompact }] = await Promise.all([
    import("../../verifier/compact-file.js"),
    import("../../verifier/check-compact.js"),
  ]);
  const file = new CompactFile(pieces);
  await file.readVersion().catch((error: unknown) => {
    file.close();
    throw error;
  });
  try {
    const claim = await file.readClaim();
    const game = await gameOfClaim(claim, options);
    return { game, claim, positions: await checkCompact(game, claim, file, listener), content: file.bytes };
  } finally {
    // Damage would be the cause of any other fault.
    await file.whole;
  }
}

async function check(given: ProofSource, options: VerifyOptions, listener?: Listener): Promise<Checked> {
  const source = "bytes" in Object(given) ? (given as CompactProof).bytes : given;
  if (source === undefined && given)
    throw new ArbreError("BAD_OPTION", "the proof's bytes went to the option write: give those");
  const isBytes = source instanceof Uint8Array;
  if (isBytes && source[0] === PROOF_FORMAT.charCodeAt(0)) return checkStream([source], options, listener);
  if (source instanceof ReadableStream || Symbol.asyncIterator in Object(source))
    return checkStream(piecesOf(source as AsyncIterable<Uint8Array>), options, listener);
  const proof = parseProof(isBytes ? new TextDecoder().decode(source) : (source as Proof | string));
  const game = await gameOfClaim(proof, options);
  return {
    game,
    claim: proof,
    positions: (await import("../../verifier/check-json.js")).checkJson(game, proof),
    content: proof,
  };
}

function positionOf({ game, claim }: Checked, options: VerifyOptions): Position {
  return Position.stored(game, claim.position, claim.toMove).numberedFrom(readOptionsOf(options).columnsFrom);
}

/** Checks a proof from the rules alone. It rejects at the first flaw. A user's game must be named. */
export async function verify(given: ProofSource, options: VerifyOptions = {}): Promise<Verdict> {
  const checked = await check(given, options);
  const { game, claim, positions } = checked;
  const { toMove, outcome } = claim;
  return { valid: true, game: game.name, position: positionOf(checked, options).text, toMove, outcome, positions };
}

/** Checks a proof likewise, and keeps it, to play from or to draw. */
export async function openProof(given: ProofSource, options: VerifyOptions = {}): Promise<CheckedProof> {
  const [{ CheckedProof }, { CompactStrategies }, { jsonStrategies }] = await Promise.all([
    import("./checked-proof.js"),
    import("./compact-strategy.js"),
    import("./json-strategy.js"),
  ]);
  const compact = new CompactStrategies();
  const checked = await check(given, options, compact.listener);
  const { game, claim, content } = checked;
  const position = positionOf(checked, options);
  const isCompact = content instanceof Uint8Array;
  const strategies = isCompact ? compact.from(position, content) : jsonStrategies(game, content);
  return new CheckedProof(position, claim.outcome, strategies, isCompact);
}
