import { existsSync } from "node:fs";
import { extname } from "node:path";
import { type ArbreError, openProof, type Position, type Tree, type TreeOptions } from "../../../index.js";
import { counted } from "../../views/words.js";
import { print } from "../output.js";
import { OutputFile } from "../output-file.js";
import { readProof } from "../proof-file.js";
import { type SearchFlags, withSolver } from "../searching.js";
import { libraryOptions, positionOptions, subjectOf } from "../subject.js";
import { refuseUsage, tell } from "../terminal.js";
import { treeAsDot, treeAsSvg } from "../views/tree-picture.js";
import { treeAsText } from "../views/tree-text.js";

type Flags = SearchFlags & TreeOptions & { sideways?: boolean };
type Writer = (tree: Tree, root: Position, sideways?: boolean) => string | Promise<string>;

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
  if (!writer) refuseUsage(`--output must end in one of ${Object.keys(WRITERS).join(", ")}`);
  return writer;
}

/** With --proof, the argument is a file if it is named like a proof, or else is there and is no position. */
async function treeOf(argument: string | undefined, flags: Flags): Promise<{ tree: Tree; position: Position }> {
  if (flags.proof && flags.margin) refuseUsage("a proof has no margins: leave out --margin");
  const path = flags.proof ? argument : undefined;
  const orFile = (error: ArbreError): undefined => {
    if (error.code !== "BAD_POSITION" || !path || !existsSync(path)) throw error;
  };
  const subject = /\.(?:json|proof)/i.test(path ?? "") ? undefined : await subjectOf(argument, flags).catch(orFile);
  if (!subject) {
    const proof = await openProof(await readProof(path as string), positionOptions(flags));
    return { tree: proof.tree(libraryOptions({ ...flags, proof: undefined })), position: proof.position };
  }
  const { position, options } = subject;
  return { tree: await withSolver(options, (solver, all) => solver.tree(position, all)), position };
}

export async function run(argument: string | undefined, flags: Flags): Promise<void> {
  const write = writerFor(flags);
  const file = flags.output === undefined ? undefined : new OutputFile(flags.output);
  const { tree, position } = await treeOf(argument, flags);
  const text = await write(tree, position, flags.sideways);
  if (!file) return print(text);
  await file.write(`${text.trimEnd()}\n`);
  tell(`Wrote ${counted(tree.nodes.length, "node")} to ${file.path}`);
}
