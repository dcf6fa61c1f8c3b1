// What can be done with a saved proof of any version, or with an outline. None of it takes a search.

import { ArbreError, refuseOption } from "../../errors.js";
import { COMMON, checked as checkedOptions } from "../../options.js";
import type { Game, Player } from "../../rules/games/game.js";
import type { GameOptions } from "../../rules/games/options.js";
import { flagsOf, gameOfStored } from "../../rules/games/stored-rules.js";
import { Position } from "../../rules/notation/position.js";
import type { Listener } from "../../verifier/check-compact.js";
import { type Claim, PROOF_FORMAT } from "../../verifier/claim.js";
import type { CompactProof, Outline } from "../../verifier/compact-file.js";
import { type Proof, parseProof } from "../../verifier/json-proof.js";
import type { LeafOutcome, OutlineCheck } from "../../verifier/outline-check.js";
import { piecesOf } from "../../waiting.js";
import { host } from "../session/host.js";
import type { CheckedProof } from "./checked-proof.js";

/** A proof as `prove` gives it, or as a file holds it: its text, its bytes, or if compact a stream of them. */
export type ProofSource = Proof | CompactProof | Outline | string | Uint8Array | AsyncIterable<Uint8Array>;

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

/** A position whose outcome an outline assumes. */
export interface Leaf {
  position: string;
  toMove: Player;
  /** Present where `batch` needs that option to read it. */
  setup?: boolean;
  /** Only an outline that was made with `leafBounds` has "draw-or-win". */
  outcome: LeafOutcome;
  /** The flags that choose its game. `batch` refuses the leaf under any others. */
  rules: string;
}

interface Checked {
  readonly game: Game;
  readonly claim: Claim;
  readonly positions: number;
  /** The proof itself: parsed, or the bytes of a compact one. */
  readonly content: Proof | Uint8Array;
  /** The strategies, if it is only an outline. */
  readonly outlines?: OutlineCheck[];
}

async function gameOfClaim({ rules }: Claim, options: VerifyOptions): Promise<Game> {
  const game = await gameOfStored(rules, options, "the proof", host.modules);
  return game.numberedFrom?.(options.columnsFrom ?? 1) ?? game;
}

async function checkStream(
  pieces: Iterable<Uint8Array> | AsyncIterable<Uint8Array>,
  options: VerifyOptions,
  listener?: Listener,
): Promise<Checked> {
  const [{ CompactFile }, { checkWalks }] = await Promise.all([
    import("../../verifier/compact-file.js"),
    import("../../verifier/check-compact.js"),
  ]);
  const file = new CompactFile(pieces);
  const format = await file.readFormat().catch((error: unknown) => {
    file.close();
    throw error;
  });
  try {
    const claim = await file.readClaim();
    const game = await gameOfClaim(claim, options);
    const outlines = await checkWalks(game, claim, format, file, listener);
    return { game, claim, positions: file.records as number, content: file.bytes, outlines };
  } finally {
    // Damage would be the cause of any other fault.
    await file.whole;
  }
}

async function check(given: ProofSource, options: VerifyOptions, listener?: Listener): Promise<Checked> {
  checkedOptions(COMMON, options);
  const source = "bytes" in Object(given) ? (given as CompactProof).bytes : given;
  if (source === undefined && given) refuseOption("the proof's bytes went to the option write: give those");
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
  return Position.stored(game, claim.position, claim.toMove).numberedFrom(options.columnsFrom);
}

function verdictOf(checked: Checked, options: VerifyOptions): Omit<Verdict, "valid"> {
  const { game, claim, positions } = checked;
  const { toMove, outcome } = claim;
  return { game: game.name, position: positionOf(checked, options).text, toMove, outcome, positions };
}

function requireWhole(checked: Checked): Checked {
  if (!checked.outlines?.length) return checked;
  const leaves = checked.outlines.reduce((total, outline) => total + outline.leaves.length, 0);
  const assumed = leaves === 1 ? "1 leaf is" : `${leaves} leaves are`;
  throw new ArbreError(
    "CHECK_FAILED",
    `this is an outline, not a whole proof: it is closed, but ${assumed} assumed. \`verifyLeaves\` solves them, and \`verifyOutline\` lists them`,
  );
}

/** Checks a proof from the rules alone. It rejects at the first flaw, and rejects any outline. A user's game must be named. */
export async function verify(given: ProofSource, options: VerifyOptions = {}): Promise<Verdict> {
  return { valid: true, ...verdictOf(requireWhole(await check(given, options)), options) };
}

/** Its position is made only when it is wanted, since an outline may have millions. */
export interface AssumedLeaf {
  position(): Position;
  readonly outcome: Leaf["outcome"];
}

function leavesOf(checked: Checked, options: VerifyOptions): AssumedLeaf[] {
  const root = positionOf(checked, options);
  return (checked.outlines ?? []).flatMap((outline) =>
    outline.leaves.map(({ position, outcome }) => ({
      position: () => root.after(...outline.lineTo(position)),
      outcome,
    })),
  );
}

/** Checks likewise that an outline is closed. Its claim holds if the outcomes of its leaves do. A whole proof has none. */
export async function verifyOutline(
  given: ProofSource,
  options: VerifyOptions = {},
): Promise<Omit<Verdict, "valid"> & { leaves: Leaf[] }> {
  const checked = await check(given, options);
  const rules = flagsOf(checked.game);
  const leaves = leavesOf(checked, options).map(({ position, outcome }) => {
    const { text, toMove, isSetUp } = position();
    return { position: text, toMove, ...(isSetUp && { setup: true }), outcome, rules };
  });
  return { ...verdictOf(checked, options), leaves };
}

/** @internal */
export async function openOutline(
  given: ProofSource,
  options: VerifyOptions,
): Promise<{ game: Game; rules: Claim["rules"]; verdict: Omit<Verdict, "valid">; leaves: AssumedLeaf[] }> {
  const checked = await check(given, options);
  const { game, claim } = checked;
  return { game, rules: claim.rules, verdict: verdictOf(checked, options), leaves: leavesOf(checked, options) };
}

/** Checks a proof likewise, and keeps it, to play from or to draw. */
export async function openProof(given: ProofSource, options: VerifyOptions = {}): Promise<CheckedProof> {
  const [{ CheckedProof }, { CompactStrategies }, { jsonStrategies }] = await Promise.all([
    import("./checked-proof.js"),
    import("./compact-strategy.js"),
    import("./json-strategy.js"),
  ]);
  const compact = new CompactStrategies();
  const checked = requireWhole(await check(given, options, compact.listener));
  const { game, claim, content } = checked;
  const position = positionOf(checked, options);
  const isCompact = content instanceof Uint8Array;
  const strategies = isCompact ? compact.from(position, content) : jsonStrategies(game, content);
  return new CheckedProof(position, claim.outcome, strategies, isCompact);
}
