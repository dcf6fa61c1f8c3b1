import type { Player } from "../games/game.js";
import { MAX_HEAP, MAX_HEAPS, type Nim } from "../games/nim.js";
import { refusePosition } from "./options.js";

export function parseHeaps(game: Nim, text: string, toMove: Player = "first"): Uint8Array {
  const list = /^[[(]\s*(.*\S)\s*[\])]$/s.exec(text)?.[1] ?? text;
  if (!/^\d+(?:(?:\s*[,;|]\s*|\s+)\d+)*$/.test(list)) {
    refusePosition("a nim position is its heaps with commas between, as in 3,4,5");
  }
  const heaps = list.split(/\D+/).map(Number);
  if (heaps.length > MAX_HEAPS || heaps.some((size) => size > MAX_HEAP)) {
    refusePosition(`nim takes up to ${MAX_HEAPS} heaps of up to ${MAX_HEAP}`);
  }
  return game.setUp(heaps, toMove);
}
