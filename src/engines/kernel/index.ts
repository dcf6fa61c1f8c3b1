// The kernel's entry points. workspace.ts says where they find their position.

import { and, Board, firstOf, isEmpty, or, withoutFirst } from "./bitboards/board";
import { legalMoves } from "./bitboards/moves";
import { Child, following, isLarge } from "./child";
import { MISERE, OPEN, POPOUT, PREDICTS, SOLID, TOP_SCORE } from "./constants";
import { useChoices } from "./cut-offs/breaker-pairing";
import { NOTES_BYTES, useNotes } from "./cut-offs/open-lines";
import { movesWorthTryingByCall, prepareChildByCall, recall } from "./expand";
import { chainVerdict, IDLE_MOVES } from "./forced-wins/chains";
import { useHints } from "./forced-wins/hints";
import { threatSpaceVerdict } from "./forced-wins/threat-space";
import { adviceOn, deservesAdvice, orderByAdvice } from "./order/advice";
import { MIN_PREDICTED_HORIZON, oddsOfCutOff, orderByForecast } from "./order/forecast";
import { REPLIES_BYTES, useReplies } from "./order/last-reply";
import { predict, useScratch } from "./order/predictor";
import { moveScoreByCall } from "./order/static-score";
import { ROWS_PER_SET } from "./order/weight-rows";
import { completeLineTables } from "./partition/line-sets";
import { useReasonTable } from "./partition/reason-table";
import { explorePopOut, findBucket, playsSafely, popOutMoveScore, popOutMoves, winsAtOnce } from "./popout";
import { loadRoot, prepareRoot, winningMoves } from "./root";
import { horizonOf } from "./scores";
import { explore, explorePredicted } from "./search";
import { adoptEntry, useJournal } from "./table/journal";
import { readRecord, storeVerdict, useLocalTable, writeRecord } from "./table/table";
import { reportForecast, reportScore, useWorkspace } from "./workspace";

export { returnNodes, tableHits, tableProbes } from "./budget";
export { vary } from "./sharing";
export { entryBytes, readEntry } from "./table/journal";

/** More work than any entry can record, so that nothing is likelier to stay in the table. */
const COSTLY: u64 = 1 << 40;
/** A move that decides the search at once scores this, which is more than any other can. */
const DECISIVE: i32 = 1 << 20;

export function useThread(
  thread: i32,
  workspaceAt: usize,
  scratchAt: usize,
  journalEntryAt: usize,
  ownTableAt: usize,
  reasonBuckets: u32,
): void {
  useWorkspace(workspaceAt);
  // The move order's parts need gravity and the notes on open lines need none, so they can share the scratch memory.
  useReplies(scratchAt);
  useScratch(scratchAt + REPLIES_BYTES);
  useNotes(scratchAt);
  useChoices(scratchAt + NOTES_BYTES);
  // A solid board has no predictor, and the choices take less room than the notes.
  useHints(scratchAt + 2 * NOTES_BYTES);
  useJournal(journalEntryAt, thread);
  // A kernel has one of these two.
  useLocalTable(ownTableAt);
  useReasonTable(ownTableAt, reasonBuckets);
  completeLineTables();
}

export function childBytes(): i32 {
  return <i32>offsetof<Child>();
}

export function weightRows(): i32 {
  return 4 * ROWS_PER_SET;
}

function predictRoot(root: Child): void {
  root.logOdds = root.work = 0;
  if (PREDICTS && horizonOf(root.empties, root.bound) >= MIN_PREDICTED_HORIZON) predict(root);
}

function searchPopOut(root: Child): i32 {
  if (winsAtOnce(root.mover, root.rival)) return TOP_SCORE;
  if (root.bound === TOP_SCORE) return TOP_SCORE - 1;
  findBucket(root);
  return explorePopOut(root, following(root));
}

/** The verdict on the position, or OPEN if the host stopped the search. */
export function search(bound: i32): i32 {
  const root = loadRoot(bound);
  if (POPOUT) return searchPopOut(root);
  let verdict = prepareRoot(root);
  if (verdict === OPEN) verdict = recall(root);
  if (verdict !== OPEN) return verdict;
  predictRoot(root);
  return root.work !== 0 ? explorePredicted(root, following(root)) : explore(root, following(root));
}

/** The same by threat-space search, on a solid board in normal play. It gives OPEN unless this effort is enough. */
export function searchThreatSpace(bound: i32, effort: i32): i32 {
  if (!SOLID) return OPEN;
  const root = loadRoot(bound);
  const verdict = prepareRoot(root);
  return verdict === OPEN ? threatSpaceVerdict(root, following(root), effort) : verdict;
}

/** Stores a verdict that was proven elsewhere. */
export function remember(bound: i32, verdict: i32): void {
  const root = loadRoot(bound);
  if (POPOUT) {
    findBucket(root);
    storeVerdict(root, verdict, COSTLY);
  } else if (prepareRoot(root) === OPEN) storeVerdict(root, root.sign * verdict, COSTLY);
}

export function rememberEntry(): void {
  adoptEntry(loadRoot(0));
}

/** The log-odds that the position reaches `bound`, with no search: infinite if that is known, and 0 for no guess. */
export function logOdds(bound: i32): f32 {
  if (POPOUT) return 0;
  const root = loadRoot(bound);
  let verdict = prepareRoot(root);
  if (verdict === OPEN) verdict = recall(root);
  root.work = 0;
  if (verdict !== OPEN) return verdict >= bound ? Infinity : -Infinity;
  predictRoot(root);
  if (deservesAdvice(root)) adviceOn(root, 0);
  return <f32>root.sign * root.logOdds;
}

/** The logarithm of the nodes that the predictor expects of a search, whatever the table holds. */
export function expectedWork(bound: i32): f32 {
  const root = loadRoot(bound);
  if (prepareRoot(root) !== OPEN) return 0;
  predictRoot(root);
  return root.work;
}

function scorePopOutMoves(root: Child): void {
  const child = following(root);
  for (let moves = popOutMoves(root); !isEmpty(moves); moves = withoutFirst(moves)) {
    reportScore(moves, playsSafely(root, firstOf(moves), child) ? popOutMoveScore(child) : -DECISIVE);
  }
}

/** A forced win is found without refuting the moves before it, which might take for ever. So its move must come first. */
function verdictWithoutSearch(child: Child): i32 {
  const known = recall(child);
  return known === OPEN && child.sign > 0 && child.bound > 0
    ? chainVerdict(child, following(child), IDLE_MOVES)
    : known;
}

/** Reports how early a search of `bound`, of at least 2^leastWork nodes, would try each legal move: the higher, the earlier. */
export function scoreMoves(bound: i32, leastWork: f32): void {
  const root = loadRoot(bound);
  if (POPOUT) {
    scorePopOutMoves(root);
    return;
  }
  const wins = !MISERE && !isEmpty(winningMoves(root));
  const first = following(root);
  let end = first;
  for (let moves = legalMoves(or(root.mover, root.rival)); !isEmpty(moves); moves = withoutFirst(moves)) {
    const move = firstOf(moves);
    if (wins) reportScore(move, isEmpty(and(move, winningMoves(root))) ? -DECISIVE : DECISIVE + 1);
    else if (isEmpty(and(move, movesWorthTryingByCall(root)))) reportScore(move, -DECISIVE - 1);
    else {
      let verdict = prepareChildByCall(end, root, move);
      if (SOLID && !MISERE && verdict === OPEN) verdict = verdictWithoutSearch(end);
      if (leastWork > 0 && verdict === OPEN) verdict = recall(end);
      if (verdict === OPEN) {
        end.moveScore = moveScoreByCall(root, end);
        end = following(end);
      } else reportScore(move, verdict >= bound ? DECISIVE : -DECISIVE);
    }
  }
  predictRoot(root);
  if (root.work !== 0) root.work = max<f32>(root.work, leastWork);
  if (isLarge(root)) orderByForecast(root, first, end);
  if (end !== first && deservesAdvice(root)) orderByAdvice(root, first, end);
  for (let child = first; child !== end; child = following(child)) {
    reportScore(child.move, child.moveScore);
    if (isLarge(root)) reportForecast(child.move, oddsOfCutOff(child), child.work);
  }
}

// What a copy of the kernel does for the others when its memory is a bank.

export function touchOwnBank(bucket: usize): i32 {
  return load<i32>(bucket);
}

export function readOwnBank(bucket: usize, key: Board, keyRest: Board): i32 {
  return readRecord(bucket, key, keyRest, true);
}

export function writeOwnBank(bucket: usize, key: Board, keyRest: Board, verdict: i32, bound: i32, nodes: u64): void {
  writeRecord(bucket, key, keyRest, true, verdict, bound, nodes);
}
