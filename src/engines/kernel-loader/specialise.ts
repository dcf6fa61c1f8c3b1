/** The builds of the kernel, by the bits of a board. With the code for solid boards in it, a flat one would start more slowly. */
export const BUILDS = ["64", "128", "64-solid", "128-solid"] as const;
export type Build = (typeof BUILDS)[number];
export type BlankType = "i32" | "i64" | "v128";
export type Constants = Record<string, number | bigint | boolean>;

/** The places in the compiled kernel where one of its constants goes. */
export interface Blank {
  readonly name: string;
  readonly type: BlankType;
  /** How far each lies beyond the last. That compresses far better than their offsets. */
  readonly steps: number[];
}

/** The compiled kernel, before it knows its rules. */
export interface KernelTemplate {
  readonly code: Uint8Array<ArrayBuffer>;
  readonly blanks: Blank[];
}

/** How a host supplies the kernel. Each call gives code of its own. */
export type Kernels = (build: Build) => KernelTemplate;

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
export function specialise({ code, blanks }: KernelTemplate, constants: Constants): WebAssembly.Module {
  for (const { name, type, steps } of blanks) {
    const bytes = encodeConstant(type, BigInt(constants[name]));
    let offset = 0;
    for (const step of steps) {
      offset += step;
      code.set(bytes, offset);
    }
  }
  return new WebAssembly.Module(code);
}
