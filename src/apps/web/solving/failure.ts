import { ArbreError } from "../../../browser.js";

/** Browsers word a failed download of code in their own ways, none of them meant for a visitor. */
export function explain(error: unknown): string {
  if (error instanceof ArbreError && error.code !== "WORKER_FAILED") return error.message;
  console.error(error);
  return "the search could not run. Its code may have failed to download: check the connection";
}
