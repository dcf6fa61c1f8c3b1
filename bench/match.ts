import { deepen } from "../src/engines/look-ahead.js";
import { Meter } from "../src/engines/meter.js";
import type { Game, Player, State } from "../src/games/game.js";
import { Seeded } from "../src/games/seeded.js";
import { type GameOptions, loadGame, specOf } from "../src/games/spec.js";
import { Solver } from "../src/index.js";
import { parsePosition } from "../src/notation/parse.js";
import { positionAfterMove } from "../src/notation/position.js";

const GAMES = 100;
const RULES: GameOptions[] = [{}, { size: "9x9", line: 5 }];

/** A search of 4 plies with the game's evaluation. Ties go by chance. */
function plainMove(game: Game, state: State, random: Seeded): number {
  return deepen(game, state, random.shuffled(game.moves(state)), 4, Object.assign(new Meter(), { limit: Infinity }))
    .move;
}

async function winnerOf(
  game: Game,
  solver: Solver,
  side: Player,
  random: Seeded,
): Promise<Player | "draw" | undefined> {
  let position = parsePosition(game, "start");
  for (let ply = 0; game.result(position.state) === undefined; ply++) {
    const { state, text } = position;
    if (ply < 2) position = positionAfterMove(game, position, random.pick(game.moves(state)));
    else if (game.toMove(state) !== side) position = positionAfterMove(game, position, plainMove(game, state, random));
    else position = parsePosition(game, `${text}${(await solver.solve(text, { time: 100 })).suggestedMove}`);
  }
  return game.result(position.state);
}

/** arbre at 100 ms a move against a plain search, from two random plies, with colours alternating. */
export async function* match(): AsyncIterable<string> {
  for (const options of RULES) {
    const game = await loadGame(specOf(options));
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
