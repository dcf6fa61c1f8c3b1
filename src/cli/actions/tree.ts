import { extname } from "node:path";
import { ArbreError, requireInteger } from "../../errors.js";
import type { Game } from "../../games/game.js";
import { numbered } from "../../notation/position.js";
import { treeOfProof } from "../../proofs/proof-tree.js";
import { DEFAULT_PROOF_LIMIT, provePosition } from "../../proofs/prove.js";
import { colourTree, growTree, type Tree } from "../../trees/coloured-tree.js";
import { print } from "../output.js";
import { OutputFile } from "../output-file.js";
import { type SearchFlags, warnIfLong, withSession } from "../searching.js";
import { subjectOf } from "../subject.js";
import { tell } from "../terminal.js";
import { treeAsDot, treeAsSvg } from "../views/tree-picture.js";
import { treeAsJson, treeAsText } from "../views/tree-text.js";
import { counted } from "../views/words.js";
import { readVerifiedProof } from "./verify.js";

type Flags = SearchFlags & { symmetry?: boolean; output?: string; proof?: boolean; maxPositions: number };
type Writer = (game: Game, tree: Tree) => string | Promise<string>;

const WRITERS: Record<string, Writer> = {
  ".txt": treeAsText,
  ".dot": treeAsDot,
  ".gv": treeAsDot,
  ".json": treeAsJson,
  ".svg": treeAsSvg,
};
const DEFAULT_DEPTH = 2;

function writerFor({ output, json }: Flags): Writer {
  if (output === undefined) return json ? treeAsJson : treeAsText;
  const writer = WRITERS[extname(output).toLowerCase()];
  if (!writer) throw new ArbreError("BAD_OPTION", `--output must end in one of ${Object.keys(WRITERS).join(", ")}`);
  return writer;
}

async function treeFor(argument: string | undefined, { depth, ...flags }: Flags): Promise<{ game: Game; tree: Tree }> {
  const maxPositions = requireInteger("--max-positions", flags.maxPositions, 1, 5_000_000);
  const shape = {
    depth: depth ?? (flags.proof ? Infinity : DEFAULT_DEPTH),
    symmetry: flags.symmetry ?? false,
    maxPositions,
  };
  if (flags.proof && argument?.includes(".json")) {
    const { game, proof } = await readVerifiedProof(argument, flags);
    return { game, tree: treeOfProof(numbered(game, flags.columnsFrom), proof, shape) };
  }
  const subject = await subjectOf(argument, flags);
  warnIfLong(subject);
  const { game, position } = subject;
  if (flags.proof) {
    const proof = await withSession(subject, (session, plan) =>
      provePosition(session, position, plan, DEFAULT_PROOF_LIMIT),
    );
    return { game, tree: treeOfProof(game, proof, shape) };
  }
  const tree = growTree(game, position, shape);
  await withSession(subject, (session, plan) => colourTree(session, tree, plan));
  return { game, tree };
}

export async function run(argument: string | undefined, flags: Flags): Promise<void> {
  const write = writerFor(flags);
  const file = flags.output === undefined ? undefined : new OutputFile(flags.output);
  const { game, tree } = await treeFor(argument, flags);
  const text = await write(game, tree);
  if (!file) return print(text);
  await file.write(`${text.trimEnd()}\n`);
  tell(`Wrote ${counted(tree.nodes.length, "node")} to ${flags.output}`);
}
