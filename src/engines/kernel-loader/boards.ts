// A position as it lies in the kernel's memory.

/** Two bitboards of four words each, the mover's and the rival's, and the bit of each cell. */
export interface Boards {
  readonly words: Int32Array;
  readonly bits: Uint8Array;
}

/** The first word of each side's bitboard. */
export const MOVER = 0;
export const RIVAL = 4;
type Side = typeof MOVER | typeof RIVAL;

export function ownerOf({ words, bits }: Boards, cell: number): Side | undefined {
  const bit = bits[cell];
  if ((words[MOVER + (bit >> 5)] >> bit) & 1) return MOVER;
  return (words[RIVAL + (bit >> 5)] >> bit) & 1 ? RIVAL : undefined;
}

export function putStone({ words, bits }: Boards, cell: number, side: Side): void {
  words[side + (bits[cell] >> 5)] |= 1 << bits[cell];
}
