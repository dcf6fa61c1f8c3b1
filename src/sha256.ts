/** In hexadecimal. A page on plain HTTP has no `crypto.subtle`, so a library does the work. */
export async function sha256Of(text: string): Promise<string> {
  const { sha256 } = await import("@noble/hashes/sha2");
  return Array.from(sha256(text), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
