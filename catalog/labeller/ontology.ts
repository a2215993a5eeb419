import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { packageFile } from "../../infra/package-files.ts";
import { FALSE_PARENTS, MORE_PARENTS, MORE_SYNONYMS } from "./amendments.ts";
import { wordsOf } from "./words.ts";

export interface Disease {
  /** Its name, then its synonyms. */
  names: string[];
  parents: Disease[];
}

export interface Ontology {
  /** By the key of each name. Abbreviations are not among them: most are those of rare syndromes. */
  byName: Map<string, Disease[]>;
  /** By a name without "disease" or the like. "Down" and "bipolar" mean a disease only to one who asks for it. */
  byShortName: Map<string, Disease[]>;
  stems: Set<string>;
}

const ENDING = /(?<=.{4})(atic|otic|osis|asis|ity|ive|ion|ic|ia|is|es|ed|e|a|y)$/;
const GENERAL_WORD =
  /\b(infectious disease|spectrum disorder|disease|disorder|syndrome|infection|mellitus|malignant)\b/g;

const IS_CLEAR_WHEN_SHORT = /'s disease$| mellitus$|^malignant \w+oma$/;

/** One stem for a disease and its adjective, such as "diabetes" and "diabetic". A word that tells nothing has "". */
export function stemOf(word: string): string {
  if (word === "of" || word === "the") return "";
  if (word === "i") return "1";
  // Its stem would be that of "vaccinia".
  if (word === "vaccine") return word;
  return /^(tumor|neoplasm|malignancy)$/.test(word) ? "cancer" : word.replace(ENDING, "");
}

/** The same for any order of the words: "cancer of the lung" is "lung cancer". */
export function keyOf(words: readonly string[]): string {
  return words
    .flatMap((word) => (word !== "," && stemOf(word)) || [])
    .sort()
    .join(" ");
}

export function shortName(words: readonly string[]): string[] {
  return words.join(" ").replace(GENERAL_WORD, "").split(" ").filter(Boolean);
}

/** "Post-traumatic" is also written as one word. */
export function spellingsOf(name: string): string[] {
  return [...new Set([name, name.replace(/\b(pre|post|anti|auto|co|neuro|gastro)-/gi, "$1")])];
}

export const isAbbreviation = (name: string): boolean => /^[A-Z][A-Z\d]+$/.test(name);

/** Nearest first. */
export function ancestorsOf(diseases: readonly Disease[]): Set<Disease> {
  const ancestors = new Set(diseases.flatMap(({ parents }) => parents));
  for (const { parents } of ancestors) for (const parent of parents) ancestors.add(parent);
  return ancestors;
}

export function descendsFrom(diseases: readonly Disease[], ancestor: string): boolean {
  return [...diseases, ...ancestorsOf(diseases)].some(({ names }) => names[0] === ancestor);
}

export const isMalignant = (diseases: readonly Disease[]): boolean => descendsFrom(diseases, "cancer");

let loaded: Ontology | undefined;

export function ontology(): Ontology {
  loaded ??= indexNames(readDiseases());
  return loaded;
}

function readDiseases(): Disease[] {
  const text = gunzipSync(readFileSync(packageFile("catalog/labeller/diseases.tsv.gz"))).toString();
  const rows = text
    .split("\n")
    .slice(1, -1)
    .map((line) => line.split("\t"));
  const diseases = new Map<string, Disease>(
    rows.map(([id, name, synonyms]) => [id, { names: [name, ...synonyms.split("|").filter(Boolean)], parents: [] }]),
  );
  for (const [id, , , parents] of rows) {
    diseases.get(id)?.parents.push(...parents.split("|").flatMap((parent) => diseases.get(parent) ?? []));
  }
  return amend([...diseases.values()]);
}

function amend(diseases: Disease[]): Disease[] {
  const named = new Map(diseases.map((disease) => [disease.names[0], disease]));
  for (const [name, synonyms] of Object.entries(MORE_SYNONYMS)) named.get(name)?.names.push(...synonyms);
  for (const [name, disease] of named) {
    const added = named.get(MORE_PARENTS[name]) ?? [];
    disease.parents = disease.parents.filter(({ names }) => names[0] !== FALSE_PARENTS[name]).concat(added);
  }
  return diseases;
}

function indexNames(diseases: Disease[]): Ontology {
  const { byName, byShortName, stems }: Ontology = { byName: new Map(), byShortName: new Map(), stems: new Set() };
  const add = (index: Ontology["byName"], key: string, disease: Disease): void => {
    if (key !== "") index.set(key, [...(index.get(key) ?? []), disease]);
  };
  for (const disease of diseases) {
    for (const name of disease.names.filter((one) => !isAbbreviation(one)).flatMap(spellingsOf)) {
      const words = wordsOf(name);
      const [key, shortKey] = [keyOf(words), keyOf(shortName(words))];
      if (shortKey === "") continue;
      add(byName, key, disease);
      if (shortKey !== key) add(IS_CLEAR_WHEN_SHORT.test(name) ? byName : byShortName, shortKey, disease);
      for (const stem of key.split(" ")) stems.add(stem);
    }
  }
  // Submitters call any carcinoma a cancer.
  for (const [key, named] of [...byName].filter(([name]) => /\bcarcinom\b/.test(name))) {
    const everyday = key
      .replace(/\bcarcinom\b/, "cancer")
      .split(" ")
      .sort()
      .join(" ");
    if (!byName.has(everyday)) byName.set(everyday, named);
  }
  return { byName, byShortName, stems };
}
