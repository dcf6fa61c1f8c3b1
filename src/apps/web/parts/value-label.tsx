import type { JSX } from "preact";
import type { MoveValue } from "../../../browser.js";
import { moveWords } from "../../views/words.js";

/** A guess is never worded like a value. */
function valueWords(value: MoveValue | undefined): string {
  if (value && value.outcome !== "unknown") return moveWords(value);
  if (value?.estimate === undefined) return "…";
  return `guess ${value.estimate < 0 ? "−" : "+"}${Math.abs(value.estimate).toFixed(2)}`;
}

export function spokenValue(value: MoveValue | undefined): string {
  if (value && value.outcome !== "unknown") return `${moveWords(value)}${value.best ? ", best" : ""}`;
  return value?.estimate === undefined ? "not proven" : `not proven, ${valueWords(value)}`;
}

export function ValueLabel({ value }: { value?: MoveValue }): JSX.Element {
  const [first, ...rest] = valueWords(value).split(" ");
  return (
    <span class={`value ${value?.outcome ?? "unknown"} ${value?.best ? "best" : ""}`}>
      <span>{first}</span> {rest.length > 0 && <b>{rest.join(" ")}</b>}
    </span>
  );
}
