// A Connect Four bot. Give it the moves so far, and it prints its reply:
//
//   node examples/bot.js 4453
//
// With no moves, it plays a whole game against a beginner.

import { Position, Solver } from "arbre";

const solver = new Solver({ book: "builtin" });
let position = Position.parse(process.argv[2]);

if (process.argv[2]) {
  console.log((await solver.chooseMove(position, { time: "1s" })).move);
} else {
  while (!position.result) {
    const level = position.toMove === "first" ? "perfect" : "beginner";
    const { move } = await solver.chooseMove(position, { level, time: "1s" });
    position = position.play(move);
  }
  console.log(`${position.draw()}\n\n${position.text}: ${position.result}`);
}
await solver.close();
