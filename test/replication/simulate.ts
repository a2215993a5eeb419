import { range } from "d3-array";
import { randomLcg, randomNormal } from "d3-random";

/**
 * A synthetic study. The first `signal` genes differ by `effect` standard deviations, up and down in turn. Every
 * platform has the same gene levels, plus an offset and a gain of its own for each gene.
 */
export function simulate(seed, { first = 20, second = 20, genes = 400, signal = 40, effect = 1.5, quirks = 0.5 } = {}) {
  const level = randomNormal.source(randomLcg(0.5))(8, 2);
  const noise = randomNormal.source(randomLcg(seed))();
  const samples = first + second;
  const y = Int8Array.from(range(samples), (sample) => (sample < first ? 1 : -1));
  const values = new Float64Array(samples * genes);
  for (let gene = 0; gene < genes; gene++) {
    const [offset, gain] = [level() + quirks * noise(), Math.exp(0.2 * noise()) / 2];
    const shift = gene < signal ? (gene % 2 ? -effect : effect) / 2 : 0;
    for (let sample = 0; sample < samples; sample++) {
      values[gene * samples + sample] = offset + gain * (noise() + shift * y[sample]);
    }
  }
  return { samples, genes, values, y };
}

export function balancedError(y, scores) {
  const wrong = (label) => range(y.length).filter((sample) => y[sample] === label && label * scores[sample] <= 0);
  return [1, -1].reduce(
    (total, label) => total + (50 * wrong(label).length) / y.filter((own) => own === label).length,
    0,
  );
}
