import CRC32 from "crc-32";
import type { Claim } from "../../verifier/claim.js";
import type { Format, Written } from "../../verifier/compact-file.js";

export type WriteBytes = (bytes: Uint8Array) => void | Promise<void>;

export function encodeNumbers(numbers: readonly number[]): Uint8Array {
  const bytes: number[] = [];
  for (const number of numbers) {
    if (number < 128) bytes.push(number);
    else bytes.push(128 + (number % 128), number >> 7);
  }
  return Uint8Array.from(bytes);
}

/** Writes a compact proof or an outline, piece by piece. Without `write`, it keeps the pieces. */
export class CompactWriter<Kind extends Format = Format> {
  private size = 0;
  private checksum = 0;
  private readonly pieces: Uint8Array[] = [];

  constructor(
    private readonly format: Kind,
    private readonly claim: Claim,
    private readonly write?: WriteBytes,
  ) {}

  begin(): Promise<void> {
    const { format, version } = this.format;
    return this.add(new TextEncoder().encode(`${format} ${version}\n${JSON.stringify(this.claim)}\n`));
  }

  async add(bytes: Uint8Array): Promise<void> {
    this.size += bytes.length;
    this.checksum = CRC32.buf(bytes, this.checksum);
    if (this.write) await this.write(bytes);
    else this.pieces.push(bytes);
  }

  async end(positions: number): Promise<Kind & Written> {
    await this.addWord(positions);
    await this.addWord(this.checksum);
    const bytes = this.write ? undefined : new Uint8Array(await new Blob(this.pieces as BlobPart[]).arrayBuffer());
    return { ...this.format, ...this.claim, positions, size: this.size, bytes };
  }

  private addWord(word: number): Promise<void> {
    return this.add(Uint8Array.of(word, word >> 8, word >> 16, word >> 24));
  }
}
