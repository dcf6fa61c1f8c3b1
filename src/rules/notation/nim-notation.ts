import { refusePosition } from "../../errors.js";
import type { Player, State } from "../games/game.js";
import { MAX_HEAP, MAX_HEAPS, type Nim } from "../games/nim.js";
import { trimmed, withoutCaptions } from "./captions.js";
import { requireShort } from "./json.js";
import { Notation, type Played } from "./notation.js";
import type { ReadOptions } from "./options.js";

const HEAP_LABEL = /\b(?:(?:pile|heap|row|stack)[ #]*\w\d?|[a-z]|^ *\d+) *[:=] *(?=\d)/gim;

/** A position is its heaps. */
export class NimNotation extends Notation<Nim> {
  override read(text: string, { toMove = "first" }: ReadOptions): Played {
    requireShort(text);
    const lines = withoutCaptions(text.replace(HEAP_LABEL, "")).lines.map(trimmed).filter(Boolean);
    if (lines.filter((line) => /\d\s+\d/.test(line)).length > 1)
      refusePosition("several lines of heaps: use batch for many positions");
    const list = lines.join(",").replace(/^[[(][\s,]*(.*\d)[\s,]*[\])]$/, "$1");
    return this.readStored(list.replace(/\s*[,;|]\s*|\s+/g, ","), toMove);
  }

  override readStored(text: string, toMove: Player): Played {
    if (!/^\d+(?:,\d+)*$/.test(text)) refusePosition("a nim position is its heaps with commas between, as in 3,4,5");
    const heaps = text.split(",").map(Number);
    if (heaps.length > MAX_HEAPS || heaps.some((size) => size > MAX_HEAP)) {
      refusePosition(`nim takes up to ${MAX_HEAPS} heaps of up to ${MAX_HEAP}`);
    }
    return { state: this.game.setUp(heaps, toMove) };
  }

  override write({ state }: Played): string {
    return this.writeState(state);
  }

  override writeState(state: State): string {
    return this.game.heaps(state as Uint8Array).join(",");
  }

  protected override readUnplayed(): undefined {}
}
