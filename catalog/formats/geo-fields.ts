import { checkLimit, LIMITS } from "../limits.ts";
import { usableClasses } from "../table/choose-field.ts";
import { nameKey } from "../table/column-names.ts";
import { cellText, type Field } from "../table/table.ts";
import { readCharacteristics } from "./characteristics.ts";

/** A sample's lines in a GEO file, such as ["characteristics_ch1", "tissue: liver"], without their "!Sample_". */
export type Attributes = [name: string, value: string][];

const FREE_TEXT = new Map([
  ["title", "title"],
  ["source_name_ch1", "source name"],
  ["source_name_ch2", "source name ch2"],
]);
const REPLICATE =
  /[\s_,#.-]*((biological|technical|biol?|tech)[\s_.]*)?(?<![a-z])(rep|replicate|batch)([\s_#.-]*\d+|[\s_-][a-z]\b)/i;
const LAST_NUMBER = /[\s_,#.-]*\d+(?![\da-z])(?=\D*$)|\d+((st|nd|rd|th)(?![a-z]))?(?=\D*$)/i;

/** Each sample's characteristics are read by key, since a row of a series matrix can hold another key for each sample. */
export function geoFields(samples: Attributes[]): Field[] {
  const characteristics = gatherFields(samples.map(sampleCharacteristics));
  const freeText = gatherFields(
    samples.map((attributes) =>
      attributes.flatMap(
        ([name, value]): Attributes => (FREE_TEXT.has(name) ? [[FREE_TEXT.get(name) ?? name, value]] : []),
      ),
    ),
  );
  const taken = new Set(characteristics.map(({ name }) => nameKey(name)));
  const renamed = freeText.map((field) => (taken.has(field.name) ? { ...field, name: `sample ${field.name}` } : field));
  return [...characteristics, ...renamed.map(withoutReplicateNumbers)];
}

/** A field for each name. A sample that gives a name several values has them all, in a fixed order. */
export function gatherFields(samples: Attributes[]): Field[] {
  const fields = new Map<string, { name: string; values: string[][] }>();
  const keys = new Map<string, string>();
  for (const [sample, attributes] of samples.entries()) {
    for (const [name, value] of attributes) {
      const key = keys.get(name) ?? nameKey(name);
      keys.set(name, key);
      const field = fields.get(key) ?? { name, values: samples.map(() => []) };
      checkLimit(fields.set(key, field).size, LIMITS.fields, "characteristics");
      if (value !== "") field.values[sample].push(value);
    }
  }
  return [...fields.values()].map(({ name, values }) => ({
    name,
    values: values.map((all) => cellText(all.length > 1 ? [...new Set(all)].sort().join("; ") : all[0])),
  }));
}

function sampleCharacteristics(attributes: Attributes): Attributes {
  const found: Attributes = [];
  let keyless = 0;
  for (const [name, text] of attributes) {
    if (!name.startsWith("characteristics") || text === "") continue;
    const channel = name.endsWith("ch2") ? " ch2" : "";
    for (const [key, value] of readCharacteristics(text)) {
      if (key) found.push([key + channel, value]);
      else found.push([++keyless === 1 ? "characteristics" : `characteristics ${keyless}`, value]);
    }
  }
  return found;
}

/** "Control rep1" and "Control rep2" are one class. Numbers stay where the text gives classes with them. */
function withoutReplicateNumbers(field: Field): Field {
  const without = (mark: RegExp): Field => ({
    ...field,
    values: field.values.map((value) =>
      value
        .replace(mark, "")
        .replace(/\(\)|\[\]/, "")
        .trim(),
    ),
  });
  return [field, without(REPLICATE), without(LAST_NUMBER)].find((one) => usableClasses(one).length > 0) ?? field;
}
