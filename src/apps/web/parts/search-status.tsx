import type { JSX } from "preact";
import type { Progress } from "../../../browser.js";
import { formatRate, formatTimeLeft } from "../../views/words.js";
import { Action } from "./controls.js";

interface SearchStatusProps {
  doing: string;
  progress?: Progress;
  fraction?: number | null;
  isPaused: boolean;
  onPause(isPaused: boolean): void;
}

/** It fades in late, so that a short search does not flash it. */
export function SearchStatus({
  doing,
  progress,
  fraction = progress?.fraction,
  isPaused,
  onPause,
}: SearchStatusProps): JSX.Element {
  const pace = progress && `${formatRate(progress.nodesPerSecond)} nodes/s`;
  const left = progress?.secondsLeft && `${formatTimeLeft(progress)} left, at a guess`;
  return (
    <div class="search-status">
      <div>
        <p>
          {isPaused ? "Stopped. What is shown as proven is proven." : [doing, pace, left].filter(Boolean).join(" · ")}
        </p>
        {!isPaused && (
          <progress
            key={fraction ? "known" : "unknown"}
            aria-label={doing}
            {...(fraction ? { value: fraction } : {})}
          />
        )}
      </div>
      <Action onClick={() => onPause(!isPaused)}>{isPaused ? "Go on" : "Stop"}</Action>
    </div>
  );
}
