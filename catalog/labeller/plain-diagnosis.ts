import { least } from "d3-array";
import type { Field } from "../dataset.ts";
import { isControlClass } from "./controls.ts";
import { isOfTheSample, kindOfKey } from "./keys.ts";
import { tissueIn } from "./tissues.ts";
import { anyOf, phraseOf } from "./words.ts";

const TUMOR = anyOf("tumor|cancer|\\w*carcinoma|malignant");

/**
 * Without a question: the field that sets controls against a disease, among fields that each divide the samples. There
 * is none if two disagree on who is a control, or if it would pool tissues, treatments or times.
 */
export function plainDiagnosis<Own extends Field>(fields: readonly Own[]): Own | undefined {
  const diagnoses = fields.filter(isDiagnosis);
  const chosen = least(diagnoses, ({ name, values }) => (kindOfKey(name) === "text" ? Infinity : new Set(values).size));
  if (!chosen) return undefined;
  const isControl = controlsOf(chosen);
  const agrees = (field: Field): boolean =>
    controlsOf(field).every((own, sample) => own === undefined || (isControl[sample] ?? own) === own);
  const poolsUnlike = ({ name, values }: Field): boolean => {
    const kind = kindOfKey(name);
    const ofControls = new Set(values.filter((value, sample) => value !== "" && isControl[sample]));
    const tissues = new Set([...new Set(values)].flatMap((value) => tissueIn(phraseOf(value)) ?? []));
    if (kind === "site" || kind === "text") return tissues.size > 1 || (kind === "site" && ofControls.size > 1);
    return ["treatment", "time", "culture"].includes(kind) && ofControls.size > 1;
  };
  return diagnoses.every(agrees) && !fields.some((field) => field !== chosen && poolsUnlike(field))
    ? chosen
    : undefined;
}

function isDiagnosis({ name, values }: Field): boolean {
  const classes = [...new Set(values)].filter(Boolean);
  const others = classes.filter((value) => !isControlClass(value));
  if (others.length === 0 || others.length === classes.length) return false;
  const kind = kindOfKey(name);
  return (
    kind === "site" ||
    isOfTheSample(phraseOf(name)) ||
    (kind !== "aside" && others.every((value) => TUMOR.test(phraseOf(value))))
  );
}

function controlsOf({ values }: Field): (boolean | undefined)[] {
  const answers = new Map([...new Set(values)].filter(Boolean).map((value) => [value, isControlClass(value)]));
  return values.map((value) => answers.get(value));
}
