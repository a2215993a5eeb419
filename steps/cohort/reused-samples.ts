import { range } from "d3-array";
import { knownSamples } from "../../methods/cohort/fingerprints.ts";
import { type Fingerprinted, fingerprinted, sharedSamples } from "../../methods/cohort/shared-samples.ts";
import { type GeneIds, matchGenes } from "../../methods/preparation/match-genes.ts";
import { prepareWhole } from "../../methods/preparation/preparer.ts";
import { probeMeans } from "../../methods/preparation/probe-means.ts";
import { FEW_GENES, REFERENCE_GENES } from "../../methods/preparation/sample-profiles.ts";
import type { Design } from "../../methods/statistics/design.ts";
import { geneValues, type Matrix, selectGenes, selectSamples } from "../../numerics/matrix.ts";
import { evenlySpaced } from "../../numerics/vectors.ts";
import type { Selection } from "../../store/tables/array.ts";
import type { OpenCohort } from "./open-cohort.ts";
import type { AppliedPanel } from "./predict-by-panel.ts";

/** Enough to choose the genes that vary most from. */
const GENES_SEARCHED = 3 * REFERENCE_GENES;

/** The cohort's samples that the training table holds, under any id and on any scale. */
export function reusedInTable(cohort: OpenCohort, dataset: Matrix, names: GeneIds, selection: Selection): number[] {
  const matches = matchGenes(names, cohort.names);
  const common = range(matches.length).filter((gene) => matches[gene].columns.length > 0);
  const genes = evenlySpaced(common, GENES_SEARCHED);
  if (genes.length === 0) return [];
  const ofTraining = selectSamples(selectGenes(dataset, genes), selection.samples);
  const ofCohort = probeMeans(
    cohort.table,
    genes.map((gene) => matches[gene].columns),
  );
  const shared = sharedSamples(
    comparable(ofTraining, selection.sampleIds, {}),
    comparable(ofCohort, cohort.samples, cohort.design),
  );
  return [...new Set(shared.map(({ second }) => second))];
}

/** A few measurements are compared as they stand. */
function comparable(table: Matrix, sampleIds: readonly string[], design: Design): Fingerprinted {
  const prepared = table.genes < FEW_GENES ? table : prepareWhole({ ...table, impute: "median" });
  const whole = range(table.genes).filter((gene) => !geneValues(prepared, gene).includes(Number.NaN));
  return fingerprinted({ ...selectGenes(prepared, whole), keys: whole.map(String), sampleIds, design });
}

/** The same from a model alone, which knows a sample only if its values have hardly changed. */
export function reusedInModel({ table }: OpenCohort, { model, match }: AppliedPanel): number[] {
  const values = match.withMeans(table);
  return (model.training?.fingerprints ?? []).flatMap((own) => {
    const genes = own.genes
      .map(match.columnOf)
      .map((column) => (column === undefined ? column : geneValues(values, column)));
    return knownSamples(own, genes, table.samples);
  });
}

/** They keep their answers, but no error counts them, nor their patients' other samples. */
export function withoutReused(cohort: OpenCohort, found: readonly number[]): OpenCohort {
  const { units } = cohort.design;
  const patients = new Set(found.map((sample) => units?.[sample] || sample));
  const isReused = (sample: number): boolean => patients.has(units?.[sample] || sample);
  return {
    ...cohort,
    reused: range(cohort.samples.length).filter(isReused),
    judged: cohort.judged.map((label, sample) => (isReused(sample) ? undefined : label)),
  };
}
