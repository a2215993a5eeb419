// Writes examples/simulated/ again: npx tsx test/manual/simulate-examples.ts
import { writeFileSync } from "node:fs";
import { range } from "d3-array";
import { randomLcg, randomNormal } from "d3-random";
import { matrixText } from "../find/geo-stand-in.ts";
import { simulate } from "../replication/simulate.ts";

const GENES = range(150).map((gene) => `sim${gene + 1}_at`);
const write = (name, text) => writeFileSync(`examples/simulated/${name}`, text);
const writeCsv = (name, rows) => write(name, rows.map((row) => `${row.join(",")}\n`).join(""));

/** One row a sample. The first `signal` genes differ between the first `cases` samples and the rest. */
function valuesOf(seed, cases, controls, { signal = 8, effect = 1.2 } = {}) {
  const { samples, values } = simulate(seed, { first: cases, second: controls, genes: GENES.length, signal, effect });
  return range(samples).map((sample) => GENES.map((_, gene) => values[gene * samples + sample].toFixed(2)));
}

function writeStudy(name, seed, cases, controls, options) {
  const rows = valuesOf(seed, cases, controls, options);
  const labelled = rows.map((row, sample) => [`${name}${sample + 1}`, sample < cases ? "tumour" : "normal", ...row]);
  writeCsv(`${name}.csv`, [["samples", "type", ...GENES], ...labelled]);
}

function writeSeries(number, tissue, disease, size) {
  const rows = valuesOf(10 + number, size, size);
  const samples = range(2 * size).map((sample) => `GSM${100 * number + sample}`);
  const states = samples.map((_, sample) => (sample < size ? disease : "healthy control"));
  const platform = {
    samples,
    characteristics: { tissue, "disease state": states },
    rows: GENES.map((id, gene) => [id, ...rows.map((row) => row[gene])]),
  };
  const series = { accession: `GSE${number}`, title: `Simulated series ${number} of a search for tuberculosis` };
  write(`geo/GSE${number}_series_matrix.txt`, matrixText(series, platform));
}

/** The first five genes raise the hazard. Follow-up ends after two to ten years. */
function writeSurvival(patients) {
  const uniform = randomLcg(21);
  const normal = randomNormal.source(uniform)();
  const rows = range(patients).map((patient) => {
    const risk = normal();
    const values = GENES.map((_, gene) => (6 + (gene % 7) + normal() + (gene < 5 ? risk : 0)).toFixed(2));
    const [death, end] = [(-60 * Math.log(1 - uniform())) / Math.exp(1.5 * risk), 24 + 96 * uniform()];
    return [`P${patient + 1}`, Math.ceil(Math.min(death, end)), death < end ? "dead" : "alive", ...values];
  });
  writeCsv("survival.csv", [["samples", "months", "status", ...GENES], ...rows]);
}

writeStudy("north", 1, 24, 16);
writeStudy("south", 2, 20, 20);
writeStudy("west", 3, 16, 20);
writeStudy("cohort", 4, 15, 15);
writeStudy("noise", 5, 10, 10, { signal: 0 });
writeSeries(1, "whole blood", "tuberculosis", 15);
writeSeries(2, "whole blood", "active TB", 12);
writeSeries(3, "PBMC", "tuberculosis", 14);
writeSeries(4, "whole blood", "sarcoidosis", 6);
writeSurvival(120);
