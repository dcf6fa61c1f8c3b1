// The envelope of a compact proof, and of an outline. docs/proof-formats.md describes it.

import CRC32 from "crc-32";
import { ArbreError } from "../errors.js";
import { grown } from "../rules/games/position-set.js";
import { type Claim, PROOF_FORMAT, refuseFile, requireSubject } from "./claim.js";
import { parseJson } from "./json-proof.js";

export const LATEST_VERSION = 3;
export const COMPACT = { format: PROOF_FORMAT, version: 2 } as const;
/** It differs only in the witnesses of misère, so no other proof needs it. */
export const MISERE_COMPACT = { format: PROOF_FORMAT, version: LATEST_VERSION } as const;
export const OUTLINE = { format: "arbre-outline", version: 1 } as const;
/** It differs only in the leaves of a draw, which claim a bound and not an outcome. */
export const BOUNDED_OUTLINE = { format: OUTLINE.format, version: 2 } as const;
const FORMATS = [COMPACT, MISERE_COMPACT, OUTLINE, BOUNDED_OUTLINE];
export type Format = (typeof FORMATS)[number];

export function isOutline({ format }: Format): boolean {
  return format === OUTLINE.format;
}

/** The count of records, and the checksum. */
const TRAILER_BYTES = 8;
const MAX_BYTES = 500e6;
const MAX_HEADER_BYTES = 2 ** 21;
/** No record is longer, on the largest board. */
const RECORD_BYTES = 1024;
const LINE_FEED = 10;

/** What a file shows, and its size. */
export interface Written extends Claim {
  readonly positions: number;
  /** In bytes. */
  readonly size: number;
  /** The file, unless the option `write` took it. */
  readonly bytes?: Uint8Array;
}

export interface CompactProof extends Written {
  readonly format: typeof COMPACT.format;
  readonly version: typeof COMPACT.version | typeof LATEST_VERSION;
}

/** The top of a proof. It assumes the outcomes of its leaves. */
export interface Outline extends Written {
  readonly format: typeof OUTLINE.format;
  readonly version: typeof OUTLINE.version | typeof BOUNDED_OUTLINE.version;
  readonly leaves: number;
  /** The work of this call, without any that a checkpoint held. */
  readonly nodes: number;
  readonly seconds: number;
}

/** Set by the memory that a check takes. An outline's leaves are all kept, each with its moves. */
export function maxRecords(cells: number, format: Format = COMPACT): number {
  const [mostCells, most] = isOutline(format) ? [2e8, 3_000_000] : [2e9, 50_000_000];
  return Math.min(Math.floor(mostCells / cells), most);
}

/** Reads numbers from the first `end` bytes. One below 128 takes a byte, and a larger one two. */
export class NumberReader {
  constructor(
    public bytes: Uint8Array,
    public offset = 0,
    protected end = bytes.length,
  ) {}

  get isAtEnd(): boolean {
    return this.offset >= this.end;
  }

  /** Gives undefined past the end. */
  next(): number | undefined {
    if (this.isAtEnd) return undefined;
    const low = this.bytes[this.offset++];
    if (low < 128) return low;
    return this.isAtEnd ? undefined : low - 128 + 128 * this.bytes[this.offset++];
  }
}

/**
 * A file as it arrives. It is taken in as fast as it comes, ahead of the check, so that damage
 * anywhere is found at once.
 */
export class CompactFile extends NumberReader {
  /** How many records the file says that it has, once it has come whole. */
  records?: number;
  /** Rejects if it is damaged. */
  readonly whole: Promise<void>;
  private length = 0;
  private failure?: { error: unknown };
  private isClosed = false;
  private wake = (): void => {};

  constructor(pieces: Iterable<Uint8Array> | AsyncIterable<Uint8Array>) {
    super(new Uint8Array(0));
    this.whole = this.takeIn(pieces);
    this.whole
      .catch((error: unknown) => {
        this.failure = { error };
      })
      .finally(() => this.wake());
  }

  get hasRecord(): boolean {
    if (this.failure) throw this.failure.error;
    return this.records !== undefined || this.offset + RECORD_BYTES <= this.end;
  }

  async untilRecord(): Promise<void> {
    while (!this.hasRecord) await this.arrival();
  }

  async readFormat(): Promise<Format> {
    const [name, version] = (await this.readLine()).split(" ");
    const formats = FORMATS.filter((known) => known.format === name);
    const format = formats.find((known) => String(known.version) === version);
    if (format) return format;
    const latest = formats.at(-1) ?? refuseFile("is not a proof");
    if (!/^\d{1,9}$/.test(version)) refuseDamage();
    const kind = isOutline(latest) ? "an outline" : "a compact proof";
    return refuseFile(`is ${kind} of version ${version}, and this arbre reads up to version ${latest.version}`);
  }

  async readClaim(): Promise<Claim> {
    return requireSubject(parseJson(await this.readLine()) as Claim);
  }

  close(): void {
    this.isClosed = true;
  }

  /** A line that does not end in time is taken as empty, which is no header. */
  private async readLine(): Promise<string> {
    while (true) {
      const rest = this.bytes.subarray(this.offset, Math.min(this.length, MAX_HEADER_BYTES));
      const length = rest.indexOf(LINE_FEED);
      if (length >= 0) {
        this.offset += length + 1;
        return new TextDecoder().decode(rest.subarray(0, length));
      }
      if (this.failure) throw this.failure.error;
      if (this.length >= MAX_HEADER_BYTES || this.records !== undefined) return "";
      await this.arrival();
    }
  }

  private arrival(): Promise<void> {
    return new Promise((resolve) => {
      this.wake = resolve;
    });
  }

  private async takeIn(pieces: Iterable<Uint8Array> | AsyncIterable<Uint8Array>): Promise<void> {
    for await (const piece of pieces) {
      if (this.isClosed) return;
      if (this.length + piece.length > MAX_BYTES)
        throw new ArbreError("TOO_LARGE", "the file is larger than 500 MB, the limit for a proof");
      this.bytes = grown(this.bytes, this.length + piece.length);
      this.bytes.set(piece, this.length);
      this.length += piece.length;
      this.end = this.length - TRAILER_BYTES;
      this.wake();
    }
    const { bytes, end } = this;
    const words = new DataView(bytes.buffer);
    if (end <= 0 || CRC32.buf(bytes.subarray(0, end + 4)) !== words.getInt32(end + 4, true)) refuseDamage();
    this.records = words.getUint32(end, true);
  }
}

function refuseDamage(): never {
  return refuseFile("is cut short or damaged: its checksum does not match");
}
