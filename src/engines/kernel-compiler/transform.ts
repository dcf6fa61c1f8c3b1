// What the build does to the kernel's syntax tree before AssemblyScript compiles it. The source stays plain TypeScript,
// which tsc and the linter can check, and this adds what speed needs:
//
//   1. Every function is inlined, unless its comment says `@noinline`: Node 20 and 22 never inline WebAssembly calls.
//   2. Every class is unmanaged, since the kernel has no heap.
//   3. Each loop over DIRECTIONS or SLANTS is written out, so that its shifts are by constants: V8 would not unroll it.
//   4. The constants that a build settles get their values, so that the compiler drops the code which they turn off.

import * as ast from "assemblyscript";

const LISTS: Record<string, string[]> = {
  DIRECTIONS: ["UP", "ACROSS", "RISING", "FALLING"],
  SLANTS: ["ACROSS", "RISING", "FALLING"],
};
/** A file that loops over a list gets all the constants under this name. */
const CONSTANTS = "allConstants";

type Rewrite = (statement: ast.Statement) => ast.Statement | undefined;

/** Gives a statement with `rewrite` applied to it, or else to those inside it. */
function rewritten(statement: ast.Statement, rewrite: Rewrite): ast.Statement {
  const replacement = rewrite(statement);
  if (replacement) return replacement;
  const parts = statement as Partial<Record<"body" | "ifTrue" | "ifFalse", ast.Statement | null>>;
  for (const name of ["body", "ifTrue", "ifFalse"] as const) parts[name] &&= rewritten(parts[name], rewrite);
  if (statement instanceof ast.BlockStatement)
    statement.statements = statement.statements.map((inner) => rewritten(inner, rewrite));
  return statement;
}

function nameOf(node: ast.Node): string | undefined {
  return node instanceof ast.IdentifierExpression ? node.text : undefined;
}

function decorate(declaration: ast.DeclarationStatement, decorator: string): void {
  const { range } = declaration.name;
  declaration.decorators = [
    ast.Node.createDecorator(ast.Node.createIdentifierExpression(decorator, range), null, range),
  ];
}

class SourceRewriter {
  constructor(
    private readonly parser: ast.Parser,
    private readonly source: ast.Source,
  ) {}

  addDecorators(): void {
    let previousEnd = 0;
    for (const statement of this.source.statements) {
      const comment = this.source.text.slice(previousEnd, statement.range.start);
      previousEnd = statement.range.end;
      if (statement instanceof ast.ClassDeclaration) decorate(statement, "unmanaged");
      if (statement instanceof ast.FunctionDeclaration && statement.body && !comment.includes("@noinline"))
        decorate(statement, "inline");
    }
  }

  unrollLoops(isSolid: boolean): void {
    const { source } = this;
    const importsList = (statement: ast.Statement): statement is ast.ImportStatement =>
      statement instanceof ast.ImportStatement && (statement.declarations ?? []).some(({ name }) => name.text in LISTS);
    const path = source.statements.find(importsList)?.path.value;
    if (path === undefined) return;
    const statements = source.statements.map((statement) => rewritten(statement, (one) => this.unrolled(one, isSolid)));
    source.statements = [this.parseTopLevel(`import * as ${CONSTANTS} from "${path}";`), ...statements];
  }

  settleConstants(values: Record<string, boolean>): void {
    this.source.statements = this.source.statements.map((statement) => {
      const name = statement instanceof ast.VariableStatement ? statement.declarations[0].name.text : "";
      return name in values ? this.parseTopLevel(`export const ${name}: bool = ${values[name]};`) : statement;
    });
  }

  /** A flat board has a constant for each direction. A solid one has up to 13, in a list that ends in 0. */
  private unrolled(loop: ast.Statement, isSolid: boolean): ast.Statement | undefined {
    const list = loop instanceof ast.ForOfStatement ? nameOf(loop.iterable) : undefined;
    if (!(loop instanceof ast.ForOfStatement && list && list in LISTS)) return undefined;
    const [{ name }] = (loop.variable as ast.VariableStatement).declarations;
    const turn = (value: string): string => `{ const ${name.text} = ${value}; BODY; }`;
    const template = isSolid
      ? `for (let at = ${CONSTANTS}.${list}_AT; load<i32>(at) > 0; at += 4) ${turn("load<i32>(at)")}`
      : LISTS[list]
          .map((direction) => `if (${CONSTANTS}.${direction} > 0) ${turn(`${CONSTANTS}.${direction}`)}`)
          .join("\n");
    const isPlaceholder = (one: ast.Statement): boolean =>
      one instanceof ast.ExpressionStatement && nameOf(one.expression) === "BODY";
    const block = this.parser.parseStatement(this.tokensOf(`{ ${template} }`)) as ast.Statement;
    return rewritten(block, (one) => (isPlaceholder(one) ? loop.body : undefined));
  }

  private parseTopLevel(text: string): ast.Statement {
    this.parser.currentSource = this.source;
    return this.parser.parseTopLevelStatement(this.tokensOf(text), null) as ast.Statement;
  }

  private tokensOf(text: string): ast.Tokenizer {
    return new ast.Tokenizer(new ast.Source(this.source.sourceKind, this.source.normalizedPath, text));
  }
}

/** An `asc` transform. The functions of the entry file are what the host calls, and are left as they are. */
export function kernelTransform(isSolid: boolean): { afterParse(parser: ast.Parser): void } {
  const offInSolids = { CYLINDER: false, POPOUT: false, PREDICTS: false, ADVISED: false, PARTITIONS: false };
  return {
    afterParse(parser) {
      for (const source of parser.sources.filter(({ sourceKind }) => sourceKind === ast.SourceKind.User)) {
        const rewriter = new SourceRewriter(parser, source);
        rewriter.addDecorators();
        rewriter.unrollLoops(isSolid);
        if (source.simplePath === "constants")
          rewriter.settleConstants({ SOLID: isSolid, ...(isSolid && offInSolids) });
      }
    },
  };
}
