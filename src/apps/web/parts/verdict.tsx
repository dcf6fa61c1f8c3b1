import type { ComponentChildren, JSX } from "preact";
import type { Player } from "../../../browser.js";
import { Stone } from "./stone.js";

interface VerdictProps {
  headline: string;
  /** Whose stone stands beside the detail. */
  player?: Player;
  children: ComponentChildren;
}

export function Verdict({ headline, player, children }: VerdictProps): JSX.Element {
  return (
    <div class="verdict">
      <h1 tabIndex={-1} aria-live="polite">
        {headline}
      </h1>
      <p>
        {player && <Stone player={player} />} {children}
      </p>
    </div>
  );
}
