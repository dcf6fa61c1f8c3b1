// Writes docs/api.md from the declarations that tsc emits, with their comments. TypeScript 7 has no interface for tools such as
// TypeDoc, but its output is regular: each statement, or the comment before it, starts at the margin.

import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";

interface Declaration {
  readonly name: string;
  readonly kind: string;
  readonly file: string;
  readonly comment: string;
  readonly code: string;
}

const ENTRY = "dist/src/api.d.ts";
const STATEMENT =
  /^(?:\/\*\*((?:(?!\*\/).)*)\*\/\n)?(?:export )?(?:declare )?((class|function|const|interface|type) (\w+).*?)\n(?=[a-z/]|(?!.))/gms;
const NAMED_FROM = /^(import|export) (?:type )?\{([^}]*)\}(?: from "([^"]+)\.js")?;/gm;
const SECTIONS = { Classes: ["class"], Functions: ["function"], Constants: ["const"], Types: ["interface", "type"] };

function declarationsIn(file: string): Declaration[] {
  return [...readFileSync(file, "utf8").matchAll(STATEMENT)].map(([, comment = "", code, kind, name]) => ({
    name,
    kind,
    file,
    comment: comment.replace(/^ ?\* ?/gm, "").trim(),
    code: code.replace(/^ +(?:#private|private .*);\n/gm, "").replaceAll("    ", "  "),
  }));
}

/** The names between braces in a file's imports and exports, each with the file that it comes from. */
function namesIn(file: string): { name: string; isExport: boolean; from?: string }[] {
  return [...readFileSync(file, "utf8").matchAll(NAMED_FROM)].flatMap(([, keyword, names, path]) =>
    (names.replaceAll("type ", "").match(/\w+/g) ?? []).map((name) => ({
      name,
      isExport: keyword === "export",
      from: path?.startsWith(".") ? join(dirname(file), `${path}.d.ts`) : undefined,
    })),
  );
}

/** What a name means in a file. A function has a declaration for each overload. */
function resolve(name: string, file: string): Declaration[] {
  const own = declarationsIn(file).filter((declaration) => declaration.name === name);
  const from = namesIn(file).find((each) => each.name === name && each.from)?.from;
  return own.length > 0 || !from ? own : resolve(name, from);
}

/** The exports, and the types that they mention. */
function allDeclarations(): Declaration[][] {
  const found = new Map<string, Declaration[]>();
  function visit(name: string, file: string): void {
    const declarations = resolve(name, file);
    const key = `${name} ${declarations[0]?.file}`;
    if (declarations.length === 0 || found.has(key)) return;
    found.set(key, declarations);
    for (const { code, file: home } of declarations)
      for (const word of new Set(code.replace(/\/\*.*?\*\//gs, "").match(/\b[A-Z]\w+/g))) visit(word, home);
  }
  const exported = namesIn(ENTRY).filter(({ isExport }) => isExport);
  const own = declarationsIn(ENTRY);
  for (const { name } of [...exported, ...own]) visit(name, ENTRY);
  return [...found.keys()].sort().map((key) => found.get(key) as Declaration[]);
}

export function apiReference(): string {
  const all = allDeclarations();
  const entryOf = (overloads: Declaration[]): string[] => [
    `### ${overloads[0].name}`,
    ...overloads.flatMap(({ comment, code }) => [comment, `\`\`\`ts\n${code}\n\`\`\``]),
  ];
  const sections = Object.entries(SECTIONS).flatMap(([title, kinds]) => [
    `## ${title}`,
    ...all.filter(([{ kind }]) => kinds.includes(kind)).flatMap(entryOf),
  ]);
  const opening =
    "All that the package exports, and the types that those mention. [The library](library.md) shows how to use them.\n" +
    "`npm run docs` writes this page from the source.";
  return `${["# Reference of the API", opening, ...sections].filter(Boolean).join("\n\n")}\n`;
}

if (process.argv[1]?.endsWith("api-reference.js")) process.stdout.write(apiReference());
