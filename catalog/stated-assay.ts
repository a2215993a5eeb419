import * as z from "zod";
import { statedKindSchema } from "../methods/preparation/assay-schema.ts";

/** What a format or a source says of a table's values. The user's word comes before it. */
export const statedAssaySchema = z.object({
  /** Who says so, as the subject of "... says so": "the tool's file", "GEO". */
  by: z.string(),
  kind: statedKindSchema.optional(),
  /** Free text, such as GEO's data processing. It counts only where the values agree with it. */
  description: z.string().optional(),
  isTargeted: z.boolean().optional(),
  /** The ids of its housekeeping genes. */
  referenceGenes: z.array(z.string()).optional(),
});
export type StatedAssay = z.infer<typeof statedAssaySchema>;

/** A logarithm of a fold change belongs to the authors' analysis, not to the table. */
const logOf = (base: string): RegExp =>
  new RegExp(
    `\\blog(?:arithm(?:ic|s)?|ratios?)?[ _(-]*(?:(?:to )?(?:the )?base[ -]*)?${base}(?![\\d.]\\d|\\d|[ )_-]*(?:fold|fc))`,
    "i",
  );
const MENTIONS: [NonNullable<StatedAssay["kind"]>, RegExp[]][] = [
  ["log2", [logOf("2"), /\bbase[ -]2 log/i, /\b(?:gc-?|f)?rma\b/i]],
  ["log10", [logOf("10"), /\bbase[ -]10 log/i]],
  ["ln", [/\bnatural log|\blog e ratio/i]],
  [
    "ct",
    [
      /\b(?:ct|cq) values?\b|\b(?:raw|normali[sz]ed) (?:ct|cq)\b|\b(?:threshold|quantification) cycle|\bcycle threshold/i,
    ],
  ],
];
/** 40 - Ct and -ΔCt rise with the gene. */
const TURNED_CYCLES = /[-−–]\s*\(?\s*(?:Δ|∆|delta|d)*\s*c[tq]\b|subtracted from \d/i;

/** The one scale that a description names. Undefined if it names none, or several. */
export function kindDescribed(description: string): StatedAssay["kind"] {
  const kinds = MENTIONS.filter(([, signs]) => signs.some((sign) => sign.test(description))).map(([kind]) => kind);
  return kinds.length === 1 && !(kinds[0] === "ct" && TURNED_CYCLES.test(description)) ? kinds[0] : undefined;
}
