import CRC32 from "crc-32";
import { type Claim, PROOF_FORMAT } from "../../verifier/claim.js";
import { COMPACT_VERSION } from "../../verifier/compact-file.js";

export type WriteBytes = (bytes: Uint8Array) => void | Promise<void>;

export function encodeNumbers(numbers: readonly number[]): Uint8Array {
  const bytes: number[] = [];
  for (const number of numbers) {
    if (number < 128) bytes.push(number);
    else bytes.push(128 + (number % 128), number >> 7);
  }
  return Uint8Array.from(bytes);
}

/** Writes a proof of version 2, piece by piece. */
export class CompactWriter {
  size = 0;
  private checksum = 0;

  constructor(private readonly write: WriteBytes) {}

  begin(claim: Claim): Promise<void> {
    return this.add(new TextEncoder().encode(`${PROOF_FORMAT} ${COMPACT_VERSION}\n${JSON.stringify(claim)}\n`));
  }

  async add(bytes: Uint8Array): Promise<void> {
    this.size += bytes.length;
    this.checksum = CRC32.buf(bytes, this.checksum);
    await this.write(bytes);
  }

  async end(records: number): Promise<void> {
    await this.addWord(records);
    await this.addWord(this.checksum);
  }

  private addWord(word: number): Promise<void> {
    return this.add(Uint8Array.of(word, word >> 8, word >> 16, word >> 24));
  }
}
