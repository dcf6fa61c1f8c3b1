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

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function requireInteger(what: string, value: number, min: number, max: number): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  const range = max === Number.MAX_SAFE_INTEGER ? `of at least ${min}` : `from ${min} to ${max}`;
  throw new ArbreError("BAD_OPTION", `${what} must be a whole number ${range}, not ${value}`);
}

/** An error that nobody foresaw keeps its stack, which is the only clue to its cause. */
export function asArbreError(error: unknown, code: ErrorCode, context = ""): ArbreError {
  if (error instanceof ArbreError) return error;
  const detail = (error instanceof Error && error.stack) || String(error);
  return new ArbreError(code, `${context}${detail}`, { cause: error });
}

const FILE_FAULTS: Record<string, string> = {
  ENOENT: "no such file or folder",
  EISDIR: "it is a folder",
  EACCES: "permission denied",
  EPIPE: "its reader has gone",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "the file has reached the largest size allowed",
};

export function fileError(action: "read" | "write", path: string, cause: unknown): ArbreError {
  if (cause instanceof ArbreError) return cause;
  const reason = FILE_FAULTS[(cause as NodeJS.ErrnoException).code ?? ""] ?? messageOf(cause);
  return new ArbreError("BAD_FILE", `cannot ${action} ${path}: ${reason}`, { cause });
}
