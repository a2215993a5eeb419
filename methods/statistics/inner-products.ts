import type { Matrix } from "../../numerics/matrix.ts";

/** A symmetric table: entry (a, b) is `values[a * size + b]`. */
export interface InnerProducts {
  size: number;
  values: Float64Array;
}

/** Gene by gene. */
export function geneProducts({ samples, genes, values }: Matrix): InnerProducts {
  return innerProducts(values, genes, samples);
}

/** Sample by sample. */
export function sampleProducts({ samples, genes, values }: Matrix): InnerProducts {
  const bySample = new Float64Array(values.length);
  for (let gene = 0; gene < genes; gene++) {
    for (let sample = 0; sample < samples; sample++) bySample[sample * genes + gene] = values[gene * samples + sample];
  }
  return innerProducts(bySample, samples, genes);
}

function innerProducts(vectors: Float64Array, size: number, length: number): InnerProducts {
  const values = new Float64Array(size * size);
  const store = (a: number, b: number, product: number): void => {
    values[a * size + b] = product;
    values[b * size + a] = product;
  };
  // Two vectors against two halves the loads. With an odd count, the last vector is paired with itself.
  for (let a = 0; a < size; a += 2) {
    const nextA = Math.min(a + 1, size - 1);
    for (let b = a; b < size; b += 2) {
      const nextB = Math.min(b + 1, size - 1);
      const [startA, startNextA, startB, startNextB] = [a * length, nextA * length, b * length, nextB * length];
      let aWithB = 0;
      let aWithNextB = 0;
      let nextAWithB = 0;
      let nextAWithNextB = 0;
      for (let entry = 0; entry < length; entry++) {
        const ofA = vectors[startA + entry];
        const ofNextA = vectors[startNextA + entry];
        const ofB = vectors[startB + entry];
        const ofNextB = vectors[startNextB + entry];
        aWithB += ofA * ofB;
        aWithNextB += ofA * ofNextB;
        nextAWithB += ofNextA * ofB;
        nextAWithNextB += ofNextA * ofNextB;
      }
      store(a, b, aWithB);
      store(a, nextB, aWithNextB);
      store(nextA, b, nextAWithB);
      store(nextA, nextB, nextAWithNextB);
    }
  }
  return { size, values };
}
