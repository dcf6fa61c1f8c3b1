import { useState } from "preact/hooks";

/** A pause that lasts until the key changes. */
export function usePause(key: string): [isPaused: boolean, setPaused: (isPaused: boolean) => void] {
  const [pausedKey, setPausedKey] = useState<string>();
  if (pausedKey !== undefined && pausedKey !== key) setPausedKey(undefined);
  return [pausedKey === key, (isPaused) => setPausedKey(isPaused ? key : undefined)];
}
