import { syntheticCsv, writeTable } from "../support/tables.ts";

const catalog = {
  datasets: [
    { source: "study.csv", cohort: "later.csv", setAside: ["S2"], knownGenes: "known.txt" },
    { source: "second.csv" },
    { source: "broken.csv" },
  ],
};

const studies = {
  datasets: [
    { source: "north.csv", samples: "north-sheet.csv", label: "type", adjust: ["age"], cohort: "west.csv" },
    { source: "south.csv" },
    { source: "reads.csv" },
  ].map((entry) => ({ ...entry, contrast: "colon" })),
};

/** Enough genes that samples are levelled, and a signal that gives error-free sets. */
const clear = (seed, shift = 1.2) => syntheticCsv({ samples: 16, genes: 60, seed, shift });
const asCounts = (csv) => csv.replace(/\d+\.\d+/g, (value) => String(Math.round(2 ** Number(value))));

/** Writes a few small synthetic tables, and gives commands that take them through every step. */
export function writeNight(folder) {
  writeTable(folder, "study.csv", syntheticCsv({ samples: 14 }));
  writeTable(folder, "later.csv", syntheticCsv({ seed: 2 }));
  writeTable(folder, "second.csv", syntheticCsv({ seed: 3 }));
  writeTable(folder, "narrow.csv", syntheticCsv({ genes: 3 }));
  writeTable(folder, "broken.csv", "samples,type\n");
  writeTable(folder, "known.txt", "g1\ng11\n");
  writeTable(folder, "night.json", JSON.stringify(catalog));

  writeTable(folder, "north.csv", clear(11));
  writeTable(folder, "south.csv", clear(12, 0.7));
  writeTable(folder, "reads.csv", asCounts(clear(13)));
  writeTable(folder, "west.csv", clear(14));
  writeTable(folder, "more-reads.csv", asCounts(clear(15)));
  const sheet = Array.from({ length: 16 }, (_, sample) => `S${sample + 1},${40 + ((7 * sample) % 23)},${sample >> 3}`);
  writeTable(folder, "north-sheet.csv", ["sample,age,batch", ...sheet].join("\n"));
  writeTable(folder, "studies.json", JSON.stringify(studies));

  const few = ["--folds", "2", "--repeats", "1"];
  const steps = "sm,bgs,cv,chance,panels,holdout,replication,intervals";
  return {
    analyses: ["run", "narrow.csv", "--steps", "intervals,models,compare,diagnose", ...few],
    screening: ["run", "night.json", "--shuffles", "19"],
    studies: ["run", "studies.json", "--shuffles", "99", "--max-sets", "3", "--steps", steps],
  };
}

/** The outcomes other than two classes, from the night's own tables. */
export function writeOutcomes(folder) {
  const row = (sample) =>
    `S${sample + 1},${3 + ((7 * sample) % 11) + 9 * (sample % 2)},${Number(sample % 4 < 3)},${"abc"[sample % 3]}`;
  writeTable(
    folder,
    "outcomes.csv",
    ["sample,months,died,kind", ...Array.from({ length: 16 }, (_, one) => row(one))].join("\n"),
  );
  const survival = { time: "months", event: "died", contrast: "death" };
  const datasets = [
    { source: "north.csv", ...survival, cohort: "west.csv" },
    { source: "south.csv", ...survival },
    { source: "north.csv", name: "number", label: "months", cohort: "west.csv" },
    { source: "north.csv", name: "classes", label: "kind", pairings: ["together"], cohort: "west.csv" },
  ].map((entry) => ({ ...entry, samples: "outcomes.csv" }));
  writeTable(folder, "outcomes.json", JSON.stringify({ datasets }));
  return ["run", "outcomes.json", "--shuffles", "19", "--panel-size", "3", "--steps", "chance,panels,replication"];
}

/** The arguments of `predict`, after the night. `exported` is the export of its `studies`. */
export const predictionsFrom = (exported) => ({
  "from-store": ["west.csv", "--arrays", "north"],
  "from-panel": ["west.csv", "--from", `${exported}/arrays/north.tumour_vs_normal/panel.json`],
  "from-counts-panel": ["more-reads.csv", "--from", `${exported}/arrays/reads.tumour_vs_normal/panel.json`],
  "from-joint-panel": ["west.csv", "--from", `${exported}/contrasts/colon/panel.json`],
});
