// The last samples of self-play, to learn from in a random order.

import { Board } from "../../../src/engines/kernel/bitboards/board";
import { Child } from "../../../src/engines/kernel/child";
import { learn } from "./learning";

class Sample {
  mover: Board;
  rival: Board;
  empties: i32;
  bound: i32;
  chance: f32;
  work: f32;
}

let samples: usize = 0;
let capacity: i32 = 0;
export let samplesKept: i32 = 0;
let seed: u64 = 0;

export function prepareReplay(samplesAt: usize, bytes: i32, randomSeed: i32): void {
  samples = samplesAt;
  capacity = bytes / <i32>offsetof<Sample>();
  seed = <u64>randomSeed;
}

/** From 0 up to 1, by a linear congruential generator. */
export function random(): f32 {
  seed = seed * 6364136223846793005 + 1442695040888963407;
  return <f32>(<i32>(seed >> 40)) / <f32>(1 << 24);
}

function sampleAt(index: i32): Sample {
  return changetype<Sample>(samples + (index % capacity) * offsetof<Sample>());
}

export function keep(node: Child, chance: f32, work: f32): void {
  const sample = sampleAt(samplesKept++);
  sample.mover = node.mover;
  sample.rival = node.rival;
  sample.empties = node.empties;
  sample.bound = node.bound;
  sample.chance = chance;
  sample.work = work;
}

/** Learns from one sample, with `child` as room to work in. */
export function rehearse(child: Child): void {
  const sample = sampleAt(<i32>(random() * <f32>min<i32>(samplesKept, capacity)));
  child.mover = sample.mover;
  child.rival = sample.rival;
  child.empties = sample.empties;
  child.bound = sample.bound;
  learn(child, sample.chance, sample.work);
}
