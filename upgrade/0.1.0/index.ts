import { codecsWith } from "../../steps/records.ts";
import type { Upgrade } from "../upgrade.ts";
import { CAVEAT, type OwnFigures, storedFigures } from "./figures.ts";
import { methods } from "./methods-text.ts";
import { recurringFile, recurringListing } from "./recurring.ts";
import { normsFigure, normsFile } from "./shuffled-norms.ts";
import { STABLE_SETS, stableSetsFile, stableSetsListing } from "./stable-sets.ts";

/** Its panels were the most stable gene sets, its test compared L1 norms, and it counted symbols across datasets. */
export const upgrade: Upgrade<OwnFigures> = {
  codecs: codecsWith(storedFigures),
  files: async (results) => ({ ...(await normsFile(results)), ...(await stableSetsFile(results)) }),
  page: async (results) => ({
    permutations: await normsFigure(results),
    listings: [await stableSetsListing(results)],
    keepsSymbols: true,
  }),
  panelColumns: async ({ rows }) => (await rows(STABLE_SETS)).map(({ genes }) => genes.map(({ gene }) => gene)),
  methods,
  runFiles: (arrays, { steps }) => (steps.includes("panels") ? recurringFile(arrays) : {}),
  overview: (arrays, { steps }) =>
    steps.includes("panels")
      ? { caveat: CAVEAT, listings: [recurringListing(arrays)].filter(({ rows }) => rows.length > 0) }
      : {},
};
