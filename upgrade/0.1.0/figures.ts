import * as z from "zod";
import { SIGNIFICANCE } from "../../methods/verdict/criteria.ts";
import { figuresSchema } from "../../steps/records.ts";

export const CAVEAT =
  "Version 0.1.0 made this run. Its held-out error is that of a vote of many gene sets, not of the panel, which may err " +
  "more. Run it again for a panel with its own error.";
const OVERLAP = " The classes overlap, so that version's permutation test can't pass.";

export const storedFigures = figuresSchema
  .extend({
    /** The most stable set. */
    bestPanel: z.object({ genes: z.array(z.string()) }).optional(),
    /** The least Σ|b| that separates the real labels. */
    norm: z.number().optional(),
    /** Those of the first SMs. */
    earlySymbols: z.array(z.string()).optional(),
  })
  .transform(({ bestPanel, ...figures }) => {
    const { holdout, lsd, chanceP = 0 } = figures;
    const caveat = CAVEAT + (lsd === false && chanceP > SIGNIFICANCE ? OVERLAP : "");
    return holdout ? { ...figures, panel: { genes: bestPanel?.genes ?? [], heldOut: holdout.vote, caveat } } : figures;
  });
export type OwnFigures = z.output<typeof storedFigures>;
