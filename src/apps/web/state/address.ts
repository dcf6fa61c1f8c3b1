// The page's state, to and from the query of its URL.

import { ArbreError, type Level, type Player, Position, type PositionOptions } from "../../../browser.js";
import { Line } from "./line.js";
import { attempt, optionsOf, ownGame, type Rules, startOf, USUAL_RULES, VARIANTS } from "./rules.js";
import { SIDE_NAMES, sidesFrom, sidesNamed } from "./sides.js";

export const VIEWS = ["analyse", "play", "tree", "benchmark"] as const;
export const LEVELS: readonly Level[] = ["beginner", "easy", "medium", "hard", "perfect"];
export const DEPTHS = [1, 2, 3];
const USUAL_LEVEL = "medium";
export const PLAYERS: readonly Player[] = ["first", "second"];
const ON = ["", "1", "true", "on", "yes"];
const OFF = ["0", "false", "off", "no"];

/** The part of the page's state that a link holds. */
export interface Address {
  readonly view: (typeof VIEWS)[number];
  readonly line: Line;
  /** In play: how well arbre plays, and the side that the person has, once they have taken one. */
  readonly level: Level;
  readonly side?: Player;
  /** In the tree: the plies that are unfolded, if that was chosen, whether mirror images are merged, and whether pruning is shown. */
  readonly depth?: number;
  readonly symmetry: boolean;
  readonly alphaBeta: boolean;
  /** Why the link that led here could not be followed. */
  readonly fault?: string;
}

/** A text in colours keeps them. Plain moves, and a board of x and o, have the sides of the rules. */
export function readLine(under: Rules, text: string | undefined, options: PositionOptions, further?: string[]): Line {
  const given = { ...optionsOf(under), ...options };
  const { history, sides } = Position.parse(text, given);
  const rules = { ...under, sides: sidesNamed(sides, under.sides) };
  if (!history) return Line.to(rules, Position.parse(text, { ...given, columnsFrom: 1 }), further);
  // The page numbers columns from 1, however they were written.
  const shift = (column: string): string => (options.columnsFrom === 0 ? String(Number(column) + 1) : column);
  return Line.to(rules, undefined, [...history.map((move) => move.replace(/(?<=^p?)\d+$/, shift)), ...(further ?? [])]);
}

function oneOf<Name extends string>(query: URLSearchParams, name: string, names: readonly Name[]): Name | undefined {
  const value = query.get(name) ?? undefined;
  if (value === undefined || names.includes(value as Name)) return value as Name | undefined;
  throw new ArbreError("BAD_OPTION", `${name} must be one of ${names.join(", ")}, not "${value.slice(0, 40)}"`);
}

function isOn(query: URLSearchParams, name: string): boolean {
  const value = query.get(name)?.toLowerCase() ?? "off";
  if (![...ON, ...OFF].includes(value))
    throw new ArbreError("BAD_OPTION", `${name} must be 1 or 0, not "${value.slice(0, 40)}"`);
  return ON.includes(value);
}

function rulesIn(query: URLSearchParams): Rules {
  if (ownGame) return USUAL_RULES.module;
  const game = oneOf(query, "game", ["connect4", "tictactoe", "mnk"]) ?? "connect4";
  const usual = USUAL_RULES[game === "mnk" ? "tictactoe" : game];
  const variants = VARIANTS.map((name) => [name, isOn(query, name)]);
  const given = {
    ...usual,
    ...Object.fromEntries(variants),
    size: query.get("size") ?? usual.size,
    line: Number(query.get("line") ?? usual.line),
    sides: sidesFrom(oneOf(query, "first", SIDE_NAMES) ?? usual.sides[0], oneOf(query, "second", SIDE_NAMES)),
  };
  return { ...given, size: startOf(given).size as string };
}

/** As much as is sound: a bad position keeps the view and the rules. */
export function readAddress(search: string): Address {
  const query = new URLSearchParams(search);
  const faults: string[] = [];
  const read = <Out>(part: () => Out): Out | undefined => {
    const found = attempt(part);
    if (!(found instanceof ArbreError)) return found;
    faults.push(found.message);
    return undefined;
  };
  const readUnder = (rules: Rules): Line =>
    readLine(
      rules,
      query.get("pos") || undefined,
      { toMove: oneOf(query, "to-move", PLAYERS), setup: isOn(query, "setup") },
      query.get("moves")?.split(","),
    );
  const rules = read(() => rulesIn(query));
  const view = read(() => oneOf(query, "view", VIEWS)) ?? "analyse";
  return {
    view,
    line: (rules && read(() => readUnder(rules))) ?? Line.to(rules ?? USUAL_RULES.connect4),
    level: read(() => oneOf(query, "level", LEVELS)) ?? USUAL_LEVEL,
    side: read(() => oneOf(query, "side", PLAYERS)) ?? (view === "play" ? "first" : undefined),
    depth: Number(read(() => oneOf(query, "depth", DEPTHS.map(String)))) || undefined,
    symmetry: read(() => isOn(query, "symmetry")) ?? false,
    alphaBeta: read(() => isOn(query, "alpha-beta")) ?? false,
    fault: faults[0],
  };
}

/** Slashes and commas stay legible. Brackets and quotes would end a link that is pasted among other text. */
function escaped(value: string): string {
  return encodeURI(value).replace(/[&#+?'()]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
}

/** Only what is not usual is written, so the command reads a link to the standard game as it is. */
export function addressOf({ view, line, level, side, depth, symmetry, alphaBeta }: Address): string {
  const { rules, position, played } = line;
  const [start] = line.positions;
  const usual = USUAL_RULES[rules.game];
  const fields = {
    view: view !== "analyse" && view,
    game: rules.game === "tictactoe" && rules.game,
    size: rules.size !== usual.size && rules.size,
    line: rules.line !== usual.line && rules.line,
    ...Object.fromEntries(VARIANTS.map((name) => [name, rules[name] && 1])),
    first: rules.sides[0] !== usual.sides[0] && rules.sides[0],
    second: rules.sides[1] !== sidesFrom(rules.sides[0])[1] && rules.sides[1],
    ...(start.history
      ? { pos: line.ply > 0 && position.text }
      : { pos: start.text, setup: start.isSetUp && 1, "to-move": start.toMove, moves: played.join() }),
    level: (view === "play" || level !== USUAL_LEVEL) && level,
    side,
    depth,
    symmetry: symmetry && 1,
    "alpha-beta": alphaBeta && 1,
  };
  const pairs = Object.entries(fields).filter(([, value]) => value);
  const query = pairs.map(([name, value]) => `${name}=${escaped(String(value))}`).join("&");
  return `${location.pathname}${query && `?${query}`}`;
}
