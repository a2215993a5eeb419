// How often pure noise passes for a signal: npx tsx bench/noise.ts [ARRAYS]
import { SIGNIFICANCE } from "../discriminant/validation/verdict.ts";
import { judge } from "../library/judge.ts";
import { asInput, syntheticArray } from "./synthetic-array.ts";

const arrays = Number(process.argv[2] ?? 100);
const GENES = [300, 500, 1000];
/** Patients in each class. */
const SHAPES = [
  [4, 4],
  [6, 5],
  [10, 10],
  [15, 15],
  [25, 25],
  [12, 3],
  [20, 6],
  [30, 10],
  [40, 4],
  [45, 8],
];
const DESIGNS = [
  { design: "independent samples", replicates: 1, patientsGiven: false },
  { design: "3 replicates, patients given", replicates: 3, patientsGiven: true },
  { design: "3 replicates, patients withheld", replicates: 3, patientsGiven: false },
];

for (const { design, replicates, patientsGiven } of DESIGNS) {
  const tally = { design, arrays, significant: 0, signal: 0, weak: 0, none: 0, "too few samples": 0 };
  for (let index = 0; index < arrays; index++) {
    const [n1, n2] = SHAPES[index % SHAPES.length];
    const array = syntheticArray({ n1, n2, genes: GENES[index % GENES.length], replicates, seed: index + 1 });
    const { p, verdict } = await judge({ ...asInput(array), patients: patientsGiven ? array.patients : undefined });
    if (p <= SIGNIFICANCE) tally.significant++;
    tally[verdict]++;
  }
  console.log(JSON.stringify(tally));
}
