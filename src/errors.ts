export type ErrorCode =
  | "BAD_OPTION"
  | "BAD_POSITION"
  | "BAD_FILE"
  | "BAD_GAME"
  | "OUT_OF_MEMORY"
  | "TOO_LARGE"
  | "CHECK_FAILED"
  | "WORKER_FAILED"
  | "CLUSTER_FAILED"
  | "CLOSED";

/** A failure that the caller can act on. Its message is written for people. */
export class ArbreError extends Error {
  override readonly name = "ArbreError";
  /** For a text that is refused only because of the options: those to change, so that it is read. */
  declare readonly needs?: {
    game?: string;
    size?: string;
    line?: number;
    misere?: boolean;
    cylinder?: boolean;
    popout?: boolean;
    first?: "x" | "o";
  };
  /** For a board that does not show who began: the names of its two sides, either of which the option `first` takes. */
  declare readonly sides?: readonly [string, string];
  /** @internal For a list of moves with a bad one: the moves before it, and its text. */
  declare badMove?: { line: readonly number[]; text: string };

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions & Pick<ArbreError, "needs" | "sides">,
  ) {
    super(message, options);
    if (options?.needs) this.needs = options.needs;
    if (options?.sides) this.sides = options.sides;
  }
}

/** An option as a message names it: `marks`, or `size: "5x4"`. The command and the page put these in their own words. */
export function option(name: string, value?: unknown): string {
  return value === undefined ? `\`${name}\`` : `\`${name}: ${JSON.stringify(value)}\``;
}

export function refuseOption(reason: string): never {
  throw new ArbreError("BAD_OPTION", reason);
}

export function refusePosition(reason: string, needs?: ArbreError["needs"], sides?: ArbreError["sides"]): never {
  throw new ArbreError("BAD_POSITION", reason, { needs, sides });
}

export function refuseMove(reason: string, line: readonly number[], text: string): never {
  throw Object.assign(new ArbreError("BAD_POSITION", reason), { badMove: { line, text } });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function requireInteger(what: string, value: number, min: number, max = Number.MAX_SAFE_INTEGER): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  const range = max === Number.MAX_SAFE_INTEGER ? `of at least ${min}` : `from ${min} to ${max}`;
  refuseOption(`${what} must be a whole number ${range}, not ${value}`);
}

/**
 * An error that nobody foresaw keeps its stack, which is the only clue to its cause.
 * @param module the path of a user's module. The frames that called it are arbre's, and tell its author nothing.
 */
export function asArbreError(error: unknown, code: ErrorCode, context = "", module?: string): ArbreError {
  if (error instanceof ArbreError) return error;
  const lines = ((error instanceof Error && error.stack) || String(error)).split("\n");
  const last = lines.findLastIndex((line) => module && line.startsWith("    at ") && line.includes(module));
  return new ArbreError(code, context + lines.slice(0, last + 1 || undefined).join("\n"), { cause: error });
}

export function requireOneOf<Name extends string>(what: string, value: string, names: readonly Name[]): Name {
  if (names.includes(value as Name)) return value as Name;
  refuseOption(`${what} must be one of ${names.join(", ")}, not "${value}"`);
}

/** Hears of trouble that is not fatal. */
export type Notify = (message: string) => void;
