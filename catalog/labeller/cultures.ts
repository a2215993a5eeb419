import { anyOf } from "./words.ts";

/** Cells or tissue that were grown outside the patient. A "culture-positive" patient is none. */
export const GROWN = anyOf(`cell ?line|(?<!sputum |blood )cultured?(?! positive| negative| confirmed| proven)|in vitro|
  xenograft\\w*|pdx|organoid|spheroid|\\w*sphere(?<!hemisphere)|h?ipsc?|hesc|pluripotent|immortali[sz]ed|transfected|
  transduced|s[hi] ?rna|lymphoblastoid|lcl|monocyte derived|explant culture|grown in|passage|moi|
  hela|hek|mcf|mda mb|lncap|hep ?g 2|huh 7|hct 116|caco|thp 1|jurkat|a 549|k 562|huvec|sh sy 5 y|hacat|beas 2 b|hl 60|u 937|
  a 375|du 145|sw (480|620)|skov|ovcar|t 47 d|nhe[km]|nhbe`);

/** A study's design may say so where its samples do not. */
export const EXPOSED_IN_A_DISH = anyOf(`moi|multiplicity of infection|
  (cell|macrophage|monocyte|pbmc|culture) (were|was) (then )?(infected|exposed|challenged)|
  (incubated|cultured|stimulated|treated) with (\\w+ ){0,2}(plasma|serum|sera)`);

export const TAKEN_FROM_PEOPLE = anyOf(`biopsy|tissue|specimen|resect\\w+|surgical|surgery|post ?mortem|autopsy|blood|
  pbmc|serum|plasma|aspirate|swab|brushing|sorted|frozen|ffpe|microdissect\\w+|(tumor|clinical|patient|primary) sample|primary tumor`);

export const ANIMAL = anyOf(
  "mouse|mice|murine|rat|c 57 \\w*|balb|wistar|sprague|baboon|macaque|zebrafish|porcine|canine",
);
