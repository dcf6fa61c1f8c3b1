// Written into the compiled code at load (kernel-loader/specialise.ts), so V8 folds them and
// drops the branches that the rules turn off. kernel-loader/constants.ts computes them. SOLID is fixed by the build.

import { Board } from "./bitboards/board";

export declare const ROWS: i32;
export declare const CELLS: i32;
/** Whether the bitboard does without its spare row, so as to fit one word. Masks then keep lines from wrapping. */
export declare const TIGHT: bool;
/** The bits of a column, and of the board. */
export declare const STRIDE: i32;
export declare const BITS: i32;
export declare const LINE: i32;
export declare const GRAVITY: bool;
export declare const MISERE: bool;
export declare const CYLINDER: bool;
export declare const POPOUT: bool;
/** Whether the board has several slices. On the bitboard they lie side by side, and masks keep lines from wrapping. */
export declare const SOLID: bool;

/** Whether it asserts what the cut-offs may assume, and reports them to its host. */
export declare const CHECKED: bool;
/** False in the kernel that an audit compares with, which knows only of moves that lose at once, and of distance. */
export declare const USES_RULES: bool;

/** The verdict that is no answer. It is below every score. */
export declare const OPEN: i32;
/** The room that the stack has for each child. */
export declare const CHILD_BYTES: i32;
/** Where the journal lies, and its size. It has the verdicts that took at least JOURNAL_NODES, or none if that is 0. */
export declare const JOURNAL: usize;
export declare const JOURNAL_SLOTS: i32;
export declare const JOURNAL_SLOT_BYTES: i32;
export declare const JOURNAL_NODES: i32;

// A direction is the distance in bits from one cell of a line to the next. These are 0 where no line fits.
export declare const UP: i32;
export declare const ACROSS: i32;
export declare const RISING: i32;
export declare const FALLING: i32;
/** The directions in which a line fits, and those but for UP. They are only to loop over: the build writes each loop out. */
export declare const DIRECTIONS: i32[];
export declare const SLANTS: i32[];
/** On a solid board, the addresses of those two lists, each of which ends in 0. */
export declare const DIRECTIONS_AT: i32;
export declare const SLANTS_AT: i32;
/** On a solid board, the address of a Board for each direction: the first cells of its lines. */
export declare const LINE_STARTS: i32;
/** On a solid board, the address of so many Boards for each bit: the lines that cross it, and then empty ones. */
export declare const CROSSINGS: i32;
export declare const CROSSINGS_A_CELL: i32;

export declare const ALL_CELLS: Board;
export declare const BOTTOM_ROW: Board;
export declare const TOP_ROW: Board;
/** The highest bit of each column: the spare row, or on a tight board the top row. */
export declare const LAST_ROW: Board;
/** The rows in which a line that goes up can begin, and one that goes down. */
export declare const LOW_STARTS: Board;
export declare const HIGH_STARTS: Board;
/** On a tight board: a bit for each column, in runs of so many that each begin at their first column's bottom. */
export declare const RUNS_OF_2: Board;
export declare const RUNS_OF_4: Board;
export declare const RUNS_OF_8: Board;
export declare const RUNS_OF_16: Board;
export declare const RUNS_OF_32: Board;
/** The top row and every second row below it. */
export declare const UPPER_ROWS: Board;

/** The address of two 16-bit numbers per bit: a cell's worth to an attacker, and to a defender. */
export declare const CELL_WORTHS: i32;
/** The address of BITS bytes per symmetry, the identity aside: where each bit goes. */
export declare const SYMMETRY_MAPS: i32;
export declare const SYMMETRIES: i32;
/** Positions with at least this many empty cells share an entry with their images. */
export declare const SYMMETRY_EMPTIES: i32;

/** No score is above this, or below its negative. */
export declare const TOP_SCORE: i32;
export declare const SCORE_BITS: i32;
export declare const WORK_BITS: i32;
/** In a guarded entry: the bits of its first word that hold the record, and those that hold the top of the key. */
export declare const RECORD_BITS: i32;
export declare const HEADER_KEY_BITS: i32;
export declare const GUARDED_ENTRY_BYTES: i32;

// The two tables. One with no tag bits has guarded entries.
export declare const SHARED_TABLE: i32;
/** How many other memories hold the shared table, each with this many buckets; 0 if this one does. */
export declare const BANKS: i32;
export declare const SHARED_BUCKETS: i32;
export declare const SHARED_TAG_BITS: i32;
export declare const LOCAL_BUCKETS: i32;
export declare const LOCAL_TAG_BITS: i32;
/** Positions with at most this horizon go in the thread's own table. */
export declare const LOCAL_HORIZON: i32;

/** Whether verdicts carry reasons. */
export declare const PARTITIONS: bool;
/** The parts of 128 bits in a set of lines, and the addresses that partition/line-sets.ts reads. */
export declare const LINE_PARTS: i32;
export declare const LINES_THROUGH: i32;
export declare const UPRIGHT_LINES: i32;

/** Whether the predictor serves these rules, and the address of its weights. While those are zero, it is idle. */
export declare const PREDICTS: bool;
export declare const WEIGHTS: i32;
export declare const LINE_COUNT: i32;
/** The address of 8 bytes per line: the bits of its cells, and last 0, 1 or 2 for up, across or diagonal. */
export declare const LINE_TABLE: i32;
/** The address of 32 16-bit numbers per bit: how many lines cross it, and which. */
export declare const CELL_LINES: i32;
/** The address of a byte for each way that a line can be filled: its class, once that has been worked out. */
export declare const KNOWN_CLASSES: i32;
/** The address of the recent forecasts, and the logarithm of their number. */
export declare const FORECASTS: i32;
export declare const FORECAST_BITS: i32;
/** The predictor orders the moves where it expects 2^this nodes. */
export declare const LARGE_WORK: i32;
/** Where there is no predictor, a search with at least this horizon is taken to be costly. */
export declare const COSTLY_HORIZON: i32;

/** Whether there is a lower board to ask for advice, which is done where 2^ADVICE_WORK nodes are expected. */
export declare const ADVISED: bool;
export declare const ADVICE_WORK: i32;

/** Whether several threads search, and the address and number of their busy marks: a power of two. */
export declare const SHARING: bool;
export declare const BUSY_MARKS: i32;
export declare const MARK_COUNT: i32;

/** Without gravity: the least horizons at which the breaker's game is tried, and dominated moves are dropped. */
export declare const BREAKER_HORIZON: i32;
export declare const DOMINATION_HORIZON: i32;
