import { Budget } from "../src/engines/budget.js";
import { deepen } from "../src/engines/look-ahead/look-ahead.js";
import { type Game, type GameOptions, loadGame, type Player, Position, Solver } from "../src/index.js";
import { Seeded } from "../src/rules/games/seeded.js";

const GAMES = 100;
const RULES: GameOptions[] = [{}, { size: "9x9", line: 5 }];

/** `known` is the game as the opponent knows it. It searches 4 plies, and breaks ties by chance. */
async function winnerOf(
  start: Position,
  known: Game,
  solver: Solver,
  side: Player,
  random: Seeded,
): Promise<Position["result"]> {
  let position = start;
  for (let ply = 0; !position.result; ply++) {
    const { state } = position;
    const moves = random.shuffled(known.moves(state));
    if (ply < 2) position = position.after(moves[0]);
    else if (position.toMove === side)
      position = position.play((await solver.solve(position, { time: 100 })).suggestedMove as string);
    else position = position.after(deepen(known, { state, depth: 4 }, moves, new Budget()).move);
  }
  return position.result;
}

/** arbre at 100 ms a move against a search of 4 plies, from two random plies, with colours alternating. */
export async function* match(opponentEvaluates: boolean): AsyncIterable<string> {
  for (const options of RULES) {
    const game = await loadGame(options);
    const known: Game = opponentEvaluates ? game : Object.create(game, { evaluate: { value: undefined } });
    const solver = new Solver(options);
    const score = { won: 0, drawn: 0, lost: 0 };
    for (let round = 0; round < GAMES; round++) {
      const side = round % 2 === 0 ? "first" : "second";
      const winner = await winnerOf(Position.parse("start", options), known, solver, side, new Seeded(round));
      score[winner === side ? "won" : winner === "draw" ? "drawn" : "lost"]++;
    }
    await solver.close();
    yield `${score.won} won, ${score.drawn} drawn, ${score.lost} lost: ${game.name}`;
  }
}
