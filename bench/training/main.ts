// The commands that make the two move orders. docs/contributing.md says how to use them.

import { readFileSync, writeFileSync } from "node:fs";
import { Command, Option } from "@commander-js/extra-typings";
import { compileTemplates } from "../../.build/kernel-templates.js";
import { wholeNumber } from "../../src/apps/cli/flags.js";
import { FAMILIES } from "../../src/engines/kernel-loader/families.js";
import { train } from "./train.js";
import { SCORE_NAMES, tune } from "./tune.js";

function recipeCommand(name: string, steps: string) {
  return new Command(name)
    .requiredOption("--steps <n>", steps, wholeNumber)
    .requiredOption("--output <file>", "written after each tenth of the steps")
    .option("--seed <n>", "the same seed gives the same bytes", wholeNumber, 1);
}

const training = recipeCommand("train", "steps of gradient descent")
  .description("Makes the predictor's weights by self-play.")
  .addOption(new Option("--family <name>", "the rules to learn").choices(FAMILIES).default("plain" as const))
  .option("--from <file>", "go on from these weights")
  .action(async ({ family, steps, seed, output, from }) => {
    const recipe = { family, steps, seed, from: from === undefined ? undefined : readFileSync(from) };
    for (const stage of train(await compileTemplates("bench/training/kernel"), recipe)) {
      writeFileSync(output, stage.weights);
      const chance = stage.chanceError.toFixed(3);
      const work = stage.workError.toFixed(3);
      console.log(`${stage.steps} steps: the chance is off by ${chance}, and the work by ${work} doublings`);
    }
  });

const tuning = recipeCommand("tune", "pairs of trials")
  .description("Fits the static score's weights under gravity, and writes its source with them.")
  .addOption(new Option("--score <name>", "which score to fit").choices(SCORE_NAMES).default("flat" as const))
  .action(async ({ steps, seed, output, score }) => {
    for await (const { step, source, nodeRatio } of tune(steps, seed, score)) {
      writeFileSync(output, source);
      console.log(`${step} steps: ${nodeRatio.toFixed(3)} times the nodes, on positions that are kept apart`);
    }
  });

await new Command("training").addCommand(training).addCommand(tuning).parseAsync();
