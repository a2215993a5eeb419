/** Where the ontology's names and kinds are not those that studies use. Each disease is given by its name there. */

export const MORE_SYNONYMS: Record<string, string[]> = {
  "pulmonary hypertension": ["pulmonary arterial hypertension"],
  "metabolic dysfunction-associated steatotic liver disease": ["non-alcoholic fatty liver disease"],
  "metabolic dysfunction-associated steatohepatitis": ["non-alcoholic steatohepatitis"],
  nephroblastoma: ["Wilms tumor"],
};

export const MORE_PARENTS: Record<string, string> = {
  "high grade glioma": "brain cancer",
  "oral cavity cancer": "head and neck cancer",
  "pharynx cancer": "head and neck cancer",
  "larynx cancer": "head and neck cancer",
  "cerebral infarction": "stroke",
  seminoma: "testicular cancer",
  "lupus nephritis": "systemic lupus erythematosus",
};

/** Nobody who asks for the parent means these. */
export const FALSE_PARENTS: Record<string, string> = {
  "pulmonary hypertension": "hypertension",
  "pre-eclampsia": "hypertension",
};
