// What the early end of a shuffled split misses, and saves: npx tsx bench/shuffled-splits.ts TABLE...
// Samples are drawn from each table and labelled at random. Each split is followed to its end.
import { basename } from "node:path";
import { range, sum } from "d3-array";
import { readDataset } from "../catalog/read-dataset.ts";
import { printTable } from "../cli/print-table.ts";
import { isHopeless, type Tally, tallySet } from "../discriminant/method1/count-perfect.ts";
import { drawTrainingSamples } from "../discriminant/method1/draws.ts";
import { wholeSplit } from "../discriminant/splits/whole-split.ts";
import { selectSamples } from "../numerics/matrix.ts";
import { seededRandom } from "../numerics/random.ts";
import { standardise } from "../numerics/standardise.ts";

const CLASSES = [
  [6, 6],
  [10, 10],
  [20, 20],
  [30, 30],
  [3, 30],
  [8, 50],
];
const FOLDS = 10;

const rows: { table: string; sets: number; perfect: number; followed: number; counted: number }[] = [];
for (const path of process.argv.slice(2)) {
  const { samples, genes, values } = await readDataset({ table: { path, name: basename(path) } });
  const row = { table: basename(path), sets: 0, perfect: 0, followed: 0, counted: 0 };
  for (const [seed, sizes] of CLASSES.filter((sizes) => sum(sizes) <= samples.length).entries()) {
    const chosen = seededRandom(seed).shuffled(range(samples.length)).slice(0, sum(sizes));
    const y = Int8Array.from(chosen, (_, place) => (place < sizes[0] ? 1 : -1));
    const array = standardise({
      ...selectSamples({ samples: samples.length, genes: genes.length, values }, chosen),
      y,
    });
    const draws = drawTrainingSamples(y, FOLDS, seed);
    for (const kind of ["sm", "bgs"] as const) {
      const tally: Tally = { perfect: 0, excess: 0 };
      let hasEnded = false;
      for (const set of await wholeSplit(array, { kind, loops: 20 })) {
        const before = tally.perfect;
        tallySet(tally, array, set, draws);
        row.sets++;
        row.perfect += tally.perfect - before;
        if (hasEnded) continue;
        row.followed++;
        row.counted += tally.perfect - before;
        hasEnded = isHopeless(tally, draws);
      }
    }
  }
  rows.push(row);
}

printTable(
  {
    Table: ({ table }) => table,
    Sets: ({ sets }) => sets,
    Followed: ({ followed }) => followed,
    "M2 = 0": ({ perfect }) => perfect,
    Counted: ({ counted }) => counted,
  },
  rows,
);
