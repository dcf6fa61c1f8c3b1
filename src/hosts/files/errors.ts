import { ArbreError, messageOf } from "../../errors.js";

const FILE_FAULTS: Record<string, string> = {
  ENOENT: "no such file or folder",
  EISDIR: "it is a folder",
  EEXIST: "it is a file, and a folder is needed",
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
