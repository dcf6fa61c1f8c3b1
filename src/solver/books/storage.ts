/** A file that one writer holds, and adds to. A write that would make it too large to read back throws `TOO_LARGE`. */
export interface AppendableFile {
  /** What it held when it was opened. */
  readonly contents: Uint8Array;
  truncate(length: number): void;
  /** Adds all of the text, or throws and adds none. */
  append(text: string): void;
  /** Puts these pieces in place of all that the file holds, or throws and leaves it as it was. */
  replace(...pieces: Uint8Array[]): void;
  close(): Promise<void>;
}

/** Where a host keeps books. */
export interface Storage {
  /** The book at a path or URL, or the built-in one. */
  readBook(name: string): Promise<Uint8Array>;
  /** Where the built-in book must be downloaded: a copy that has only its first plies, and no entries for the others. */
  readBuiltInTop?(): Promise<Uint8Array>;
  /** Opens a book to add to, which need not exist. Until something is written, the file stays as it was. */
  openToAppend(path: string): Promise<AppendableFile>;
  /** Makes a folder for books, unless it is there. */
  makeFolder(path: string): Promise<void>;
}
