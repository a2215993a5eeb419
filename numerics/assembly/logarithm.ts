import { plusProduct } from "./matrix";

/** The upper 32 bits of 1, and what carries a mantissa above √2 into the exponent. */
const ONE: i64 = 0x3ff00000;
const CARRY: i64 = 0x95f64;
/** 1 / ln 2 in two parts, of which the first has few enough bits to give exact products. */
const LOG2E_HIGH = 1.4426950407214463;
const LOG2E_LOW = 1.6751713164886512e-10;
const TWO_TO_52 = 4503599627370496.0;

function plusTimes(constant: f64, left: v128, right: v128): v128 {
  return plusProduct(f64x2.splat(constant), left, right);
}

/** ln((1 + s) / (1 - s)) = 2s + s · this, by a minimax polynomial in its even and odd terms. */
function series(s: v128): v128 {
  const square = f64x2.mul(s, s);
  const fourth = f64x2.mul(square, square);
  let even = plusTimes(0.22222198432149784, fourth, f64x2.splat(0.15313837699209373));
  even = plusTimes(0.3999999999940942, fourth, even);
  let odd = plusTimes(0.1818357216161805, fourth, f64x2.splat(0.14798198605116586));
  odd = plusTimes(0.6666666666666735, fourth, plusTimes(0.2857142874366239, fourth, odd));
  return plusProduct(f64x2.mul(square, odd), fourth, even);
}

/** With x = 2^exponent · (1 + f), and 1 + f within a factor of √2 of 1. */
function log2(x: v128): v128 {
  const biased = i64x2.shr_u(i64x2.add(x, i64x2.splat(CARRY << 32)), 52);
  const mantissa = i64x2.add(i64x2.sub(x, i64x2.shl(biased, 52)), i64x2.splat(ONE << 32));
  const exponent = f64x2.sub(v128.or(biased, f64x2.splat(TWO_TO_52)), f64x2.splat(TWO_TO_52 + 1023));
  const f = f64x2.sub(mantissa, f64x2.splat(1));
  const halfSquare = f64x2.mul(f64x2.mul(f64x2.splat(0.5), f), f);
  const s = f64x2.div(f, f64x2.add(f64x2.splat(2), f));
  const high = v128.and(f64x2.sub(f, halfSquare), i64x2.splat((<i64>-1) << 32));
  const low = plusProduct(f64x2.sub(f64x2.sub(f, high), halfSquare), s, f64x2.add(halfSquare, series(s)));
  const leading = f64x2.mul(high, f64x2.splat(LOG2E_HIGH));
  const rest = plusProduct(f64x2.mul(f64x2.add(low, high), f64x2.splat(LOG2E_LOW)), low, f64x2.splat(LOG2E_HIGH));
  const total = f64x2.add(exponent, leading);
  return f64x2.add(f64x2.add(rest, f64x2.add(f64x2.sub(exponent, total), leading)), total);
}

/** The method of fdlibm, which V8 uses too, so that the results are those of Math.log2 to the last bit. */
export function takeLog2(values: usize, count: usize): void {
  const end = values + (count << 3);
  for (; values < end; values += 16) {
    const x = v128.load(values);
    const isOrdinary = v128.and(f64x2.gt(x, f64x2.splat(0)), f64x2.lt(x, f64x2.splat(Infinity)));
    const result = v128.or(log2(x), v128.andnot(f64x2.splat(NaN), isOrdinary));
    if (values + 8 < end) v128.store(values, result);
    else store<f64>(values, f64x2.extract_lane(result, 0));
  }
}
