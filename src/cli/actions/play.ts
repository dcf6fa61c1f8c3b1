import { createInterface } from "node:readline";
import { type Game, moveText, type Player } from "../../games/game.js";
import { LineGame } from "../../games/line-game.js";
import { Seeded } from "../../games/seeded.js";
import { Solver } from "../../library/solver.js";
import { readMove } from "../../notation/moves.js";
import { type Position, positionAfterMove } from "../../notation/position.js";
import { type Choice, type Level, Opponent } from "../../solver/choose-move.js";
import { knownOptions, parseDuration } from "../../solver/options.js";
import { print } from "../output.js";
import { type SearchFlags, withBuiltInBook } from "../searching.js";
import { subjectOf } from "../subject.js";
import { EXIT, notify, printable } from "../terminal.js";
import { moveWords } from "../views/moves.js";
import { formatPlayBoard } from "../views/stones.js";
import { counted } from "../views/words.js";

type Flags = SearchFlags & { side: Player; level: Level; seed?: number; time: string };

const COMMANDS = "hint, undo, moves, help or quit";

function explain({ result }: Choice): string {
  if (!result) return "";
  if (result.bestMove === null) return ` (unproven: looked ${counted(result.depth ?? 0, "ply", "plies")} ahead)`;
  return ` (${moveWords(result)}${result.fromBook ? ", from the book" : ""})`;
}

function verdict(game: Game, { state }: Position, person: Player): string {
  const result = game.result(state);
  if (result === "draw") return "It is a draw.";
  return result === person ? "You win!" : "arbre wins.";
}

class Match {
  private readonly positions: Position[];

  constructor(
    private readonly game: Game,
    start: Position,
    private readonly opponent: Opponent,
    private readonly flags: Flags,
  ) {
    this.positions = [start];
  }

  get position(): Position {
    return this.positions[this.positions.length - 1];
  }

  get isOver(): boolean {
    return this.game.result(this.position.state) !== undefined;
  }

  /** Plays the computer's moves, and shows the board. */
  async advance(): Promise<void> {
    const { game, flags } = this;
    while (!this.isOver && game.toMove(this.position.state) !== flags.side) {
      const choice = await this.opponent.choose(this.position, flags.level);
      print(`arbre plays ${moveText(game, this.position.state, choice.move)}${explain(choice)}`);
      this.positions.push(positionAfterMove(game, this.position, choice.move));
    }
    print(`\n${formatPlayBoard(game, this.position.state, this.positions.at(-2)?.state)}\n`);
    if (this.isOver) print(`${verdict(game, this.position, flags.side)} The position: ${this.position.text}`);
  }

  async obey(input: string): Promise<void> {
    const { game } = this;
    const { state } = this.position;
    const move = readMove(game, state, input, this.flags.zeroBased ? 0 : this.flags.columnsFrom);
    const command = input.toLowerCase();
    if (typeof move === "number") {
      this.positions.push(positionAfterMove(game, this.position, move));
      await this.advance();
    } else if (command === "undo" || command === "u") await this.undo();
    else if (this.isOver) print("The game is over. Type undo or quit.");
    else if (command === "hint" || command === "h") {
      const choice = await this.opponent.choose(this.position, "perfect");
      print(`Try ${moveText(game, state, choice.move)}${explain(choice)}`);
    } else if (["moves", "help", "?"].includes(command)) {
      print(
        `You can play ${game
          .moves(state)
          .map((legal) => moveText(game, state, legal))
          .join(" ")}. Or type ${COMMANDS}.`,
      );
    } else print(printable(`Cannot play "${input.slice(0, 40)}": ${move.reason}. Type a move, or ${COMMANDS}.`));
  }

  private async undo(): Promise<void> {
    const last = this.positions.slice(0, -1).findLastIndex(({ state }) => this.game.toMove(state) === this.flags.side);
    if (last < 0) return print("There is nothing to undo.");
    this.positions.length = last + 1;
    await this.advance();
  }
}

export async function run(argument: string | undefined, flags: Flags): Promise<void> {
  const { game, position, options } = withBuiltInBook(await subjectOf(argument, flags));
  const milliseconds = parseDuration(flags.time);
  const seed = flags.seed ?? Date.now() % 1_000_000;
  const solver = new Solver({ ...knownOptions(options), onNotice: notify });
  const match = new Match(game, position, new Opponent(game, solver, new Seeded(seed), { milliseconds }), {
    ...flags,
    columnsFrom: options.columnsFrom,
  });
  const isTyped = process.stdin.isTTY;
  const terminal = createInterface({
    input: process.stdin,
    output: isTyped ? process.stdout : undefined,
    prompt: "Your move: ",
  });
  // Taken at once, so that moves piped in while the computer thinks are not lost.
  const inputs = terminal[Symbol.asyncIterator]();
  let isOpen = isTyped;
  terminal.on("close", () => {
    isOpen = false;
  });
  terminal.on("SIGINT", () => {
    print("");
    process.exit(EXIT.interrupted);
  });
  const prompt = (): void => {
    terminal.setPrompt(match.isOver ? "undo or quit: " : "Your move: ");
    if (isOpen) terminal.prompt();
  };

  const stone = game instanceof LineGame ? ` (${flags.side === "first" ? "x" : "o"})` : "";
  print(`${game.name}. You play ${flags.side}${stone} against the ${flags.level} level, with seed ${seed}.`);
  print(`Type a move, such as ${moveText(game, game.start(), game.moves(game.start())[0])}, or ${COMMANDS}.`);
  try {
    await match.advance();
    prompt();
    for await (const line of inputs) {
      const input = line.trim();
      if (
        /^(?:quit|exit)$/i.test(input) ||
        (input === "q" && typeof readMove(game, match.position.state, input) !== "number")
      )
        break;
      if (input !== "" && !isTyped) print(printable(`> ${input.slice(0, 40)}`));
      if (input !== "") await match.obey(input);
      prompt();
    }
    if (!match.isOver) print(`${isTyped && !isOpen ? "\n" : ""}The game so far: ${match.position.text}`);
  } finally {
    terminal.close();
    await solver.close();
  }
}
