import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The licences of the packages in a bundle ask to travel with it. */
export function licencesOf(inputs: string[]): string {
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const texts = [".", ...folders].flatMap((folder) => {
    const { name } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const files = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
    return files.map((file) => `${name}\n\n${readFileSync(join(folder, file), "utf8")}`);
  });
  return texts.join("\n----\n\n");
}
