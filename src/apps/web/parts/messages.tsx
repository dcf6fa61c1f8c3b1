import type { JSX } from "preact";
import type { Page } from "../state/changes.js";
import { Fault } from "./controls.js";
import { nameOf, sentence } from "./names.js";

/** What the person must know before they trust the board. */
export function Messages({ fault, notice, swappedBoard, line: { rules, positions } }: Page): JSX.Element {
  const [first, second] = [nameOf(rules, "first"), nameOf(rules, "second")];
  const swap = `the sides are swapped: your board's ${second} began, so here that side is ${first}`;
  const notices = [swappedBoard === positions[0].text && swap, notice];
  return (
    <>
      <Fault>{fault && `this link could not be followed: ${fault}`}</Fault>
      {notices.map(
        (text) =>
          text && (
            <p key={text} class="notice" role="alert">
              {sentence(text)}
            </p>
          ),
      )}
    </>
  );
}
