import { extname } from "node:path";
import { ArbreError, loadGame, Position, type Proof, type Tree, type TreeOptions, verify } from "../../index.js";
import { print } from "../output.js";
import { OutputFile } from "../output-file.js";
import { type SearchFlags, withSolver } from "../searching.js";
import { type Subject, subjectOf, withGame } from "../subject.js";
import { tell } from "../terminal.js";
import { treeAsDot, treeAsSvg } from "../views/tree-picture.js";
import { treeAsText } from "../views/tree-text.js";
import { counted } from "../views/words.js";
import { readProofText } from "./verify.js";

type Flags = SearchFlags & TreeOptions;
type Writer = (tree: Tree, root: Position) => string | Promise<string>;

const treeAsJson: Writer = (tree) => JSON.stringify(tree);
const WRITERS: Record<string, Writer> = {
  ".txt": treeAsText,
  ".dot": treeAsDot,
  ".gv": treeAsDot,
  ".json": treeAsJson,
  ".svg": treeAsSvg,
};

function writerFor({ output, json }: Flags): Writer {
  if (output === undefined) return json ? treeAsJson : treeAsText;
  const writer = WRITERS[extname(output).toLowerCase()];
  if (!writer) throw new ArbreError("BAD_OPTION", `--output must end in one of ${Object.keys(WRITERS).join(", ")}`);
  return writer;
}

/** A saved proof names its own game and position. */
async function subjectOfProof(path: string, flags: Flags): Promise<Subject<Flags>> {
  const text = await readProofText(path);
  const { position, toMove } = await verify(text, flags);
  const proof: Proof = JSON.parse(text);
  const game = await loadGame({ ...proof.rules, game: proof.rules.sha256 ? flags.game : proof.rules.game });
  return {
    position: Position.parse(position, { game, toMove, columnsFrom: flags.columnsFrom }),
    options: { ...withGame(flags, game), proof },
  };
}

export async function run(argument: string | undefined, flags: Flags): Promise<void> {
  const write = writerFor(flags);
  const file = flags.output === undefined ? undefined : new OutputFile(flags.output);
  const isSaved = flags.proof && argument?.includes(".json");
  const { position, options } = await (isSaved
    ? subjectOfProof(argument as string, flags)
    : subjectOf(argument, flags));
  const tree = await withSolver(options, (solver, all) => solver.tree(position, all));
  const text = await write(tree, position);
  if (!file) return print(text);
  await file.write(`${text.trimEnd()}\n`);
  tell(`Wrote ${counted(tree.nodes.length, "node")} to ${file.path}`);
}
