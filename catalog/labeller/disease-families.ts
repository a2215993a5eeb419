import { askedDisease } from "./asked-disease.ts";
import { ancestorsOf } from "./ontology.ts";

/**
 * For each name, the broadest one among `names` that it is a kind of, or nothing if it names no known disease. All
 * tumours are one family, since studies of one tissue name the same tumour in many ways.
 */
export function diseaseFamilies(names: readonly string[]): (string | undefined)[] {
  const asked = names.map(askedDisease);
  return asked.map(({ diseases, isTumor }) => {
    if (isTumor) return asked.find((other) => other.isTumor)?.question;
    const broadestFirst = [...diseases, ...ancestorsOf(diseases)].reverse();
    return broadestFirst.flatMap((disease) => asked.find((other) => other.diseases.includes(disease)) ?? [])[0]
      ?.question;
  });
}
