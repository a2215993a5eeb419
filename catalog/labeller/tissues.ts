import { anyOf } from "./words.ts";

type Vocabulary = Record<string, string>;

/** Sorted cells, and what floats in blood. These are named before the tissue that they were taken from. */
const FRACTIONS: Vocabulary = {
  "CD4 T cells": "marker4|t helper|treg",
  "CD8 T cells": "marker8",
  "T cells": "t cell|t lymphocyte|marker3",
  "B cells": "b cell|b lymphocyte|marker19",
  "NK cells": "nk|natural killer",
  "plasma cells": "plasma cell|marker138",
  "progenitor cells": "marker34|progenitor|stem cell",
  monocytes: "monocyte|marker14",
  macrophages: "macrophage|microglia",
  "dendritic cells": "dendritic",
  neutrophils: "neutrophil|granulocyte|polymorphonuclear",
  eosinophils: "eosinophil",
  platelets: "platelet",
  "red blood cells": "erythrocyte|reticulocyte|red blood cell",
  vesicles: "exosome|exosomal|vesicle",
  "serum or plasma": "serum|plasma",
  fibroblasts: "fibroblast",
  "endothelial cells": "endothelial|endothelium",
};

const FLUIDS: Vocabulary = {
  "cord blood": "cord blood",
  "bone marrow": "marrow",
  blood: "blood(?! vessel| pressure| glucose)|pbmc|pbl|leu[ck]ocyte|buffy coat|paxgene",
  "cerebrospinal fluid": "cerebrospinal|csf",
  "synovial fluid": "synovium fluid",
  lavage: "lavage|bal|balf",
  sputum: "sputum",
  saliva: "saliva",
  urine: "urine",
  stool: "stool|fece|fecal",
  sperm: "sperm|spermatozoa|semen",
};

/** A part comes before the whole that it may be named with. */
const SOLIDS: Vocabulary = {
  "lymph node": "lymph node",
  "adipose tissue": "adipose|fat|adipocyte",
  stroma: "stroma",
  "pancreatic islets": "islet",
  pancreas: "pancreas",
  adrenal: "adrenal( cortex)?",
  kidney: "kidney( cortex)?|glomerulus|tubulointerstiti\\w+|tubule|tubuli",
  "spinal cord": "spinal cord",
  brain: `brain|cortex|hippocampus|cerebellum|gyrus|substantia nigra|striatum|putamen|caudate|amygdala|thalamus|
    accumbens|white matter|gr[ae]y matter|(frontal|temporal|parietal|occipital) lobe|dlpfc|ba\\d+`,
  nerve: "nerve|ganglion",
  pituitary: "pituitary",
  eye: "retina|cornea|conjunctiva|macula|choroid",
  nose: "nose|nasopharynx|turbinate",
  airway: "airway|bronchus|trachea",
  lung: "lung|alveolar",
  pleura: "pleura",
  "salivary gland": "salivary|parotid",
  mouth: "oral|tongue|buccal|gingiva",
  larynx: "larynx",
  "head and neck": "head and neck",
  thyroid: "thyroid",
  thymus: "thymus",
  tonsil: "tonsil",
  spleen: "spleen",
  esophagus: "esophagus",
  stomach: "stomach|antrum",
  "small intestine": "small (intestine|bowel)|ileum|duodenum|jejunum",
  "large intestine": "large (intestine|bowel)|colon|rectum|colorectal|colorectum|sigmoid|cecum|transverse",
  intestine: "intestine|bowel|gut",
  "bile duct": "bile duct|biliary",
  gallbladder: "gall ?bladder",
  liver: "liver|hepatocyte",
  peritoneum: "peritoneum|omentum",
  bladder: "bladder|urothelium",
  prostate: "prostate",
  testis: "testis",
  breast: "breast",
  "ovarian follicle": "granulosa|cumulus|oocyte",
  ovary: "ovary",
  "fallopian tube": "fallopian",
  cervix: "cervix",
  endometrium: "endometrium",
  uterus: "uterus|myometrium",
  vulva: "vulva",
  placenta: "placenta|decidua|chorionic",
  "blood vessel": "artery|aorta|vein|carotid|blood vessel",
  heart: "heart|myocardium|atrium|ventricle",
  muscle: "muscle|vastus|quadricep|bicep",
  synovium: "synovium",
  cartilage: "cartilage|chondrocyte",
  bone: "bone",
  skin: "skin|epidermis|dermis|scalp",
};

/** Where else an organ's tumours, or the tissue that they are set against, are said to be from. */
const ALSO_CALLED: Record<string, string[]> = {
  "head and neck": ["mouth", "larynx", "tonsil", "nose", "salivary gland"],
  ovary: ["fallopian tube"],
  endometrium: ["uterus"],
  uterus: ["endometrium"],
  "bile duct": ["liver"],
  "large intestine": ["intestine"],
};

const TISSUES = Object.entries({ ...FRACTIONS, ...FLUIDS, ...SOLIDS }).map(([name, words]) => ({
  name,
  pattern: anyOf(words, "g"),
}));
const ANY_TISSUE = anyOf(Object.values({ ...FRACTIONS, ...FLUIDS, ...SOLIDS }).join("|"), "g");
const SIDE = anyOf(
  `left|right|frontal|prefrontal|temporal|parietal|occipital|entorhinal|cingulate|motor|visual|ascending|descending|
  subcutaneous|visceral|omental|epicardial|pbmc|whole(?= blood)`,
  "g",
);

/** The tissues that a phrase names, each by one name, the most specific first. */
export function tissuesIn(phrase: string): string[] {
  if (phrase.search(ANY_TISSUE) < 0) return [];
  let rest = phrase;
  return TISSUES.flatMap(({ name, pattern }) => {
    const before = rest;
    rest = rest.replace(pattern, "");
    return rest === before ? [] : name;
  });
}

/** The most specific, by the name of the organ under study if it is a part of that. */
export function tissueIn(phrase: string, organ?: string): string | undefined {
  const [tissue] = tissuesIn(phrase);
  return organ && ALSO_CALLED[organ]?.includes(tissue) ? organ : tissue;
}

/** The words that say where in a tissue a sample is from, such as "frontal cortex". */
export function siteWords(phrase: string): string[] {
  const named = phrase.match(ANY_TISSUE);
  return named ? [...(phrase.match(SIDE) ?? []), ...named] : [];
}

export const withoutSites = (phrase: string): string => phrase.replace(ANY_TISSUE, "").replace(SIDE, "");
export const isFraction = (tissue: string): boolean => tissue in FRACTIONS;
export const isSolid = (tissue: string): boolean => tissue in SOLIDS;
