import { ArbreError, type Player, type Position } from "../../index.js";
import { print } from "./output.js";
import { printable } from "./terminal.js";
import { formatPlayBoard } from "./views/stones.js";

export const COMMANDS = "hint, undo, moves, help or quit";

/** Gives a move, and perhaps a reason. `moves` are those since the match began. */
export type Adviser = (position: Position, moves: readonly string[]) => Promise<{ move: string; why?: string }>;

function explained({ move, why }: Awaited<ReturnType<Adviser>>): string {
  return why ? `${move} (${why})` : move;
}

function verdict({ result, game, state }: Position, person: Player): string {
  if (result === "draw") return "It is a draw.";
  const lead = game.isForMargin ? ` by ${Math.abs(game.margin?.(state) as number)}` : "";
  return result === person ? `You win${lead}!` : `arbre wins${lead}.`;
}

/** A game between a person and arbre. */
export class Match {
  private readonly positions: Position[];
  private readonly moves: string[] = [];

  constructor(
    start: Position,
    private readonly person: Player,
    private readonly opponent: Adviser,
    private readonly hinter: Adviser,
  ) {
    this.positions = [start];
  }

  get position(): Position {
    return this.positions[this.positions.length - 1];
  }

  /** Plays the computer's moves, and shows the board. */
  async advance(): Promise<void> {
    while (!this.position.result && this.position.toMove !== this.person) {
      const chosen = await this.opponent(this.position, this.moves);
      print(`arbre plays ${explained(chosen)}`);
      this.moves.push(chosen.move);
      this.positions.push(this.position.play(chosen.move));
    }
    print(`\n${formatPlayBoard(this.position, this.positions.at(-2))}\n`);
    if (this.position.result) print(`${verdict(this.position, this.person)} The position: ${this.position.text}`);
  }

  /** The position after a move, or why it is none. */
  tryMove(input: string): Position | string {
    try {
      return this.position.play(input);
    } catch (error) {
      if (error instanceof ArbreError && error.code === "BAD_POSITION") return error.message;
      throw error;
    }
  }

  async obey(input: string): Promise<void> {
    const { position } = this;
    const next = this.tryMove(input);
    const command = input.toLowerCase();
    if (typeof next !== "string") {
      this.moves.push(input);
      this.positions.push(next);
      await this.advance();
    } else if (command === "undo" || command === "u") await this.undo();
    else if (position.result) print("The game is over. Type undo or quit.");
    else if (command === "hint" || command === "h") print(`Try ${explained(await this.hinter(position, this.moves))}`);
    else if (["moves", "help", "?"].includes(command))
      print(`You can play ${position.moves().join(" ")}. Or type ${COMMANDS}.`);
    else print(printable(`You ${next}. Type a move, or ${COMMANDS}.`));
  }

  private async undo(): Promise<void> {
    const last = this.positions.slice(0, -1).findLastIndex(({ toMove }) => toMove === this.person);
    if (last < 0) return print("There is nothing to undo.");
    this.moves.length = last;
    this.positions.length = last + 1;
    await this.advance();
  }
}
