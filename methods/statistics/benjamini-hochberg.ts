/** Each p's q, in the order given. A missing p has no q, and does not count. They may be the smallest of more `tested`. */
export function benjaminiHochberg(pValues: readonly (number | undefined)[], tested?: number): (number | undefined)[] {
  const tests = pValues.flatMap((p, index) => (p === undefined ? [] : [{ p, index }])).sort((a, b) => a.p - b.p);
  const qValues = [...pValues];
  let least = 1;
  for (let rank = tests.length; rank >= 1; rank--) {
    const { p, index } = tests[rank - 1];
    least = Math.min(least, p * ((tested ?? tests.length) / rank));
    qValues[index] = least;
  }
  return qValues;
}
