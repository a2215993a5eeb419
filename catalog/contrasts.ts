import { groups } from "d3-array";
import { diseaseFamilies } from "./labeller/disease-families.ts";
import { byCodePoint, fold } from "./labels.ts";
import { controlOf, isControl, REST_NAMES } from "./pairings.ts";
import { list, quote } from "./wording.ts";

/** What decides an array's contrast. */
export interface Pairing {
  name: string;
  dataset: string;
  /** The same for the pairings of one table. */
  study?: string;
  accession?: string;
  tissue?: string;
  contrast?: string;
  classes: readonly { name: string; isControl?: boolean }[];
}

/** One question, and the arrays that ask it, in the order of their names. */
export interface Contrast<Array extends Pairing> {
  title: string;
  arrays: Array[];
}

/** A series is one study, on however many platforms. A file's name often is all that tells its series. */
export function studyOf({ accession, dataset, study }: Pairing): string {
  return (accession ?? dataset.match(/(?<![a-z])GSE\d+/i)?.[0])?.toUpperCase() ?? study ?? dataset;
}

/**
 * The contrasts that entries name, and one for each tissue in which two other studies set a disease against a control.
 * A named contrast whose classes can't be aligned keeps all of its arrays, so that `alignClasses` can say why.
 */
export function formContrasts<Array extends Pairing>(all: readonly Array[]): Contrast<Array>[] {
  const pairings = all.filter(({ classes }) => classes.length === 2).sort((a, b) => byCodePoint(a.name, b.name));
  const by = (arrays: Array[], title: (array: Array) => string | undefined): Contrast<Array>[] =>
    groups(arrays.filter(title), (array) => fold(title(array) ?? "")).map(([, own]) => ({
      title: title(own[0]) ?? "",
      arrays: own,
    }));
  const named = by(pairings, ({ contrast }) => contrast).flatMap(({ title, arrays }) => {
    const ofRest = againstRest({ title, arrays });
    const pairs = ofRest.length > 0 ? arrays.filter((array) => !isAgainstRest(array)) : arrays;
    return pairs.length > 0 ? [...ofRest, ...ofPairs({ title, arrays: pairs })] : ofRest;
  });
  const taken = new Set(pairings.map(({ contrast = "" }) => fold(contrast)));
  const unasked = by(
    pairings.filter((array) => !array.contrast && hasControl(array) && isControl(array.classes[1])),
    ({ tissue }) => tissue,
  )
    .flatMap(({ title: tissue, arrays }) => {
      const title = taken.has(fold(tissue)) ? `${tissue}, other studies` : tissue;
      const { contrasts, unplaced } = byDisease({ title, arrays });
      const ambiguous = withSeveralDiseases(arrays);
      return [...contrasts, { title, arrays: unplaced.filter((array) => !ambiguous.includes(studyOf(array))) }];
    })
    .flatMap(apartIfUnrelated)
    .filter(({ arrays }) => hasTwoStudies(arrays));
  return [...named, ...unasked].sort((a, b) => byCodePoint(a.title, b.title));
}

const hasTwoStudies = (arrays: readonly Pairing[]): boolean => new Set(arrays.map(studyOf)).size > 1;
const diseaseOf = ({ classes }: Pairing): string => fold(classes[0].name);

/** Blood from studies of tuberculosis and of lupus answers two questions, and nobody asked to pool them. */
function apartIfUnrelated<Array extends Pairing>(whole: Contrast<Array>): Contrast<Array>[] {
  if (new Set(whole.arrays.map(diseaseOf)).size < 2) return [whole];
  const families = diseaseFamilies(whole.arrays.map(({ classes }) => classes[0].name));
  if (new Set(families.filter(Boolean)).size < 2) return [whole];
  return groups(whole.arrays, (_, index) => families[index]).map(([family, arrays]) => ({
    title: family ? `${whole.title}, ${family}` : whole.title,
    arrays,
  }));
}

function ofPairs<Array extends Pairing>({ title, arrays }: Contrast<Array>): Contrast<Array>[] {
  const chosen = comparable(arrays);
  if (!chosen) return [{ title, arrays }];
  const { contrasts, unplaced } = byDisease({ title, arrays: chosen });
  return unplaced.length > 0 ? [...contrasts, { title, arrays: chosen }] : contrasts;
}

const isAgainstRest = (array: Pairing): boolean => REST_NAMES.includes(array.classes[1].name) && !hasControl(array);

/** A contrast for each class against all others. "The others" mean the same only if every dataset has the same classes. */
function againstRest<Array extends Pairing>({ title, arrays }: Contrast<Array>): Contrast<Array>[] {
  const datasets = new Set(arrays.map(({ dataset }) => dataset)).size;
  const byClass = groups(arrays.filter(isAgainstRest), diseaseOf).map(([, own]) => own);
  if (byClass.length < 2 || byClass.some((own) => own.length !== datasets)) return [];
  return byClass.map((own) => ({
    title: `${title}, ${own[0].classes.map(({ name }) => name).join(" vs ")}`,
    arrays: own,
  }));
}

/** The studies that have several, in one table or in more. */
function withSeveralDiseases(arrays: readonly Pairing[]): string[] {
  return groups(arrays, studyOf)
    .filter(([, own]) => new Set(own.map(diseaseOf)).size > 1)
    .map(([study]) => study);
}

/**
 * Where each study has one disease, "tumour" and "carcinoma" are taken to be the same. Once a study has two, such
 * as active and latent, only their names can tell which is which: each name that two studies use is a contrast, and
 * the arrays of a dataset without such a name are `unplaced`.
 */
function byDisease<Array extends Pairing>(whole: Contrast<Array>): { contrasts: Contrast<Array>[]; unplaced: Array[] } {
  if (withSeveralDiseases(whole.arrays).length === 0) return { contrasts: [whole], unplaced: [] };
  const contrasts = groups(whole.arrays, diseaseOf)
    .filter(([, own]) => hasTwoStudies(own))
    .map(([, own]) => ({ title: `${whole.title}, ${own[0].classes[0].name}`, arrays: own }));
  const placed = new Set(contrasts.flatMap(({ arrays }) => arrays.map(({ dataset }) => dataset)));
  return { contrasts, unplaced: whole.arrays.filter(({ dataset }) => !placed.has(dataset)) };
}

/** A control is always the second class. */
function hasControl({ classes }: Pairing): boolean {
  return controlOf(classes) === 1;
}

const namesOf = ({ classes }: Pairing): string => JSON.stringify(classes.map(({ name }) => fold(name)).sort());

/** Each dataset's pairings against a control, or else its one pairing whose two names all datasets have. */
function comparable<Array extends Pairing>(arrays: readonly Array[]): Array[] | undefined {
  const datasets = new Set(arrays.map(({ dataset }) => dataset)).size;
  const coversAll = (some: Array[]): boolean => new Set(some.map(({ dataset }) => dataset)).size === datasets;
  const controlled = arrays.filter(hasControl);
  if (coversAll(controlled)) return controlled;
  const byName = groups(arrays, namesOf).filter(([, own]) => coversAll(own));
  return byName.length === 1 ? byName[0][1] : undefined;
}

export interface Alignment {
  classes: [string, string];
  /** One of them, if a study declares its control. */
  control?: string;
  /** For each array: its first class is the contrast's second. */
  isFlipped: boolean[];
}

/** By name, or by which class is the control. Anything else gives the question to put to the user. */
export function alignClasses(arrays: readonly Pairing[]): Alignment | { question: string } {
  const [first, second] = arrays[0].classes.map(({ name }) => name);
  const declared = arrays.flatMap(({ classes }) => classes).find(({ isControl }) => isControl);
  if (arrays.every(hasControl) && withSeveralDiseases(arrays).length === 0) {
    const common = (label: number, otherwise: string): string =>
      new Set(arrays.map(({ classes }) => fold(classes[label].name))).size === 1 ? [first, second][label] : otherwise;
    const classes: Alignment["classes"] = [common(0, "disease"), common(1, "control")];
    return { classes, control: declared && classes[1], isFlipped: arrays.map(() => false) };
  }
  if (new Set(arrays.map(namesOf)).size === 1) {
    return {
      classes: [first, second],
      control: declared && [first, second].find((name) => fold(name) === fold(declared.name)),
      isFlipped: arrays.map(({ classes }) => fold(classes[0].name) !== fold(first)),
    };
  }
  const datasets = groups(arrays, ({ dataset }) => dataset).map(([dataset, own]) => {
    const names = new Set(own.flatMap(({ classes }) => classes.map(({ name }) => name)));
    return `${dataset} has ${list([...names], quote)}`;
  });
  return {
    question:
      `Which classes correspond? ${datasets.join("; ")}. Choose two with --classes, or give the studies the same ` +
      "two class names with `merge` in a catalog, as in `merge: {normal: [benign]}`.",
  };
}
