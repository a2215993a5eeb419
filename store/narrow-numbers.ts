import { type Data, DataType, Decimal, Float32, Float64, Int16, Int32, makeData, Precision } from "apache-arrow";

/** Arrow's 32-bit decimals hold this many digits. */
const DECIMAL_DIGITS = 9;
/** Parsed, because `10 ** n` need not be exact. */
const POWERS_OF_TEN = Array.from({ length: DECIMAL_DIGITS + 1 }, (_, decimals) => Number(`1e${decimals}`));
const LARGEST_INT16 = 2 ** 15 - 1;

/**
 * Numbers in the narrowest Arrow type that gives each of them back bit for bit. Most tables hold counts, or were written
 * with a few decimals, and so need a half or a quarter of the room. An integer or decimal column has null for NaN.
 */
export function narrowNumbers(values: Float64Array): Data {
  const fixed = asFixedPoint(values);
  if (fixed) return fixed;
  for (let at = 0; at < values.length; at++) {
    if (!Object.is(Math.fround(values[at]), values[at])) return makeData({ type: new Float64(), data: values });
  }
  return makeData({ type: new Float32(), data: new Float32Array(values) });
}

function asFixedPoint(values: Float64Array): Data | undefined {
  const decimals = decimalsOf(values);
  if (decimals === undefined) return undefined;
  const { length } = values;
  const [scale, whole, isValid] = [POWERS_OF_TEN[decimals], new Int32Array(length), new Uint8Array((length + 7) >> 3)];
  let [nullCount, largest] = [0, 0];
  isValid.fill(0xff);
  for (let at = 0; at < length; at++) {
    const value = values[at];
    if (Number.isNaN(value)) {
      isValid[at >> 3] &= ~(1 << (at & 7));
      nullCount++;
      continue;
    }
    whole[at] = Math.round(value * scale);
    // An overflow fails here, and so does a negative zero.
    if (!Object.is(whole[at] / scale, value)) return undefined;
    largest = Math.max(largest, Math.abs(whole[at]));
  }
  const common = { length, nullCount, nullBitmap: nullCount > 0 ? isValid : undefined };
  if (decimals === 0 && largest <= LARGEST_INT16) {
    return makeData({ ...common, type: new Int16(), data: new Int16Array(whole) });
  }
  if (decimals === 0) return makeData({ ...common, type: new Int32(), data: whole });
  if (largest >= POWERS_OF_TEN[DECIMAL_DIGITS]) return undefined;
  return makeData({ ...common, type: new Decimal(decimals, DECIMAL_DIGITS, 32), data: new Uint32Array(whole.buffer) });
}

/** The most decimals that any of the numbers needs, if a 32-bit decimal can have that many. */
function decimalsOf(values: Float64Array): number | undefined {
  let decimals = 0;
  for (let at = 0; at < values.length; at++) {
    const value = values[at];
    while (Math.round(value * POWERS_OF_TEN[decimals]) / POWERS_OF_TEN[decimals] !== value && !Number.isNaN(value)) {
      if (++decimals > DECIMAL_DIGITS) return undefined;
    }
  }
  return decimals;
}

/** The reverse of `narrowNumbers`. A column of 64-bit floats is not copied. */
export function widenNumbers({ type, length, values: stored, nullCount, nullBitmap }: Data): Float64Array {
  if (DataType.isFloat(type) && type.precision === Precision.DOUBLE) return stored.subarray(0, length);
  const isDecimal = DataType.isDecimal(type);
  const values = new Float64Array(
    isDecimal ? new Int32Array(stored.buffer, stored.byteOffset, length) : stored.subarray(0, length),
  );
  const scale = isDecimal ? POWERS_OF_TEN[type.scale] : 1;
  if (isDecimal) for (let at = 0; at < length; at++) values[at] /= scale;
  if (nullCount > 0) {
    for (let at = 0; at < length; at++) if ((nullBitmap[at >> 3] & (1 << (at & 7))) === 0) values[at] = Number.NaN;
  }
  return values;
}
