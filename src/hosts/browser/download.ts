import { ArbreError, type ErrorCode, messageOf } from "../../errors.js";

export async function download(url: string, code: ErrorCode): Promise<Uint8Array> {
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    throw new ArbreError(code, `cannot read ${url}: ${messageOf(cause)}`, { cause });
  }
}
