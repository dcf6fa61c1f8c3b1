import { ArbreError, refuseOption } from "../../errors.js";
import { checked } from "../../options.js";
import type { GameOptions } from "../../rules/games/options.js";
import { areRulesOf, otherRulesError, storedRulesOf } from "../../rules/games/stored-rules.js";
import { type Bounds, intersect } from "../../rules/values/value.js";
import { Book } from "../books/book.js";
import { BookWriter } from "../books/writer.js";
import { host } from "../session/host.js";
import { listBook } from "./listing.js";
import { type BookOptions, MERGE_BOOKS } from "./options.js";

/** Adds all that some books of one game prove to a text book, which need not exist. If any two disagree, it adds nothing. */
export async function mergeBooks(
  names: readonly string[],
  options: GameOptions & Pick<BookOptions, "onNotice"> & { output: string },
): Promise<{ entries: number }> {
  const { output, onNotice = () => {} } = checked(MERGE_BOOKS, options);
  if (!Array.isArray(names) || names.length === 0 || output === undefined)
    refuseOption("a merge needs a list of books, and `output`");
  const listings = await Promise.all(names.map((name) => listBook(name, options)));
  const [{ game }] = listings;
  const merged = new Book(game);
  for (const [index, { game: other, size, at }] of listings.entries()) {
    if (!areRulesOf(game, storedRulesOf(other))) throw otherRulesError(names[index], storedRulesOf(other));
    for (let number = 0; number < size; number++) {
      const entry = at(number);
      requireAgreement(merged.add(entry.state, entry), entry.position, `${names[index]} contradicts an earlier book`);
    }
  }
  const writer = await BookWriter.open(host.storage, output, game, onNotice);
  try {
    for (const { state, bounds, position } of merged.entries())
      requireAgreement(intersect(bounds, writer.book.lookUp(state)), position, `the books contradict ${output}`);
    for (const { state, bounds, position } of merged.entries()) writer.add(state, bounds, position);
    return { entries: writer.book.size };
  } finally {
    await writer.close();
  }
}

function requireAgreement({ min, max }: Bounds, position: string, clash: string): void {
  if (min > max) throw new ArbreError("CHECK_FAILED", `${clash} about ${position}`);
}
