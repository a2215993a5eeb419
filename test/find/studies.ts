import { range } from "d3-array";
import { randomLcg, randomNormal } from "d3-random";

const GENES = range(60).map((gene) => `G${gene}_at`);
const SIZE = 16;

export const samplesOf = (number, size = SIZE) => range(size).map((sample) => `GSM${1000 * number + sample}`);
/** Every other sample is a case. */
export const sides = (cases, controls, size = SIZE) => range(size).map((sample) => (sample % 2 ? controls : cases));

/** Cases are higher in the first three genes. */
export function platform(number, characteristics, more = {}) {
  const { samples = samplesOf(number) } = more;
  const noise = randomNormal.source(randomLcg(number))();
  const rows = GENES.map((id, gene) => [
    id,
    ...samples.map((_, sample) => (6 + (gene % 5) + noise() + (gene < 3 && sample % 2 === 0 ? 4 : 0)).toFixed(3)),
  ]);
  return { samples, characteristics, rows, ...more };
}

export const series = (number, platforms, more = {}) => ({
  accession: `GSE${number}`,
  title: "Gene expression in patients with tuberculosis",
  platforms: [platforms].flat(),
  ...more,
});

export const inBlood = (cases = "tuberculosis", controls = "healthy control", size = SIZE) => ({
  tissue: "whole blood",
  "disease state": sides(cases, controls, size),
});

export const study = (number, ...names) => series(number, platform(number, inBlood(...names)));

export const methylation = (number) =>
  platform(number, inBlood(), { id: "GPL2", lines: { type: "genomic", molecule_ch1: "genomic DNA" } });
export const BOTH_TYPES = ["Expression profiling by array", "Methylation profiling by array"];
export const SEQUENCED = { type: "SRA", library_strategy: "RNA-Seq", library_source: "transcriptomic" };
