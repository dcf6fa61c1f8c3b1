// The build writes these as modules, since bundlers disagree on how to follow a reference to a file.

declare module "#assets/kernel-*" {
  /** The code in hexadecimal, which compresses better than base64, and its blanks. */
  const kernel: { code: string; blanks: import("../../engines/kernel-loader/specialise.js").Blank[] };
  export default kernel;
}

declare module "#assets/worker" {
  /** workers/browser.ts with all that it imports. */
  const source: string;
  export default source;
}

declare module "#assets/book*" {
  const base64: string;
  export default base64;
}

declare module "#assets/suites" {
  const texts: Record<string, string>;
  export default texts;
}

declare module "#assets/weights-*" {
  const base64: string;
  export default base64;
}
