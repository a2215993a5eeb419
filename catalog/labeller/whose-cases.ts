import { type Comparison, meaningsAmong } from "./comparison.ts";
import { ADJACENT, CONTROL, HEALTHY } from "./controls.ts";
import type { Meaning } from "./read-phrase.ts";
import type { ReadSeries } from "./read-series.ts";
import type { Relation } from "./relate-names.ts";
import { statedTissue } from "./split-tissues.ts";
import { isSolid, siteWords, tissueIn } from "./tissues.ts";
import { anyOf } from "./words.ts";

/** Whether the cases have the disease that was asked for. Where their values do not name it, the series must. */
export function hasAskedCases(part: Comparison, series: ReadSeries): boolean {
  const { asked, namesDisease, namesSibling } = series;
  // A yes or no may be a side note in a study of something else.
  if (!part.isImplied) return namesDisease || casesSay(part, /SAME|SUBTYPE/);
  const tissue = statedTissue(part, series);
  if (asked.organ && tissue && isSolid(tissue) && tissue !== asked.organ) return false;
  if (isNamedElsewhere(part, series)) return true;
  if (casesSay(part, /BROADER/)) return namesDisease && !namesSibling;
  if (!casesSay(part, /\bTUMOR/)) return isSubject(series, ["OTHER", "OTHERTUMOR", "OTHERGROWTH"]);
  // A tumour is not that of the hepatitis that a title names beside it.
  return isSubject(series, ["OTHERTUMOR"]) || isTumorOfSite(part, series);
}

const COURSE_OF_DISEASE = anyOf("recurren\\w+|relapse|responder|lethal");

/** Among patients, "cases" and "controls" differ in something else, such as a relapse. */
export function areControlsIll({ label, controls, isImplied }: Comparison, series: ReadSeries): boolean {
  const { asked, fields, title, summary, design } = series;
  const isMereControl = ({ phrase }: Meaning): boolean => CONTROL.test(phrase) && !HEALTHY.test(phrase);
  const isIll = ({ role, phrase }: Meaning): boolean => role === "case" && /SAME|SUBTYPE|TUMOR/.test(phrase);
  const areMereControls = meaningsAmong(label, controls).every(isMereControl);
  const callingThemIll = fields.filter(
    (field) => field.kind !== "aside" && meaningsAmong(field, controls).every(isIll),
  );
  if (isImplied && areMereControls) {
    const prose = `${title} , ${summary} , ${design}`;
    return (
      callingThemIll.length > 0 || (COURSE_OF_DISEASE.test(prose) && !HEALTHY.test(prose) && !ADJACENT.test(prose))
    );
  }
  // Only a tumour is rightly set against its patient's normal tissue.
  return !asked.isTumor && (isImplied || areMereControls) && callingThemIll.some(({ kind }) => kind === "diagnosis");
}

function casesSay({ label, cases }: Comparison, words: RegExp): boolean {
  return meaningsAmong(label, cases).every(({ phrase }) => words.test(phrase));
}

function isNamedElsewhere({ cases }: Comparison, { fields }: ReadSeries): boolean {
  const isNamed = ({ role, isImplied }: Meaning): boolean => role === "case" && !isImplied;
  return fields.some((field) => field.kind !== "aside" && meaningsAmong(field, cases).every(isNamed));
}

/** A search finds every series that mentions a disease. In its subject, no rival is in the title or comes near it. */
function isSubject({ asked, title, summary, design, shared }: ReadSeries, rivals: Relation[]): boolean {
  const own = (text: string): number => countOf(text, ["SAME", "SUBTYPE"]);
  if (countOf(title, rivals) > 0) return false;
  if (own(title) > 0) return true;
  const namesOrgan =
    asked.organ && [title, summary, design, shared].some((text) => tissueIn(text, asked.organ) === asked.organ);
  const isInPassing =
    own(`${design} ${shared}`) === 0 && own(summary) < (namesOrgan && !rivals.includes("OTHER") ? 1 : 2);
  const body = `${summary} ${design} ${shared}`;
  return !isInPassing && own(body) > 2 * countOf(body, rivals);
}

/** A name with its abbreviation after it is one mention. */
function countOf(phrase: string, relations: Relation[]): number {
  const words = phrase.replace(/\b([A-Z]+) , \1\b/g, "$1").split(" ");
  return words.filter((word) => relations.some((relation) => relation === word)).length;
}

/** A carcinoma of the ovary is ovarian cancer, whatever other organs the series holds. */
function isTumorOfSite({ cases }: Comparison, { asked, title, fields }: ReadSeries): boolean {
  const isThere = ({ phrase }: Meaning): boolean => siteWords(phrase).some((word) => word === asked.wholeSite);
  const sites = fields.filter((field) => field.kind === "site" && meaningsAmong(field, cases).every(isThere));
  const isOnlySite = sites.every(({ meanings }) => [...meanings.values()].every(isThere));
  return sites.length > 0 && !(isOnlySite && title.includes("OTHERTUMOR")) && !/\bmetasta/.test(title);
}
