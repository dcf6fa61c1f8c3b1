// Lines of play through the tree of a null-window search. Small subtrees are searched, and the positions above them take
// their targets from their children: temporal-difference learning, of the chance and of the work at once.

import { limitNodes, nodes } from "../../../src/engines/kernel/budget";
import { Child, following, takeBest } from "../../../src/engines/kernel/child";
import { OPEN } from "../../../src/engines/kernel/constants";
import { expand } from "../../../src/engines/kernel/expand";
import { chanceFrom, LN_2, log2 } from "../../../src/engines/kernel/order/floats";
import { forecastScore, nodesOf, oddsOfCutOff, SIBLING_SHARE } from "../../../src/engines/kernel/order/forecast";
import { explore } from "../../../src/engines/kernel/search";
import { predict } from "./forward";
import { keep, random } from "./replay";

/** A subtree that is expected to take fewer than 2^this nodes is searched, up to MAX_NODES. */
const SMALL_WORK: f32 = 6;
const MAX_NODES: i32 = 1024;
/** How often a small subtree beside the line is searched too. */
const SIDE_SEARCHES: f32 = 0.2;
/** How much of a child's guess gives way to what was found below it. */
const TRUST: f32 = 0.85;
/** How often the likeliest move is played, and how often any at all. Otherwise it is drawn by its share of the work. */
const GREEDY: f32 = 0.75;
const ANY_MOVE: f32 = 0.05;

function chanceOfCutOff(child: Child): f32 {
  return chanceFrom(oddsOfCutOff(child));
}

function settle(node: Child, chance: f32, work: f32, trust: f32): void {
  keep(node, chance, work);
  const blend = min<f32>(max<f32>(trust * chance + (1 - trust) * chanceFrom(node.logOdds), 1e-4), 1 - <f32>1e-4);
  node.logOdds = LN_2 * log2(blend / (1 - blend));
  node.work = trust * work + (1 - trust) * node.work;
}

/** @noinline */
function searches(node: Child, stackTop: Child): bool {
  if (node.work >= SMALL_WORK) return false;
  const before = nodes;
  limitNodes(MAX_NODES);
  const verdict = explore(node, stackTop);
  if (verdict === OPEN) {
    settle(node, chanceFrom(node.logOdds), log2(<f32>MAX_NODES) + 1, 1);
    return false;
  }
  settle(node, f32(node.sign * verdict >= node.bound), log2(<f32>(nodes - before)), 1);
  return true;
}

/** The child that `expectedWork` drew, by its share of the work. */
let drawn: Child = changetype<Child>(0);

/** The nodes that trying the children in order would take. */
function expectedWork(first: Child, end: Child): f32 {
  for (let child = first; child !== end; child = following(child)) child.moveScore = <i32>forecastScore(child);
  let total: f32 = 1;
  let allFailed: f32 = 1;
  // Moves tend to fail together, so the chance that all do is no less than that the likeliest does.
  const least: f32 = 1 - chanceOfCutOff(likeliest(first, end));
  drawn = first;
  for (let turn = first; turn !== end; turn = following(turn)) {
    const child = takeBest(first, end);
    const work = (turn === first ? <f32>1 : SIBLING_SHARE * allFailed) * nodesOf(child);
    total += work;
    if (random() * total < work) drawn = child;
    allFailed = max<f32>(allFailed * (1 - chanceOfCutOff(child)), least);
  }
  return total;
}

function likeliest(first: Child, end: Child): Child {
  let best = first;
  for (let child = first; child !== end; child = following(child)) {
    if (oddsOfCutOff(child) > oddsOfCutOff(best)) best = child;
  }
  return best;
}

function choose(first: Child, end: Child): Child {
  const luck = random();
  if (luck < GREEDY) return likeliest(first, end);
  expectedWork(first, end);
  let seen: f32 = 0;
  for (let child = first; luck > 1 - ANY_MOVE && child !== end; child = following(child)) {
    if (random() * ++seen < 1) drawn = child;
  }
  return drawn;
}

/**
 * Plays on from a position that has a prediction, and corrects that by what it finds.
 * An untrained network learns sooner if it `follows` its best move even where that went badly.
 * @noinline
 */
export function playOut(node: Child, first: Child, follows: bool): void {
  if (searches(node, first)) return;
  const end = expand(node, first);
  if (!end || end === first) {
    settle(node, f32(!end), 0, 1);
    return;
  }
  // The weights change, so no forecast may come from the cache.
  for (let child = first; child !== end; child = following(child)) predict(child);
  const chosen = choose(first, end);
  const isFollowed = follows && chosen === likeliest(first, end);
  playOut(chosen, end, follows);
  for (let child = first; child !== end; child = following(child)) {
    if (child !== chosen && random() < SIDE_SEARCHES) searches(child, end);
  }
  settle(node, chanceOfCutOff(isFollowed ? chosen : likeliest(first, end)), log2(expectedWork(first, end)), TRUST);
}
