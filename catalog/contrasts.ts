import { groups } from "d3-array";
import { byCodePoint, fold } from "./labels.ts";
import { isControlClass } from "./pairings.ts";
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
  classes: readonly { name: string }[];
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
  const named = by(pairings, ({ contrast }) => contrast).map(({ title, arrays }) => ({
    title,
    arrays: comparable(arrays) ?? arrays,
  }));
  const taken = new Set(named.map(({ title }) => fold(title)));
  const unasked = by(
    pairings.filter((array) => !array.contrast && hasControl(array)),
    ({ tissue }) => tissue,
  )
    .filter(({ arrays }) => new Set(arrays.map(studyOf)).size > 1)
    .map(({ title, arrays }) => ({ title: taken.has(fold(title)) ? `${title}, other studies` : title, arrays }));
  return [...named, ...unasked].sort((a, b) => byCodePoint(a.title, b.title));
}

/** A control is always the second class. */
function hasControl({ classes: [first, second] }: Pairing): boolean {
  return isControlClass(second.name) && !isControlClass(first.name);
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
  /** For each array: its first class is the contrast's second. */
  isFlipped: boolean[];
}

/** By name, or by which class is the control. Anything else gives the question to put to the user. */
export function alignClasses(arrays: readonly Pairing[]): Alignment | { question: string } {
  const [first, second] = arrays[0].classes.map(({ name }) => name);
  if (arrays.every(hasControl)) {
    const common = (label: number, otherwise: string): string =>
      new Set(arrays.map(({ classes }) => fold(classes[label].name))).size === 1 ? [first, second][label] : otherwise;
    return { classes: [common(0, "disease"), common(1, "control")], isFlipped: arrays.map(() => false) };
  }
  if (new Set(arrays.map(namesOf)).size === 1) {
    return { classes: [first, second], isFlipped: arrays.map(({ classes }) => fold(classes[0].name) !== fold(first)) };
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
