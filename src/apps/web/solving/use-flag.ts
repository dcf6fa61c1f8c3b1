import { useState } from "preact/hooks";

/** A flag, such as a pause, that is lowered for good when the key changes. */
export function useFlag(key: string): [isRaised: boolean, setRaised: (isRaised: boolean) => void] {
  const [raisedKey, setRaisedKey] = useState<string>();
  if (raisedKey !== undefined && raisedKey !== key) setRaisedKey(undefined);
  return [raisedKey === key, (isRaised) => setRaisedKey(isRaised ? key : undefined)];
}
