import { Budget } from "../src/engines/budget.js";
import type { Game, Player } from "../src/games/game.js";
import { Seeded } from "../src/games/seeded.js";
import { type GameOptions, loadGame, specOf } from "../src/games/spec.js";
import { Solver } from "../src/index.js";
import { parsePosition } from "../src/notation/parse.js";
import { positionAfterMove } from "../src/notation/position.js";
import { deepen } from "../src/search/look-ahead.js";

const GAMES = 100;
const RULES: GameOptions[] = [{}, { size: "9x9", line: 5 }];

/** `game` is also what the opponent knows: it searches 4 plies, and breaks ties by chance. */
async function winnerOf(
  game: Game,
  solver: Solver,
  side: Player,
  random: Seeded,
): Promise<Player | "draw" | undefined> {
  let position = parsePosition(game, "start");
  for (let ply = 0; game.result(position.state) === undefined; ply++) {
    const { state, text } = position;
    const moves = random.shuffled(game.moves(state));
    if (ply >= 2 && game.toMove(state) === side) {
      position = parsePosition(game, `${text}${(await solver.solve(text, { time: 100 })).suggestedMove}`);
    } else {
      const move =
        ply < 2 ? moves[0] : deepen(game, state, moves, 4, Object.assign(new Budget(), { limit: Infinity })).move;
      position = positionAfterMove(game, position, move);
    }
  }
  return game.result(position.state);
}

/** arbre at 100 ms a move against a search of 4 plies, from two random plies, with colours alternating. */
export async function* match(opponentEvaluates: boolean): AsyncIterable<string> {
  for (const options of RULES) {
    const game = await loadGame(specOf(options));
    if (!opponentEvaluates) game.evaluate = undefined;
    const solver = new Solver(options);
    const score = { won: 0, drawn: 0, lost: 0 };
    for (let round = 0; round < GAMES; round++) {
      const side = round % 2 === 0 ? "first" : "second";
      const winner = await winnerOf(game, solver, side, new Seeded(round));
      score[winner === side ? "won" : winner === "draw" ? "drawn" : "lost"]++;
    }
    await solver.close();
    yield `${score.won} won, ${score.drawn} drawn, ${score.lost} lost: ${game.name}`;
  }
}
