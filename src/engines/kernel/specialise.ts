import { readFileSync } from "node:fs";

export type BoardBits = 64 | 128;
export type BlankType = "i32" | "i64" | "v128";
export type Constants = Record<string, number | bigint | boolean>;

/** The places in the compiled kernel where one of its constants goes. */
export interface Blank {
  readonly name: string;
  readonly type: BlankType;
  readonly offsets: number[];
}

export function templateFiles(bits: BoardBits): { code: URL; blanks: URL } {
  return {
    code: new URL(`kernel-${bits}.wasm`, import.meta.url),
    blanks: new URL(`kernel-${bits}.json`, import.meta.url),
  };
}

/** WebAssembly allows an integer's LEB128 to be padded, so every value fits the same blank. */
export function encodeConstant(type: BlankType, value: bigint): Uint8Array {
  const bitsAt = (bits: number, source: bigint, index: number): number =>
    Number(BigInt.asUintN(bits, source >> BigInt(bits * index)));
  if (type === "v128") return Uint8Array.from({ length: 16 }, (_, index) => bitsAt(8, value, index));
  const [bits, length] = type === "i32" ? [32, 5] : [64, 10];
  const signed = BigInt.asIntN(bits, value);
  return Uint8Array.from({ length }, (_, index) => bitsAt(7, signed, index) | (index < length - 1 ? 0x80 : 0));
}

/** The kernel with `constants` written into its code. */
export function specialise(bits: BoardBits, constants: Constants): WebAssembly.Module {
  const files = templateFiles(bits);
  const code = readFileSync(files.code);
  const blanks: Blank[] = JSON.parse(readFileSync(files.blanks, "utf8"));
  for (const { name, type, offsets } of blanks) {
    const bytes = encodeConstant(type, BigInt(constants[name]));
    for (const offset of offsets) code.set(bytes, offset);
  }
  return new WebAssembly.Module(code);
}
