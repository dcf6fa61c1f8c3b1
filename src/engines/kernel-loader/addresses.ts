// What lies at the start of every kernel's memory:  | geometry | weights | busy marks | journal | forecasts |

/** The compiler keeps the addresses below this. */
export const FIRST_FREE = 1024;
export const CELL_WORTHS = FIRST_FREE;
export const SYMMETRY_MAPS = CELL_WORTHS + 4 * 128;
export const LINE_TABLE = 18 * 1024;
export const CELL_LINES = LINE_TABLE + 8 * 512;
export const KNOWN_CLASSES = CELL_LINES + 64 * 128;
export const DIRECTIONS_AT = KNOWN_CLASSES + 3 * 2 ** 14;
export const LINE_STARTS = DIRECTIONS_AT + 64;
export const CROSSINGS = LINE_STARTS + 16 * 128;
/** No cell of a board that fits the kernel lies on more than 64 lines. */
export const UPRIGHT_LINES = CROSSINGS + 16 * 64 * 128;
/** A set of lines has so many parts of 128 bits at most. Each part has 16 bytes for each value of each byte of a board. */
export const MOST_LINE_PARTS = 3;
export const LINES_THROUGH = UPRIGHT_LINES + 64;
export const WEIGHTS = LINES_THROUGH + MOST_LINE_PARTS * 16 * 256 * 16;
export const WEIGHT_ROWS = 4 * 1652;
export const ROW_WIDTH = 32;
export const BUSY_MARKS = WEIGHTS + 2 * ROW_WIDTH * WEIGHT_ROWS;
export const MARK_COUNT = 16 * 1024;
/** From here on, the memory holds what searches have found. */
export const JOURNAL = BUSY_MARKS + 4 * MARK_COUNT;
export const JOURNAL_SLOTS = 16 * 1024;
/** A slot has room for the widest entry, and the journal's count takes one more. */
export const JOURNAL_SLOT_BYTES = 128;
export const FORECASTS = JOURNAL + JOURNAL_SLOT_BYTES * (1 + JOURNAL_SLOTS);
