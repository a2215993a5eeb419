import { majority, VOTING_SETS } from "../../discriminant/holdout/vote.ts";
import { keys } from "../../store/keys.ts";
import { namesCodec, selectionCodec } from "../../store/tables/array.ts";
import { FOLDS } from "../holdout/tables.ts";
import type { ArrayResults } from "../results.ts";
import type { FiguresOf } from "../step.ts";
import { LANDINGS } from "../ward/tables.ts";
import { SET_ASIDE, type sampleFigures } from "./tables.ts";

/** What the validations found out about one sample. A vote is +1 for class 1, -1 for class 2 and 0 for neither. */
export interface ReportedSample {
  id: string;
  label: number;
  patient?: string;
  heldOut?: { fold: number; first: number; vote: number; against: number; sets: number };
  landing?: { sets: number; withOtherClass: number };
  atypical?: boolean;
  isSetAside: boolean;
  setAsideVote?: number;
}

/** One for each sample of the full array; none if no step has looked at the samples. */
export async function readSamples({
  store,
  array,
  selection,
  figures,
  read,
  rows,
}: ArrayResults<FiguresOf<typeof sampleFigures>>): Promise<ReportedSample[]> {
  const folds = await rows(FOLDS);
  const [landings] = await read(LANDINGS);
  const aside = await rows(SET_ASIDE.sm);
  if (folds.length === 0 && !landings && aside.length === 0) return [];

  const full = await store.read(keys.selection(array.fullArray), selectionCodec);
  const patients = array.patients === undefined ? [] : await store.read(keys.names(array.patients), namesCodec);
  const heldOut = new Map<number, ReportedSample["heldOut"]>();
  for (const [fold, { first, vote, against, sets, ...own }] of folds.entries()) {
    for (const [at, sample] of own.heldOut.entries()) {
      heldOut.set(sample, {
        fold: fold + 1,
        first: first[at],
        vote: vote[at],
        against: against[at],
        sets: sets.length,
      });
    }
  }
  const placeInSplit = new Map(selection.samples.map((sample, place) => [sample, place]));
  return full.samples.map((ofDataset, sample): ReportedSample => {
    const own = {
      id: full.sampleIds[sample],
      label: full.labels[sample],
      patient: patients[sample],
      heldOut: heldOut.get(sample),
    };
    const place = placeInSplit.get(ofDataset);
    if (place === undefined) {
      const signs = aside.shift()?.scores.slice(0, VOTING_SETS).filter(Number.isFinite).map(Math.sign);
      return { ...own, isSetAside: true, setAsideVote: signs && majority(signs) };
    }
    const landing = landings && { sets: landings.sets, withOtherClass: landings.samples[place].withOtherClass };
    return { ...own, isSetAside: false, landing, atypical: figures.atypicalPlaces?.includes(place) };
  });
}
