/** Each p's q, in the order given. A missing p has no q, and does not count. */
export function benjaminiHochberg(pValues: readonly (number | undefined)[]): (number | undefined)[] {
  const tests = pValues.flatMap((p, index) => (p === undefined ? [] : [{ p, index }])).sort((a, b) => a.p - b.p);
  const qValues = [...pValues];
  let least = 1;
  for (let rank = tests.length; rank >= 1; rank--) {
    const { p, index } = tests[rank - 1];
    least = Math.min(least, p * (tests.length / rank));
    qValues[index] = least;
  }
  return qValues;
}
