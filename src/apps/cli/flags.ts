// The flags that several commands share.

import { Command, InvalidArgumentError, Option } from "@commander-js/extra-typings";
import { type GameOptions, SPLITS } from "../../index.js";

type Params = NonNullable<GameOptions["params"]>;

export const SIDES = ["first", "second"] as const;

export function wholeNumber(text: string): number {
  const number = /^\d[\d_]*(?:(?:\.\d+)?e\d+)?$/i.test(text) ? Number(text.replaceAll("_", "")) : Number.NaN;
  if (!Number.isSafeInteger(number)) throw new InvalidArgumentError("It must be a whole number.");
  return number;
}

function zeroOrOne(text: string): 0 | 1 {
  if (text !== "0" && text !== "1") throw new InvalidArgumentError("It must be 0 or 1.");
  return text === "0" ? 0 : 1;
}

export function listOf<Item>(parse: (text: string) => Item): (text: string) => Item[] {
  return (text) => text.split(",").map((item) => parse(item.trim()));
}

/** A flag that may be given many times. Any other is refused if it is given twice with different values. */
export class RepeatableOption<Usage extends string> extends Option<Usage> {
  constructor(usage: Usage, description: string) {
    super(usage, `${description}; repeat it for more`);
  }
}

function collected(text: string, before?: string[] | false): string[] {
  return [...(before || []), text];
}

/** Adds one NAME=VALUE to those before it. */
function withParam(text: string, before: Params = {}): Params {
  const [, name, value] = /^\s*([^\s=]+)\s*=(.*)$/s.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError("It must be NAME=VALUE.");
  if (Object.hasOwn(before, name)) throw new InvalidArgumentError(`${name} is given twice.`);
  const isNumber = /^\s*[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?\s*$/i.test(value);
  if (isNumber && Math.abs(Number(value)) > Number.MAX_SAFE_INTEGER)
    throw new InvalidArgumentError("That number is too large to hold exactly.");
  return { ...before, [name]: isNumber ? Number(value) : value };
}

/** It is the library's option `params`. */
export function param(description: string) {
  return Object.assign(new RepeatableOption("--param <name=value>", description).argParser(withParam), {
    attributeName: () => "params",
  });
}

export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  ${line}`).join("\n")}`;
}

/** A command with the flags that choose a game. */
export function gameCommand(name: string) {
  return new Command(name)
    .optionsGroup("Game:")
    .option("--game <name>", "connect4 (the default), tictactoe, mnk, nim, or the path of a module")
    .option("--size <WxH>", "columns x rows, or WxHxD for D slices (default: 7x6; 3x3 for tictactoe and mnk)")
    .option("--line <k>", "stones in a row that end the game (default: 4; 3 for tictactoe and mnk)", wholeNumber)
    .option("--misere", "whoever completes a line loses")
    .option("--cylinder", "the left and right edges join")
    .option("--popout", "a player may remove an own stone from the bottom row")
    .addOption(param("a parameter of a module's own"))
    .option("--columns-from <0|1>", "the number of the leftmost column, in input and output (default: 1)", zeroOrOne)
    .optionsGroup("Options:");
}

/** A command that also reads positions. */
export function readingCommand(name: string) {
  return gameCommand(name)
    .optionsGroup("Positions:")
    .option("--cells-from <0|1>", "without gravity, read a number as a cell, counted so from the top left", zeroOrOne)
    .option("--first <mark>", "the mark that began, where a board cannot tell: x, o, or its own, as yellow")
    .option("--marks <first,second,empty>", "what a board's marks mean, as 0,1,-1; the first began")
    .addOption(new Option("--to-move <side>", "the side to move, where a diagram cannot tell").choices(SIDES))
    .option("--setup", "a diagram need not have come from play, as in a handicap; it needs --to-move")
    .optionsGroup("Options:");
}

export const position = ["[position]", "moves such as 4453, a diagram, a link, or - for standard input"] as const;
export const file = new Option("--file <file>", "read the position from a file");
export const threads = new Option("--threads <n>", "worker threads, 1 to 256 (default: the cores available)").argParser(
  wholeNumber,
);
export const table = new Option("--table <size>", "transposition table, as 64MB or 2GB (default: to suit the game)");
export const markdown = new Option("--markdown", "write the table as Markdown").conflicts(["json", "csv"]);
export const csv = new Option("--csv", "write CSV").conflicts("json");
export const json = new Option("--json", "machine-readable output");
export const progress = new Option("--progress", "log progress as plain lines on standard error, terminal or not");
export const margin = new Option("--margin", "play for points, not for speed, in a game that has a margin");
export const weak = new Option("--weak", "win, draw or loss only");
export const time = new Option("--time <duration>", "stop after 500ms, 2s, 10m... and report what is known");
export const nodes = new Option("--nodes <n>", "stop after about this many nodes").argParser(wholeNumber);
const depth = new Option("--depth <plies>", "short of a quick proof, look this far ahead and suggest a move").argParser(
  wholeNumber,
);
export const symmetry = new Option("--symmetry", "take mirror images and rotations as one");
export const book = new RepeatableOption(
  "--book <file>",
  "take proven results from a book; builtin is the one for 7x6",
).argParser(collected);
export const tried = new RepeatableOption(
  "--try <line>",
  "search these moves from the position before their siblings",
).argParser(collected);
export const noBook = new Option("--no-book", "do not use the book that comes with arbre");
export const checkpoint = new Option("--checkpoint <file>", "record the work as it is done, and resume from it");
export const redis = new Option("--redis <url>", "hand the work to the workers of a cluster");

export function maxPositions(usual: string) {
  return new Option("--max-positions <n>", `stop at this size (default: ${usual})`).argParser(wholeNumber);
}

/** A command that also searches them. */
export function searchCommand(name: string) {
  return readingCommand(name)
    .optionsGroup("Search:")
    .addOption(threads)
    .addOption(table)
    .addOption(weak)
    .addOption(time)
    .addOption(nodes)
    .addOption(book)
    .addOption(new Option("--split <how>", "how threads share a position (default: adaptive)").choices(SPLITS))
    .optionsGroup("Options:")
    .addOption(progress)
    .addOption(json);
}

/** A command that finds their values. */
export function valueCommand(name: string) {
  return searchCommand(name).addOption(depth).addOption(checkpoint).addOption(redis).addOption(margin);
}
