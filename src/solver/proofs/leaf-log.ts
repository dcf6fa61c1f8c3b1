// The checkpoint of a check of an outline's leaves. docs/proof-formats.md describes it.
// It is not a book, so that a solve's own checkpoint can never pass for one.

import CRC32 from "crc-32";
import { ArbreError } from "../../errors.js";
import type { StoredRules } from "../../rules/games/stored-rules.js";
import type { Position } from "../../rules/notation/position.js";
import { contentOf, sealed } from "../books/format.js";
import type { AppendableFile, Storage } from "../books/storage.js";

const MAGIC = "arbre-leaves";
const VERSION = 1;
const OUTCOMES = ["win", "draw", "loss", "draw-or-win"] as const;
type KnownOutcome = (typeof OUTCOMES)[number];

function keyOf(position: Position): string {
  return `${position.numberedFrom(1).text}\t${position.toMove}`;
}

function whyRefused(text: string): string {
  const [magic, version] = text.split("\t", 2);
  if (magic === "arbre-book")
    return "is a book or the checkpoint of a solve, which a check never trusts: name a new file";
  if (magic !== MAGIC) return "is not the checkpoint of a check of leaves";
  if (Number(version) > VERSION) return `is of version ${Number(version)}, which needs a newer arbre`;
  return "records a check of another game, or by another solver: name a new file";
}

export class LeafLog {
  private readonly outcomes = new Map<string, KnownOutcome>();

  private constructor(
    private readonly file: AppendableFile,
    /** The header's checksum, from which each record's goes on. */
    private readonly seed: number,
  ) {}

  /** Opens a log to add to, or begins one. A file that is refused stays as it was. */
  static async open(storage: Storage, path: string, subject: { rules: StoredRules; peer?: string }): Promise<LeafLog> {
    const header = [MAGIC, VERSION, JSON.stringify(subject)].join("\t");
    const log = new LeafLog(await storage.openToAppend(path), CRC32.str(header));
    try {
      log.read(`${sealed(header, 0)}\n`, path);
      return log;
    } catch (error) {
      await log.close();
      throw error;
    }
  }

  outcomeOf(position: Position): KnownOutcome | undefined {
    return this.outcomes.get(keyOf(position));
  }

  record(position: Position, outcome: KnownOutcome): void {
    this.file.append(`${sealed(`${keyOf(position)}\t${outcome}`, this.seed)}\n`);
  }

  close(): Promise<void> {
    return this.file.close();
  }

  /** A record that is torn or damaged is passed over, so its leaf is solved again. */
  private read(header: string, path: string): void {
    const text = new TextDecoder().decode(this.file.contents);
    // A new file is empty, and a killed writer may have left part of the header.
    if (header.startsWith(text)) {
      this.file.append(header.slice(text.length));
      return;
    }
    const [first, ...lines] = text.split(/\r?\n/);
    if (`${first}\n` !== header) throw new ArbreError("BAD_FILE", `${path} ${whyRefused(first)}`);
    for (const line of lines) {
      const record = contentOf(line);
      const outcome = OUTCOMES.find((one) => record.endsWith(`\t${one}`));
      if (outcome && sealed(record, this.seed) === line) this.outcomes.set(contentOf(record), outcome);
    }
    if (!text.endsWith("\n")) this.file.append("\n");
  }
}
