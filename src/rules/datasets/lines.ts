export const MAX_LINE_LENGTH = 64 * 1024;

export interface Line {
  /** Counted from 1. */
  readonly number: number;
  /** Only its beginning, if it is too long. */
  readonly text: string;
  readonly isTooLong: boolean;
}

/** The lines of a text, as many at a time as have arrived. Unlike readline, it never holds an endless line. */
export async function* readLines(pieces: Iterable<string> | AsyncIterable<string>): AsyncGenerator<Line[]> {
  let number = 0;
  let unfinished = "";
  let endedInReturn = false;
  const lineOf = (text: string): Line => {
    const isTooLong = text.length > MAX_LINE_LENGTH;
    return { number: ++number, text: isTooLong ? `${text.slice(0, 40)}...` : text, isTooLong };
  };
  for await (const piece of pieces) {
    const texts = (endedInReturn ? piece.replace(/^\n/, "") : piece).split(/\r\n|\r|\n/);
    endedInReturn = piece.endsWith("\r");
    texts[0] = unfinished.length > MAX_LINE_LENGTH ? unfinished : unfinished + texts[0];
    unfinished = texts.pop() ?? "";
    yield texts.map(lineOf);
  }
  if (unfinished !== "") yield [lineOf(unfinished)];
}
