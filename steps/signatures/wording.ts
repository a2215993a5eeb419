import { greatest, max } from "d3-array";
import { count } from "../../catalog/wording.ts";
import { differenceOf, standingOfYardstick } from "../../methods/yardsticks/yardstick.ts";
import type { Yardstick } from "../../methods/yardsticks/yardstick-schema.ts";
import { interval, twoDecimals, whole } from "../../page/format.ts";

export function titleOfYardstick({ kind, name, genes }: Yardstick): string {
  if (kind === "random sets") return genes === 1 ? "Random single genes" : `Random sets of ${genes} genes`;
  return kind === "best gene" ? `The best single gene${name ? ` (${name})` : ""}` : (name ?? "");
}

/** The best gene, the random sets, and the signature that does best against the panel. */
export function headlineYardsticks(yardsticks: readonly Yardstick[]): Yardstick[] {
  const signatures = yardsticks.filter(({ kind }) => kind === "signature");
  const best = greatest(signatures, (own) => -(differenceOf(own) ?? Infinity));
  return yardsticks.filter((own) => own.kind !== "signature" || own === best);
}

/** What each comparison shows, in words that follow from its numbers. */
export function yardstickSentences(yardsticks: readonly Yardstick[], isWanted = (_: Yardstick) => true): string[] {
  const studies = max(yardsticks, (own) => own.studies) ?? 0;
  const size = yardsticks.find(({ kind }) => kind === "random sets")?.genes;
  return headlineYardsticks(yardsticks)
    .filter(isWanted)
    .flatMap((own) => {
      const standing = standingOfYardstick(own);
      if (own.kind === "signature" && !standing)
        return "No signature could be scored: each lacks more than half of its genes here.";
      if (!standing || (own.kind === "best gene" && size === 1)) return [];
      const [subject, does] = {
        "best gene": [`one gene${own.name ? ` (${own.name})` : ""}`, "does"],
        "random sets": [titleOfYardstick(own).toLowerCase(), "do"],
        signature: [`the best signature (${own.name})`, "does"],
      }[own.kind];
      const opening = subject[0].toUpperCase() + subject.slice(1);
      const finding = {
        better: `${opening} ${does} better than the panel`,
        "as good": `${opening} ${does} as well as the panel`,
        "not clearly worse": `The panel is not clearly better than ${subject}`,
        worse: `The panel beats ${subject}`,
      }[standing];
      const limits = own.interval ? `; 95% interval ${interval(own.interval, twoDecimals)}` : "";
      const where =
        own.studies < studies ? `in the ${count(own.studies)} of ${count(studies)} studies that measure it, ` : "";
      const figures = `${where}the panel's AUC is ${twoDecimals(own.panelAuc)}, against ${twoDecimals(own.auc)} (difference ${twoDecimals(differenceOf(own))}${limits})`;
      const share = own.reaching ? ` That is their mean; ${whole(own.reaching)}% of them reach the panel.` : "";
      const isUndirected = own.direction === "not given" && own.genes > 1;
      return `${finding}: ${figures}.${share}${isUndirected ? " It has no directions, so its genes were taken to rise together." : ""}`;
    });
}
