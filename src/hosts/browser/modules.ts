import type { Modules } from "../../rules/games/load.js";
import { sha256Of } from "../../sha256.js";
import { download } from "./download.js";

export const browserModules: Modules = {
  locate: (name) => new URL(name, location.href).href,
  hash: async (url) => sha256Of(new TextDecoder().decode(await download(url, "BAD_GAME")).replaceAll("\r\n", "\n")),
  import: async (url, sha256) =>
    (await import(/* @vite-ignore */ /* webpackIgnore: true */ `${url}#${sha256.slice(0, 8)}`)).default,
};
