import { MAX_HEAP, MAX_HEAPS, type Nim } from "../games/nim.js";
import { type Position, type ReadOptions, refusePosition } from "./position.js";

export function parseHeaps(game: Nim, text: string, { toMove = "first" }: ReadOptions): Position {
  if (!/^\d+(?:\s*[,;]\s*\d+)*$/.test(text)) {
    refusePosition("a nim position is its heaps with commas between, as in 3,4,5");
  }
  const heaps = text.split(/[,;]/).map(Number);
  if (heaps.length > MAX_HEAPS || heaps.some((size) => size > MAX_HEAP)) {
    refusePosition(`nim takes up to ${MAX_HEAPS} heaps of up to ${MAX_HEAP}`);
  }
  return { state: game.setUp(heaps, toMove), text: heaps.join(",") };
}
