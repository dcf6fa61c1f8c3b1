import { createHash } from "node:crypto";
import compile from "watr/compile";
import { type BlankType, encodeConstant, type KernelTemplate } from "../src/engines/kernel-loader/specialise.js";

const CONSTANT_IMPORT = /^ \(import "constants" "(\w+)" \(global (\S+) (i32|i64|v128)\)\)\n/gm;
const BITS: Record<BlankType, number> = { i32: 32, i64: 64, v128: 128 };

/** A value that is easy to find in the binary, and large enough to take the longest encoding. */
function markerFor(name: string, type: BlankType): bigint {
  const noise = BigInt(`0x${createHash("sha256").update(name).digest("hex")}`);
  const top = BigInt(BITS[type] - 1);
  return (noise % (1n << (top - 1n))) | (1n << top);
}

function instruction(type: BlankType, value: bigint): string {
  if (type !== "v128") return `${type}.const ${BigInt.asIntN(BITS[type], value)}`;
  return `v128.const i64x2 ${BigInt.asIntN(64, value)} ${BigInt.asIntN(64, value >> 64n)}`;
}

function offsetsOf(code: Buffer, bytes: Uint8Array): number[] {
  const offsets = [];
  for (let at = code.indexOf(bytes); at >= 0; at = code.indexOf(bytes, at + 1)) offsets.push(at);
  return offsets;
}

/** Assembles the kernel with a blank, to be filled at load, wherever it reads an imported constant. */
export function makeTemplate(kernelText: string): KernelTemplate {
  let text = kernelText.replace(CONSTANT_IMPORT, "");
  const constants = [...kernelText.matchAll(CONSTANT_IMPORT)].map(([, name, global, typeName]) => {
    const type = typeName as BlankType;
    const marker = markerFor(name, type);
    const pieces = text.split(`global.get ${global}\n`);
    text = pieces.join(`${instruction(type, marker)}\n`);
    return { name, type, marker, reads: pieces.length - 1 };
  });

  const code = Buffer.from(compile(text));
  const blanks = constants.map(({ name, type, marker, reads }) => {
    const offsets = offsetsOf(code, encodeConstant(type, marker));
    if (offsets.length !== reads) {
      throw new Error(`${name} is read ${reads} times, but has ${offsets.length} blanks`);
    }
    // Blanks that are all alike compress better.
    for (const offset of offsets) code.set(encodeConstant(type, 0n), offset);
    return { name, type, steps: offsets.map((offset, index) => offset - (offsets[index - 1] ?? 0)) };
  });
  return { code, blanks };
}
