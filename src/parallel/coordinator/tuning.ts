// Every number by which the coordinator shares out work. None can change an answer.
// A size in "tasks" is a multiple of the engine's `taskNodes`, which take some tens of milliseconds.

/** A short attempt, in tasks. It settles most positions. It may leave other threads idle, so it must not be long. */
export const ATTEMPT_TASKS = 0.25;

/** Tasks grow with the solve, so that each thread has had about this many. Fewer balance badly, and more cost round trips. */
export const TASKS_PER_THREAD = 64;

/** A node that is expected to take this many of those tasks is split at once. To try it whole first would waste a task. */
export const HOPELESS_TASKS = 16;

/** A search of this many tasks is large enough to be interrupted, for a side search or to order its moves again. */
export const LARGE_TASKS = 64;

/** A large node's moves are ordered again each time that its cost has grown by this factor, as its first move may be bad. */
export const REORDERING_GROWTH = 3;

/**
 * To leave a move loses much of the work done on it, so the move that replaces it must have this many times its chance.
 * Random games set good and bad moves less far apart than a predictor does.
 */
export const LOYALTY = { predictor: 1.25, playouts: 1.06 };

/**
 * Ordering the moves of a vast node can take a search of its own, which might use up a limit and prove nothing.
 * So once this share of a limit has gone, it gets only one task.
 */
export const ORDERING_SHARE_OF_LIMIT = 1 / 3;

/** With no predictor, the chance of a cut-off by the first move; and by a later one, which is divided by its place. */
export const FIRST_MOVE_CHANCE = 0.5;
export const LATER_MOVE_CHANCE = 0.15;

/** A thread that joins another in a node repeats a little of its work, so such a node counts as this much less needed. */
export const JOINING = 0.9;

/** A cluster's workers cannot join each other, and are left idle rather than given a node that is less likely than this to be needed. */
export const LEAST_NEED_ON_CLUSTER = 0.3;

/** Under Young Brothers Wait, threads are idle while a first move is tried, so its task is this share of the usual one. */
export const ELDEST_BROTHER_GRAIN = 1 / 16;

/** What each side search gets. Each is far quicker than the main search on some positions, and useless on the rest. */
export const SHARES = {
  /** Of the nodes that are expected. On a solid board most wins are chains of threats. */
  threatSpace: 0.01,
  /** Of the nodes that are expected. On a large board a short win is far cheaper to find by depth than by asking who wins. */
  deepening: 0.005,
  /** Of the main search's nodes, where a predictor finds most short wins anyway and only the outcome is wanted. */
  lateDeepening: 0.03,
  /** Positions for each node of the main search, while each leads to two new ones. A graph that grows faster gets fewer. */
  retrograde: 4,
};

/** Deepening gets no more nodes than this, some seconds' worth: a win that it has not found by then is not short. */
export const MOST_DEEPENING_NODES = 1e7;

/** The positions in a task of retrograde analysis: enough to be worth a round trip, and few enough to end soon. */
export const FEWEST_POSITIONS_A_TASK = 256;
export const MOST_POSITIONS_A_TASK = 8192;

/** All threads wait for the end of a round of retrograde analysis. With this many tasks each, they end at nearly one time. */
export const TASKS_A_ROUND = 4;
