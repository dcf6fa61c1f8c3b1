import type { JSX } from "preact";
import type { Page } from "../state/changes.js";
import { shapeOf } from "../state/rules.js";
import { Fault } from "./controls.js";
import { inPageWords, sentence } from "./names.js";

/** What the person must know before they trust the board. */
export function Messages({ fault, notice, line: { rules, position } }: Page): JSX.Element {
  const { width, rows, slices } = shapeOf(rules.size);
  const fits = position.size === null || rules.line <= Math.max(width, rows, slices);
  const notices = [
    notice,
    !fits && `no line of ${rules.line} fits this board, so nobody can win: choose a shorter one under Rules`,
  ];
  return (
    <>
      <Fault>{fault && `this link could not be followed: ${inPageWords(fault)}`}</Fault>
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
