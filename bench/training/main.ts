// Makes the predictor's weights by self-play:  npm run train -- MINUTES [--more]
//
// With --more it goes on from the present weights. It saves as it goes, and the next build takes them in.

import { readFileSync, writeFileSync } from "node:fs";
import { compileTemplates } from "../../.build/kernel-templates.js";
import { ROW_WIDTH, WEIGHT_ROWS } from "../../src/engines/kernel/layout.js";
import type { Kernels, KernelTemplate } from "../../src/engines/kernel/specialise.js";
import { packWeights, unpackWeights } from "../../src/engines/kernel/weights.js";
import type { LineRules } from "../../src/games/grid.js";
import { Seeded } from "../../src/games/seeded.js";
import { TrainingBoard } from "./board.js";

const FILE = "src/kernel/predictor.weights";
const LINES_A_TURN = 24;
const STEPS_A_SAMPLE = 1.5;
const REPORTS = 10;
/** From scratch, this share of the time goes to lines that follow their best move. */
const FOLLOWING_SHARE = 0.3;
/** In each set of weights, the rows before this are for lines. They start at zero, so that those never met stay out of the file. */
const LINE_ROWS = 1440;

/** Every board of 32 to 64 cells within these sides, and a few variants. */
function trainedRules(): LineRules[] {
  const sides = [4, 5, 6, 7, 8, 9, 10, 11];
  const sizes = sides.flatMap((columns) => sides.map((rows) => ({ columns, rows })));
  const plain = sizes.filter(
    ({ columns, rows }) => columns >= 6 && rows <= 10 && columns * rows >= 32 && columns * rows <= 64,
  );
  const variants = [
    { columns: 7, rows: 6, cylinder: true },
    { columns: 8, rows: 5, cylinder: true },
    { columns: 8, rows: 6, line: 5 },
    { columns: 8, rows: 7, line: 5 },
  ];
  return [...plain, ...variants].map((rules) => ({
    line: 4,
    gravity: true,
    misere: false,
    cylinder: false,
    popout: false,
    ...rules,
  }));
}

async function trainerKernels(): Promise<Kernels> {
  const templates = await compileTemplates("src/trainer");
  return (bits) => structuredClone(templates.get(bits) as KernelTemplate);
}

function firstWeights(goesOn: boolean, random: Seeded): Float32Array {
  const weights = new Float32Array(WEIGHT_ROWS * ROW_WIDTH);
  if (goesOn) unpackWeights(readFileSync(FILE), weights);
  const isLineRow = (index: number): boolean => Math.floor(index / ROW_WIDTH) % (WEIGHT_ROWS / 4) < LINE_ROWS;
  return goesOn ? weights : weights.map((_, index) => (isLineRow(index) ? 0 : (random.below(2001) - 900) / 4000));
}

async function train(minutes: number, goesOn: boolean): Promise<void> {
  const random = new Seeded(goesOn ? readFileSync(FILE).length : 1);
  const kernels = await trainerKernels();
  const boards = trainedRules().map((rules) => new TrainingBoard(kernels, rules, random));
  const weights = firstWeights(goesOn, random);
  // Trained rows must not take the large first steps of new ones.
  const squares = new Float32Array(WEIGHT_ROWS).fill(goesOn ? 1 : 0);
  const [firstRate, lastRate] = goesOn ? [0.012, 0.002] : [0.04, 0.003];
  const start = performance.now();
  const shareDone = (): number => (performance.now() - start) / 60_000 / minutes;

  for (let report = 1; report <= REPORTS; report++) {
    const sums = { steps: 0, chance: 0, work: 0 };
    while (shareDone() < report / REPORTS) {
      const board = random.pick(boards);
      board.weights.set(weights);
      board.squares.set(squares);
      let samples = 0;
      for (let line = 0; line < LINES_A_TURN; line++)
        samples += board.playLine(!goesOn && shareDone() < FOLLOWING_SHARE);
      const steps = Math.round(STEPS_A_SAMPLE * samples);
      const errors = board.learn(steps, firstRate * (lastRate / firstRate) ** shareDone());
      weights.set(board.weights);
      squares.set(board.squares);
      Object.assign(sums, {
        steps: sums.steps + steps,
        chance: sums.chance + errors.chance,
        work: sums.work + errors.work,
      });
    }
    writeFileSync(FILE, packWeights(weights));
    const [chance, work] = [Math.sqrt(sums.chance / sums.steps), sums.work / sums.steps].map((error) =>
      error.toFixed(3),
    );
    console.log(
      `${report} of ${REPORTS}: ${sums.steps} steps; the chance is off by ${chance}, and the work by ${work} doublings`,
    );
  }
}

const minutes = Number(process.argv[2]);
if (minutes > 0) await train(minutes, process.argv[3] === "--more");
else {
  console.error("Give the minutes to train for, and --more to go on from the present weights.");
  process.exitCode = 2;
}
