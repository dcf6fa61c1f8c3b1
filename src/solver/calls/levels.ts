/** How far each level short of perfect looks, and how many of 100 moves it plays at random. */
export const HANDICAPS = {
  beginner: { depth: 1, slips: 30 },
  easy: { depth: 2, slips: 10 },
  medium: { depth: 4, slips: 3 },
  hard: { depth: 8, slips: 0 },
};

export type Level = keyof typeof HANDICAPS | "perfect";
export const LEVELS = [...Object.keys(HANDICAPS), "perfect"] as Level[];
