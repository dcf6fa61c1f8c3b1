// The ways in which people say whose turn it is, in lower case. Each pattern captures the name of a side.

const NAME = String.raw`(?<![\w-]|\d[.:])(x|o|r|y|b|w|red|yellow|blue|black|white|-1|1|2|[❌✖✕×⭕○◯🔴🟥❤🟡🟨💛🔵🟦💙⚫●⚪])(?!\w|\.\d)`;
export const FIRST_NAME = /^(?:[xrb1❌✖✕×🔴🟥❤⚫●]|red|black)$/u;
/** A name, and perhaps another for the same side, as in "X (Alice)". */
const WHO = String.raw`${NAME}\)?(?: ?\([^()]*\))?`;
const patterns = (...sources: string[]): RegExp[] => sources.map((source) => new RegExp(source, "gmu"));

export const MENTIONED = patterns(NAME);

/** As in "O's turn", "O to move", "O, your move", "O, pick a column:", "🟡 Bob's turn", "best move for O", "next: O". */
export const TO_MOVE = patterns(
  String.raw`${WHO} ?(?:'?s (?:turn|move|go)|turn)\b(?!:? *[a-z]?\d| was)`,
  String.raw`${WHO} (?:player )?(?:is )?(?:to (?:move|play|go)|(?:moves |plays |goes |up )?next|up|on move)\b`,
  String.raw`${WHO}(?: @\w+)?[,:.]? (?:it's |it is |make )?your (?:turn|move|go)\b(?!:? *[a-z]?\d)`,
  String.raw`${WHO},? (?:choose|enter|pick|select)\b.*[:?] *$`,
  String.raw`${NAME} @?\w+'s turn`,
  String.raw`you(?:'re| are| play)(?: playing)?(?: as)? (?:player )?${NAME}(?=[^]*\b(?:your (?:turn|move)|pick|choose)\b)`,
  `(?:should|best move for) (?:player )?${NAME}(?! have| is| was)`,
  String.raw`(?:to (?:move|play)|turn(?!\W*\d)|next(?: player| up)?|current player)(?: is| of| for)? ?[:=(-]? ?(?:player )?${NAME}(?!'| ?=)`,
);

/** As in "O went first" or "starting player: O". */
export const BEGAN = patterns(
  String.raw`${WHO} (?:began|begins|started|starts|(?:goes|went|mov|play)\w* first|is (?:the )?first)`,
  `${NAME} ?[:=(] ?(?:first player|player 1)`,
  `(?:first|starting ?player):? ${NAME}(?! ?[:=])`,
);

/** As in "X just played" or "last move: X". */
export const MOVED = patterns(
  `${WHO} (?:has |just )*(?:played|moved|dropped|placed)(?! first)`,
  `last ?(?:move|player)(?::| by) ${NAME}`,
);

/** A title that only pairs the sides, as in "X (Alice) vs O (Bob)". */
export const PAIRING = /^.*(?:\b(?:vs|v|versus|and|against)\b|[=:].*[=:]|🆚).*$/gmu;
/** Words and pointers that speak of a turn, though they may name no side. "Turn 9" is a count. */
export const ABOUT_TURNS =
  /\bturn\b(?!:? ?(?:[3-9]|\d\d))|to (?:move|play)|\b(?:your?|my|me|i|we|opponent|waiting)\b|current player|<-|->|[←→⬅➡▶👈👉]/u;
