import { sort } from "d3-array";
import { SMALLEST_CLASS } from "../pairings.ts";
import { uniqueNames } from "../unique-names.ts";
import { count, list } from "../wording.ts";
import { type Finding, type JudgedSeries, leftOut } from "./judge-series.ts";

/**
 * The findings of all series, oldest first, with each sample in one series alone. It stays with the oldest that uses
 * it, so a new series never changes an earlier one's array. A SuperSeries yields to its SubSeries whatever they gave:
 * they describe the samples, and across them the class may be the experiment.
 */
export function countOnce(judged: readonly JudgedSeries[]): Finding[] {
  const inOrder = sort(judged, ({ accession }) => Number(accession.match(/^GSE(\d+)$/)?.[1] ?? 0));
  const subSeries = new Map<string, string>();
  for (const { accession, samples, superSeries } of inOrder) {
    for (const parent of superSeries) for (const sample of samples) subSeries.set(`${parent} ${sample}`, accession);
  }
  const users = new Map<string, string>();
  const findings = inOrder.flatMap(({ accession, findings: all }) => {
    const holderOf = (sample: string): string | undefined =>
      subSeries.get(`${accession} ${sample}`) ?? users.get(sample);
    const own = all.map((finding) => withoutShared(finding, holderOf));
    for (const { status, members } of own) {
      if (status !== "proposed" || !members) continue;
      for (const sample of [...members.cases, ...members.controls]) users.set(sample, accession);
    }
    return own;
  });
  return withDatasetNames(findings);
}

function withoutShared(finding: Finding, holderOf: (sample: string) => string | undefined): Finding {
  if (!finding.members || !finding.entry) return finding;
  const { members, entry } = finding;
  const shared = [...members.cases, ...members.controls].filter(holderOf);
  const [cases, controls] = [members.cases, members.controls].map((side) => side.filter((id) => !holderOf(id)));
  const counted = { ...finding, members: { cases, controls }, caseCount: cases.length, controlCount: controls.length };
  if (shared.length === 0) return counted;
  const holders = list([...new Set(shared.flatMap((sample) => holderOf(sample) ?? []))], String);
  const why = `It shares ${count(shared.length, "sample")} with ${holders}, where they count.`;
  if (Math.min(cases.length, controls.length) < SMALLEST_CLASS) {
    return leftOut(finding, { cause: "its samples are in another series", why });
  }
  return {
    ...counted,
    why: `${finding.why} ${why}`,
    entry: { ...entry, exclude: [...(entry.exclude ?? []), ...shared] },
  };
}

function withDatasetNames(findings: Finding[]): Finding[] {
  const entries = findings.flatMap(({ entry }) => entry ?? []);
  const names = uniqueNames(
    entries.map(({ name, label, where }) => ({ name, identity: JSON.stringify([label, where]) })),
  );
  const nameOf = new Map(entries.map((entry, place) => [entry, names[place]]));
  return findings.map(({ entry, ...finding }) => {
    const name = entry && nameOf.get(entry);
    if (!entry || !name) return finding;
    return { ...finding, entry: { ...entry, name }, dataset: finding.status === "proposed" ? name : undefined };
  });
}
