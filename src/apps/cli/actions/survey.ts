import { type SurveyOptions, type SurveyRow, survey } from "../../../index.js";
import { formatProgress } from "../../views/words.js";
import { print } from "../output.js";
import { watching } from "../searching.js";
import { libraryOptions, namesModule } from "../subject.js";
import { withFlags } from "../terminal.js";
import { csvOf, formatGame, formatSurvey } from "../views/survey.js";

type Flags = SurveyOptions & { json?: boolean; csv?: boolean; markdown?: boolean; progress?: boolean };

export async function run(flags: Flags): Promise<void> {
  const results: SurveyRow[] = [];
  await watching(flags, async (status, watchers) => {
    const onProgress: SurveyOptions["onProgress"] = (progress) => {
      const { done, total } = progress;
      status.show(
        [`game ${done + 1} of ${total}: ${formatGame(progress)}`, ...formatProgress({ ...progress, line: [] })],
        progress,
      );
    };
    for await (const row of survey({ ...libraryOptions(flags), ...watchers, onProgress })) {
      const result = row.error === undefined ? row : { ...row, error: withFlags(row.error) };
      results.push(result);
      if (!flags.json) continue;
      status.clear();
      print(JSON.stringify(result));
    }
  });
  if (flags.json) return;
  const isModule = namesModule(flags);
  print(flags.csv ? csvOf(results, isModule) : formatSurvey(results, isModule, flags.markdown));
}
