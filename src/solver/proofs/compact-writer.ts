import CRC32 from "crc-32";
import type { Claim } from "../../verifier/claim.js";
import { type Format, NumberReader, type Written } from "../../verifier/compact-file.js";
import type { Walk } from "../../verifier/walk.js";

export type WriteBytes = (bytes: Uint8Array) => void | Promise<void>;

export function encodeNumbers(numbers: readonly number[]): Uint8Array {
  const bytes: number[] = [];
  for (const number of numbers) {
    if (number < 128) bytes.push(number);
    else bytes.push(128 + (number % 128), number >> 7);
  }
  return Uint8Array.from(bytes);
}

/**
 * Writes a compact proof or an outline, piece by piece. Without `write`, it keeps the pieces.
 * Each record first passes the verifier's walk, which says what positions come next.
 */
export class CompactWriter<Kind extends Format = Format> {
  /** The records so far. */
  positions = 0;
  private size = 0;
  private checksum = 0;
  private readonly pieces: Uint8Array[] = [];

  private constructor(
    private readonly format: Kind,
    private readonly claim: Claim,
    private readonly write?: WriteBytes,
  ) {}

  static async begin<Kind extends Format>(kind: Kind, claim: Claim, write?: WriteBytes): Promise<CompactWriter<Kind>> {
    const writer = new CompactWriter(kind, claim, write);
    await writer.add(new TextEncoder().encode(`${kind.format} ${kind.version}\n${JSON.stringify(claim)}\n`));
    return writer;
  }

  beginWalk(walk: Walk, numbers: readonly number[] = []): Promise<void> {
    const bytes = encodeNumbers(numbers);
    walk.begin(new NumberReader(bytes));
    return this.add(bytes);
  }

  addRecords(walk: Walk, records: readonly number[][]): Promise<void> {
    const bytes = encodeNumbers(records.flat());
    const numbers = new NumberReader(bytes);
    for (const _ of records) walk.step(numbers);
    this.positions += records.length;
    return this.add(bytes);
  }

  private async add(bytes: Uint8Array): Promise<void> {
    this.size += bytes.length;
    this.checksum = CRC32.buf(bytes, this.checksum);
    if (this.write) await this.write(bytes);
    else this.pieces.push(bytes);
  }

  async end(): Promise<Kind & Written> {
    const { positions } = this;
    await this.addWord(positions);
    await this.addWord(this.checksum);
    const bytes = this.write ? undefined : new Uint8Array(await new Blob(this.pieces as BlobPart[]).arrayBuffer());
    return { ...this.format, ...this.claim, positions, size: this.size, bytes };
  }

  private addWord(word: number): Promise<void> {
    return this.add(Uint8Array.of(word, word >> 8, word >> 16, word >> 24));
  }
}
