import { Budget } from "../src/engines/budget.js";
import { deepen } from "../src/engines/suggestions/suggestion.js";
import { type Game, loadGame, type Player, Position, type Result, Solver, type SolverOptions } from "../src/index.js";
import { Seeded } from "../src/rules/games/seeded.js";
import type { Row } from "./timing.js";

const GAMES = 100;
const MATCHES: { options: SolverOptions; time: string }[] = [
  { options: {}, time: "100ms" },
  { options: { size: "9x9", line: 5 }, time: "100ms" },
  { options: { size: "4x4x4", threads: 1, table: "64MB" }, time: "1s" },
];

/** `known` is the game as the opponent knows it. It searches 4 plies, and breaks ties by chance. */
async function winnerOf(
  start: Position,
  known: Game,
  suggest: (position: Position) => Promise<Result>,
  side: Player,
  random: Seeded,
): Promise<Position["result"]> {
  let position = start;
  for (let ply = 0; !position.result; ply++) {
    const { state } = position;
    const moves = random.shuffled(known.moves(state));
    if (ply < 2) position = position.after(moves[0]);
    else if (position.toMove === side) position = position.play((await suggest(position)).suggestedMove as string);
    else position = position.after(deepen(known, { state, depth: 4 }, moves, new Budget()).move);
  }
  return position.result;
}

/** arbre, with little time for each move, against a search of 4 plies, from two random plies, with colours alternating. */
export async function* match(opponentEvaluates: boolean): AsyncIterable<Row> {
  yield ["Game", "Won", "Drawn", "Lost"];
  for (const { options, time } of MATCHES) {
    const game = await loadGame(options);
    const known: Game = opponentEvaluates ? game : Object.create(game, { evaluate: { value: undefined } });
    const solver = new Solver(options);
    const score = { won: 0, drawn: 0, lost: 0 };
    for (let round = 0; round < GAMES; round++) {
      const side = round % 2 === 0 ? "first" : "second";
      const winner = await winnerOf(
        Position.parse("start", options),
        known,
        (position) => solver.solve(position, { time }),
        side,
        new Seeded(round),
      );
      if (winner === "draw") score.drawn++;
      else score[winner === side ? "won" : "lost"]++;
    }
    await solver.close();
    yield [game.name, ...Object.values(score).map(String)];
  }
}
