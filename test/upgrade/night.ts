import { syntheticCsv, writeTable } from "../support/tables.ts";

const catalog = {
  datasets: [
    { source: "study.csv", cohort: "later.csv", setAside: ["S2"], knownGenes: "known.txt" },
    { source: "second.csv" },
    { source: "broken.csv" },
  ],
};

/** Writes a few small synthetic tables, and gives commands that take them through every step. */
export function writeNight(folder) {
  writeTable(folder, "study.csv", syntheticCsv({ samples: 14 }));
  writeTable(folder, "later.csv", syntheticCsv({ seed: 2 }));
  writeTable(folder, "second.csv", syntheticCsv({ seed: 3 }));
  writeTable(folder, "narrow.csv", syntheticCsv({ genes: 3 }));
  writeTable(folder, "broken.csv", "samples,type\n");
  writeTable(folder, "known.txt", "g1\ng11\n");
  writeTable(folder, "night.json", JSON.stringify(catalog));
  const few = ["--folds", "2", "--repeats", "1"];
  return {
    analyses: ["run", "narrow.csv", "--steps", "intervals,models,compare,diagnose", ...few],
    screening: ["run", "night.json", "--shuffles", "19"],
  };
}
