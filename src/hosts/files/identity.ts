// Which file a path means, however it is spelt.

import * as fs from "node:fs";
import { basename, dirname, join, resolve } from "node:path";

/** The real path of a name's folder, and the name, which may be that of a link. */
export function placeOf(path: string): string {
  return join(fs.realpathSync.native(dirname(path)), basename(path));
}

/** The real path that a write would go to, even if nothing is there yet. */
export function targetOf(path: string): string {
  // This throws on a loop of links, which would otherwise be followed for ever.
  fs.statSync(path, { throwIfNoEntry: false });
  const real = placeOf(path);
  const isLink = fs.lstatSync(real, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? targetOf(resolve(dirname(real), fs.readlinkSync(real))) : real;
}

/** The same for all paths and descriptors of one file, and undefined for a device, a pipe or a path that leads nowhere. */
export function identityOf(file: string | number): string | undefined {
  try {
    // Windows numbers its files past 2^53, and gives 0 where it has no number.
    const options = { bigint: true, throwIfNoEntry: false } as const;
    const stats = typeof file === "number" ? fs.fstatSync(file, options) : fs.statSync(file, options);
    if (stats && !stats.isFile()) return undefined;
    return stats?.ino ? `${stats.dev}:${stats.ino}` : targetOf(String(file));
  } catch {
    return undefined;
  }
}
