import * as z from "zod";
import { rowsOf } from "../../store/codec.ts";
import { anyNumber } from "../../store/columns.ts";
import { byKind } from "../split/tables.ts";

/** One row a sample, with each Type1 set's score; NaN where the sample lacks one of its genes. */
const setAsideSchema = z.object({ sample: z.string(), label: z.int(), scores: z.array(anyNumber) });
export const SET_ASIDE = byKind("-set-aside", rowsOf(setAsideSchema));

export const sampleFigures = {
  /** The ids of samples in the splits that keep landing with the other class, by Ward's clusters or when held out. */
  atypical: z.array(z.string()),
  /** Those samples' places among the samples that were split. */
  atypicalPlaces: z.array(z.int()),
  setAside: z.int(),
};
