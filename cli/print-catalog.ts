import { max } from "d3-array";
import prettyBytes from "pretty-bytes";
import { describeDecision, jointReading } from "../catalog/reading.ts";
import { count, list } from "../catalog/wording.ts";
import type { Columns } from "../store/csv.ts";
import { EXIT } from "./exit.ts";
import { print, printJson, printTable } from "./print-table.ts";
import { duration } from "./show-progress.ts";
import type { Survey } from "./survey-entry.ts";
import { describeRemaining } from "./survey-store.ts";

/** A run starts its server and worker, and each thread takes a while to reach its speed. */
const START_SECONDS = 5;

const COLUMNS: Columns<Survey> = {
  Dataset: ({ entry }) => entry.name,
  Tissue: ({ entry }) => entry.tissue,
  Platform: (survey) => platformOf(survey),
  Samples: ({ samples }) => samples,
  Genes: ({ genes }) => genes,
  Classes: ({ classCount }) => classCount,
  Pairings: ({ pairings }) => pairings,
  Download: ({ bytes }) => bytes && prettyBytes(bytes),
  "Core time": ({ seconds }) => seconds && duration(seconds),
};

/** Prints what a run would screen and cost, and sets the exit status. */
export function printCatalog(surveys: Survey[], { threads, json }: { threads: number; json?: boolean }): void {
  const having = (wanted: Survey["status"]): Survey[] => surveys.filter(({ status }) => status === wanted);
  const sum = (field: "pairings" | "bytes" | "seconds"): number =>
    surveys.reduce((total, survey) => total + (survey[field] ?? 0), 0);
  const [failed, remote] = [having("failed"), having("remote")];
  const [pairings, bytes, seconds] = [sum("pairings"), sum("bytes"), sum("seconds")];
  const wait = START_SECONDS + Math.max(seconds / threads, max(surveys, ({ serialSeconds }) => serialSeconds) ?? 0);
  process.exitCode = failed.length > 0 ? EXIT.failed : EXIT.done;
  if (json) {
    const total = { datasets: surveys.length, pairings, download_bytes: bytes, core_seconds: seconds };
    printJson({ datasets: surveys.map(asJson), total: { ...total, threads, seconds: wait } });
    return;
  }
  printTable(COLUMNS, surveys);
  print("");
  for (const survey of having("checked")) printClasses(survey);
  for (const { entry, error } of failed) print(`Failed: ${entry.name}: ${error}`);
  if (remote.length > 0) {
    print(
      `Not checked or counted, since that needs a download: ${list(
        remote.map(({ entry }) => entry.name),
        String,
      )}.`,
    );
  }
  const costs = [
    ...(bytes > 0 ? [` About ${prettyBytes(bytes)} to download.`] : []),
    ...(seconds > 0 ? [` Roughly ${duration(wait)} of computing on ${count(threads, "thread")}.`] : []),
  ];
  print(
    `${count(surveys.length, "dataset")}, ${count(pairings, "pairing")}, ${failed.length} failed.${costs.join("")}`,
  );
}

function printClasses(survey: Survey): void {
  const { entry, classes = [], arrays = [] } = survey;
  print(`${entry.name}: ${classes.map(({ name, size }) => `${name} (${size})`).join(", ")}`);
  const pairs = arrays.map(({ outcome, classes }) =>
    outcome === "classes" ? "all together" : (outcome ?? classes.map(({ name }) => name).join(" vs ")),
  );
  print(`  Pairings: ${list(arrays[0]?.cellType ? [...new Set(pairs)] : pairs, String)}`);
  const cellTypes = [...new Set(arrays.flatMap(({ cellType }) => cellType ?? []))];
  if (cellTypes.length > 0) print(`  Datasets, one for each cell type: ${list(cellTypes)}`);
  for (const decision of jointReading(arrays.map(({ reading }) => reading))) print(`  ${describeDecision(decision)}`);
  if (survey.remaining) print(`  ${describeRemaining(survey.remaining)}`);
  for (const note of notesOf(survey)) print(`  Note: ${note}`);
}

function notesOf({ arrays = [] }: Survey): string[] {
  return [...new Set(arrays.flatMap(({ notes }) => notes))];
}

function platformOf({ entry, arrays }: Survey): string | undefined {
  return entry.platform ?? arrays?.[0].platform;
}

function asJson(survey: Survey): object {
  const { entry, status, error, samples, genes, classCount, classes, pairings, arrays, bytes, seconds } = survey;
  const { name, source, tissue, accession } = entry;
  return {
    ...{ name, source, tissue, accession, platform: platformOf(survey), status, error, samples, genes },
    ...{ class_count: classCount, classes, pairings, download_bytes: bytes, core_seconds: seconds },
    reading: arrays && jointReading(arrays.map(({ reading }) => reading)),
    arrays: arrays?.map(({ name, classes }, place) => {
      const { isStored, steps } = survey.remaining?.[place] ?? {};
      return { name, classes, stored: isStored, to_compute: steps };
    }),
    notes: notesOf(survey),
  };
}
