import { groups, mean } from "d3-array";
import { hasRole } from "../../catalog/design/column-roles.ts";
import { count, list } from "../../catalog/wording.ts";
import { FEWEST_FINGERPRINT_GENES } from "../../methods/cohort/shared-samples.ts";
import { isDirectionKnown } from "../../methods/preparation/assay.ts";
import { twoDecimals } from "../../page/format.ts";
import type { PlannedArray } from "../../store/tables/array.ts";
import type { MemberParams } from "./load-member.ts";
import type { ContrastFigures, LeftOutRow, StoredReplication } from "./tables.ts";

export interface Described extends PlannedArray, Pick<MemberParams, "flaw"> {
  /** The sheet's other columns that go with its classes. */
  differsIn: string[];
}

/** A contrast's headline, and what spoils it. */
export function describeContrast(
  result: StoredReplication,
  arrays: readonly Described[],
  classes: string[],
): ContrastFigures {
  const { verdict, p, leftOut, panel, shared } = result;
  const studies = groups([...leftOut.keys()], (index) => leftOut[index].study).map(([, own]) => own);
  const overStudies = (figure: "balancedError" | "auc"): number | undefined =>
    mean(studies, (own) =>
      mean(own, (index) => (arrays[index].flaw ? undefined : leftOut[index].performance?.[figure].value)),
    );
  return {
    verdict,
    p,
    classes,
    studies: studies.length,
    panel: verdict ? panel.map(({ gene }) => gene) : [],
    balancedError: overStudies("balancedError"),
    auc: overStudies("auc"),
    arrays: leftOut.map(({ genes, performance, dissent }, index) => {
      const { name, dataset, flaw, differsIn } = arrays[index];
      const shares = shared.some(({ firstArray, secondArray }) => index === firstArray || index === secondArray);
      const findings = [
        dissent && "disagrees",
        dissent?.looksSwapped && "swapped",
        flaw,
        shares && "shares samples",
        isComparedBySex(arrays[index]) && "differs in sex",
        differsIn.length > 0 && "differs otherwise",
      ] as const;
      return {
        array: name,
        dataset,
        panelSize: genes.length,
        jointGenes: panel.filter(({ gene }) => genes.includes(gene)).length,
        isLearnedFrom: result.trainedOn.includes(index),
        ...performance,
        findings: findings.filter((own) => !!own),
      };
    }),
    notes: [
      ...(studies.length > 1 ? [] : ["It has only one independent study, so nothing can be tested."]),
      ...sharingNotes(result, arrays),
      ...dissentNotes(result, arrays),
      ...arrays.flatMap(({ name, assay }, index) =>
        leftOut[index].dissent?.looksSwapped && !isDirectionKnown(assay)
          ? `${name} may hold qPCR cycles, of which fewer mean more. If it does, its labels are right: give it \`values: ct\`.`
          : [],
      ),
      ...arrays.flatMap(confounderNotes),
      ...leftOut.flatMap((row, index) => (studies.length > 1 && arrayNote(row, arrays[index])) || []),
    ],
  };
}

function sharingNotes({ shared, leftOut }: StoredReplication, arrays: readonly Described[]): string[] {
  return groups(shared, (pair) => `${pair.firstArray} ${pair.secondArray}`).map(([, pairs]) => {
    const { firstArray, secondArray } = pairs[0];
    const outcome =
      leftOut[firstArray].study === leftOut[secondArray].study
        ? "They are taken as one study."
        : "Each counts in the smaller study only.";
    const examples = list(
      pairs.map(({ first, second }) => `${first} = ${second}`),
      String,
    );
    return `${arrays[firstArray].name} and ${arrays[secondArray].name} share ${count(pairs.length, "sample")}: ${examples}. ${outcome}`;
  });
}

function dissentNotes({ leftOut, trainedOn }: StoredReplication, arrays: readonly Described[]): string[] {
  const dissenters = groups(
    [...leftOut.keys()].filter((index) => leftOut[index].dissent),
    (index) => leftOut[index].study,
  ).map(([, own]) => ({
    names: list(
      own.map((index) => arrays[index].name),
      String,
    ),
    index: own[0],
  }));
  // Only without a majority does a study that disagrees still train.
  if (dissenters.some(({ index }) => trainedOn.includes(index))) {
    const both = dissenters.map(({ names }) => names).join(" and ");
    return [`${both} have the same signal in opposite directions: the labels of one look swapped.`];
  }
  // With one of two agreeing studies left out, the other has no majority against it.
  const isOutvoted = new Set(trainedOn.map((index) => leftOut[index].study)).size > dissenters.length + 1;
  const spoils = isOutvoted ? "" : ", but the panels that were tested in the other studies did, so their errors suffer";
  return dissenters.map(({ names, index }) => {
    const { auc = 0, looksSwapped } = leftOut[index].dissent ?? {};
    const how = looksSwapped ? "and its labels look swapped" : "which agree with each other";
    return `${names} disagrees with the other studies, ${how} (AUC ${twoDecimals(auc)} between it and them). The joint panel does not learn from it${spoils}.`;
  });
}

function isComparedBySex({ reading = [] }: Described): boolean {
  return reading.some(({ role, names }) => role === "batch" && names.some((name) => hasRole(name, "sex")));
}

function confounderNotes(array: Described): string[] {
  const { name, differsIn } = array;
  return [
    isComparedBySex(array) && `The classes of ${name} differ in sex, so they are compared within each sex.`,
    differsIn.length > 0 && `The classes of ${name} also differ in ${list(differsIn)}, which its result may reflect.`,
  ].filter((note) => typeof note === "string");
}

function arrayNote(
  { genesInCommon, performance }: LeftOutRow,
  { name, flaw, geneCount }: Described,
): string | undefined {
  if (flaw === "confounded") return `${name} is confounded: it is scored, but has no part in the panel or the verdict.`;
  if (flaw) return `The genes of ${name} were chosen with its labels, so its own result has no part in the verdict.`;
  if (genesInCommon < Math.min(FEWEST_FINGERPRINT_GENES, geneCount / 2)) {
    return `${name} has ${count(genesInCommon, "gene")} in common with the other studies. If its ids are probes, give its \`platform\` or \`annotation\`.`;
  }
  return performance ? undefined : `No other study gave a panel for ${name}.`;
}
