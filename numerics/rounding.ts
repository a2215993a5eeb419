/** Up to 10^22 a power of ten is exact as a double. */
export const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
/** Far more than the error of one product, for up to nine digits. */
const NEAR_A_TIE = 1e-6;

/**
 * `Number(value.toPrecision(digits))`, without the text wherever that leaves no doubt: a quotient of two exact doubles is
 * correctly rounded (Clinger, 1990).
 */
export function toDigits(value: number, digits: number): number {
  const scale = POWERS_OF_TEN[digits - 1 - Math.floor(Math.log10(Math.abs(value)))];
  const scaled = Math.abs(value) * scale;
  const whole = Math.round(scaled);
  const isSure = digits < 10 && scaled >= POWERS_OF_TEN[digits - 1] && Math.abs(scaled - whole) < 0.5 - NEAR_A_TIE;
  return isSure ? (Math.sign(value) * whole) / scale : Number(value.toPrecision(digits));
}
