import { keys } from "../../store/keys.ts";
import { type Selection, selectionCodec } from "../../store/tables/array.ts";
import type { ArrayResults } from "../results.ts";
import { CONSENSUS_MODEL, DIAGNOSIS, DIAGNOSIS_FOLDS, type Diagnosis, type DiagnosisFold } from "./tables.ts";

export interface ReportedFeature {
  name: string;
  symbol?: string;
  /** Among the input's genes, from 1. An SM's score has none. */
  position?: number;
  /** From 1, if the stored model uses it. */
  rank?: number;
  round?: number;
  /** The single-factor likelihood-ratio test on all samples. */
  statistic: number;
  p: number;
  /** The percentage of folds that chose it. */
  chosenInFolds: number;
}

export interface ReportedDiagnosis extends Diagnosis {
  classes: string[];
  /** The stored model's by rank, and then the others that were tested, strongest first. */
  features: ReportedFeature[];
  /** By repeat and then fold. */
  folds: DiagnosisFold[];
  samples: Pick<Selection, "sampleIds" | "labels">;
}

export async function readDiagnosis(source: ArrayResults): Promise<ReportedDiagnosis | undefined> {
  const { read, rows, store, array, geneIds, symbols } = source;
  const [diagnosis] = await read(DIAGNOSIS);
  if (!diagnosis) return undefined;
  const [model] = await read(CONSENSUS_MODEL);
  const folds = await rows(DIAGNOSIS_FOLDS);
  const features = model.tests.map(({ feature, gene, statistic, p }): ReportedFeature => {
    const place = model.features.findIndex((chosen) => chosen.feature === feature);
    return {
      ...(gene === undefined
        ? { name: `SM${feature + 1}` }
        : { name: geneIds[gene], symbol: symbols?.[gene], position: gene + 1 }),
      ...(place >= 0 && { rank: place + 1, round: model.features[place].round }),
      statistic,
      p,
      chosenInFolds: (100 * folds.filter((fold) => fold.features.includes(feature)).length) / folds.length,
    };
  });
  const unranked = features.length + 1;
  return {
    ...diagnosis,
    classes: array.classes.map(({ name }) => name),
    features: features.sort((first, second) => (first.rank ?? unranked) - (second.rank ?? unranked)),
    folds: folds.sort((first, second) => first.repeat - second.repeat || first.fold - second.fold),
    samples: await store.read(keys.selection(array.fullArray), selectionCodec),
  };
}
