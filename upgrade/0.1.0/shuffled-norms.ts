import * as z from "zod";
import { briefProbability, count } from "../../catalog/wording.ts";
import type { ShownPermutations } from "../../steps/chance/tables.ts";
import type { ArrayResults } from "../../steps/results.ts";
import { rowsOf } from "../../store/codec.ts";
import { anyNumber } from "../../store/columns.ts";
import { csvIfAny, type Files } from "../../store/csv.ts";
import type { OwnFigures } from "./figures.ts";

/** Each shuffle's least Σ|b|, infinite if it is not LSD. */
const SHUFFLED_NORMS = { name: "shuffles", codec: rowsOf(z.object({ norm: anyNumber })) };

export async function normsFile({ rows, figures }: ArrayResults<OwnFigures>): Promise<Files> {
  const norms = figures.chanceP === undefined ? [] : [figures, ...(await rows(SHUFFLED_NORMS))];
  return csvIfAny("shuffles.csv", [...norms.entries()], {
    labels: ([shuffle]) => (shuffle === 0 ? "real" : "shuffled"),
    shuffle: ([shuffle]) => shuffle || undefined,
    lsd: ([, { norm }]) => Number.isFinite(norm),
    norm: ([, { norm }]) => (Number.isFinite(norm) ? norm : undefined),
  });
}

export async function normsFigure({ rows, figures }: ArrayResults<OwnFigures>): Promise<ShownPermutations> {
  const all = (await rows(SHUFFLED_NORMS)).map(({ norm }) => norm);
  const [real, shuffled, p] = [figures.norm, all.filter(Number.isFinite), `p = ${briefProbability(figures.chanceP)}`];
  if (real === undefined) return `The classes are not separable, so no shuffle can do worse, and ${p}.`;
  if (shuffled.length === 0) return `The real labels separate, and none of ${count(all.length, "shuffle")} does: ${p}.`;
  const rest = all.length > shuffled.length ? `${all.length - shuffled.length} more did not separate at all.` : "";
  return { real, shuffled, axis: "Least Σ|b| that separates the classes (smaller is easier)", side: "left", rest };
}
