import { count, quote } from "../../catalog/wording.ts";
import { inWords } from "../../page/format.ts";
import type { PlannedArray } from "../../store/tables/array.ts";
import type { DatasetSettings } from "../../store/tables/states.ts";
import type { DescribedRun, MethodsText, Reference, Sentence } from "../methods-text.ts";

const ANDERS_2010: Reference = [
  "Anders and Huber 2010",
  "Anders S, Huber W (2010). Differential expression analysis for sequence count data. Genome Biology 11, R106.",
];

const TRANSFORMS = { log2: "log2(x + 1)", "log-cpm": "log2 counts per million" };

const FILLS = { "at random": "the gene's median", "below detection": "half of the gene's least amount" };

/** What was done to the tables first. A sentence names its datasets, unless it holds for all. */
export function readingMethods({
  datasets,
  arrays,
  options,
  cite,
}: DescribedRun<{ steps: readonly string[]; genes?: number }>): MethodsText {
  function say(applies: (dataset: DatasetSettings) => unknown, text: string, rest = ""): Sentence {
    const names = datasets.filter(applies).map(({ name }) => name);
    return names.length > 0 && `${text}${names.length < datasets.length ? ` in ${names.join(", ")}` : ""}${rest}.`;
  }
  function anArray(applies: (array: PlannedArray) => unknown): (dataset: DatasetSettings) => boolean {
    const names = new Set(arrays.filter(({ array }) => applies(array)).map(({ array }) => array.dataset));
    return ({ name }) => names.has(name);
  }
  const accessions = [...new Set(arrays.flatMap(({ array }) => array.accession ?? []))];
  const preparation = [
    accessions.length > 0 &&
      `The data have the ${accessions.length > 1 ? "accessions" : "accession"} ${inWords(accessions)}.`,
    ...datasets.flatMap((dataset) => [merges(dataset), exclusions(dataset)]),
    ...Object.entries(TRANSFORMS).map(([own, scale]) =>
      say(({ transform }) => transform === own, `Values were transformed to ${scale}`),
    ),
    arrays.some(({ array }) => array.isCounts) &&
      say(
        anArray(({ isCounts }) => isCounts),
        `Read counts were divided by median-of-ratios size factors ${cite(ANDERS_2010)} and put on a log2 scale`,
        ", and genes with almost no reads were left out",
      ),
    say(({ impute }) => impute, "Missing values were replaced by the gene's median"),
    say(
      anArray(({ missingGenes }) => missingGenes > 0),
      `Genes with missing values were left out${arrays.some(({ array }) => array.assay) ? " of the splits" : ""}`,
    ),
    ...Object.entries(FILLS).map(([gaps, fill]) =>
      say(
        anArray(({ reading }) => reading?.some(({ role, names }) => role === "gaps" && names[0] === gaps)),
        `For the test and the panel, missing values were replaced by ${fill}, anew in each fold`,
      ),
    ),
    say(
      anArray(({ assay }) => assay?.kind === "ct"),
      "qPCR cycles were negated",
      ", so that higher means more",
    ),
    say(
      anArray(({ reading }) =>
        reading?.some(({ role, names }) => role === "levelled on" && !["none", "all genes"].includes(names[0])),
      ),
      "Samples were levelled on their housekeeping genes",
    ),
    say(
      anArray(({ preselected }) => preselected),
      "The genes had been chosen with the help of the labels",
      ", so errors on them are optimistic, and no q or verdict was given",
    ),
    say(
      anArray(({ array, fullArray }) => array !== fullArray),
      "Atypical samples were left out of the splits",
      ", but not of the permutation test or the held-out error",
    ),
    options.genes !== undefined && `Only the first ${count(options.genes, "gene")} of each dataset were used.`,
  ];
  return { preparation };
}

function merges({ name, merge = {} }: DatasetSettings): Sentence {
  const merged = Object.entries(merge)
    .filter(([into, labels]) => labels.some((label) => label !== into))
    .map(([into, labels]) => `${inWords(labels.map(quote))} as ${quote(into)}`);
  return merged.length > 0 && `In ${name}, we took ${merged.join("; ")}.`;
}

function exclusions({ name, samples }: DatasetSettings): Sentence {
  const parts = (samples?.leftOut ?? []).map(({ count: number, ids, why }) => {
    const reason = why
      .replace(/^samples/, count(number, "sample"))
      .replace("that you excluded", "by our own choice")
      .replace(/\byou\b/, "we");
    return number > ids.length ? reason : `${reason} (${ids.join(", ")})`;
  });
  return parts.length > 0 && `From ${name} we left out ${inWords(parts)}.`;
}
