// Rough functions of floats, which need no library and give the same on every machine.

export const LN_2: f32 = <f32>Math.LN2;

/** Close to e^x, for x from -80 to 80. */
export function exp(x: f32): f32 {
  const power = x * (<f32>1 / LN_2);
  const whole = floor<f32>(power);
  const part = power - whole;
  return reinterpret<f32>((<i32>whole + 127) << 23) * (1 + part * (<f32>0.6565 + <f32>0.3435 * part));
}

/** Close to the logarithm to base 2. */
export function log2(x: f32): f32 {
  const bits = reinterpret<i32>(x);
  const part = <f32>(bits & 0x7fffff) / <f32>0x800000;
  return <f32>((bits >> 23) - 127) + part * (<f32>1.3466 - <f32>0.3466 * part);
}

/** Clamps `x` between the limit and its negative, even if it is not a number. */
export function within(x: f32, limit: f32): f32 {
  return x > -limit ? min<f32>(x, limit) : -limit;
}

export function chanceFrom(logOdds: f32): f32 {
  return 1 / (1 + exp(-within(logOdds, 30)));
}
