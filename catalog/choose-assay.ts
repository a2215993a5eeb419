import { max, maxIndex, mean, min, range } from "d3-array";
import type { Assay } from "../methods/preparation/assay-schema.ts";
import { genesWithGaps, type Measurements } from "../methods/preparation/measurements.ts";
import { FEW_GENES } from "../methods/preparation/sample-profiles.ts";
import { settleAssay, TRANSCRIPTOME_GENES } from "../methods/preparation/settle-assay.ts";
import { geneValues, type Matrix } from "../numerics/matrix.ts";
import type { Entry } from "./entry.ts";
import { nameGenes, nameTypedGenes } from "./genes/name-genes.ts";
import { InputError } from "./input-error.ts";
import { fold } from "./labels.ts";
import { type Decision, decide } from "./reading.ts";
import { kindDescribed, type StatedAssay } from "./stated-assay.ts";
import { count, list } from "./wording.ts";

export interface AssayedTable extends Matrix {
  ids: readonly string[];
  symbols?: readonly string[];
  stated?: StatedAssay;
}

export type AssaySettings = Pick<Entry, "values" | "referenceGenes" | "transform" | "impute">;

export interface ChosenAssay extends Pick<Measurements, "transform" | "referenceGenes"> {
  assay: Assay;
  reading: Decision[];
  notes: string[];
}

const KINDS: Record<Assay["kind"], string> = {
  counts: "read counts",
  linear: "intensities or amounts, without a logarithm",
  log2: "logarithms to base 2",
  log10: "logarithms to base 10",
  ln: "natural logarithms",
  ct: "qPCR cycles, of which fewer mean more",
  fractions: "shares of a whole",
  log: "taken for logarithms, of a base that --values can name",
  "log-or-ct": "qPCR cycles or logarithms",
  other: "taken as they are, in units that --values can name",
};

/** Decided on the whole table, so that all of its pairings are treated alike. */
export function chooseAssay(table: AssayedTable, entry: AssaySettings): ChosenAssay {
  const isUnlevelled = entry.referenceGenes?.length === 1 && fold(entry.referenceGenes[0]) === "none";
  const named = isUnlevelled ? undefined : (entry.referenceGenes ?? table.stated?.referenceGenes);
  const referenceGenes = named?.length ? findReferenceGenes(table, named) : undefined;
  const settled = knownAssay(table, entry, isUnlevelled || table.stated?.isTargeted || undefined);
  const assay = entry.impute ? { ...settled, isCensored: undefined } : settled;
  const usual = assay.kind === "counts" ? (isUnlevelled ? "log2" : "counts") : undefined;
  const transform = entry.transform === "none" ? undefined : (entry.transform ?? usual);
  const basis = { declared: "as you said", source: `${table.stated?.by} says so`, values: "by the values" }[
    assay.basis
  ];
  const isSized = transform === "counts" && !referenceGenes;
  const levelling = referenceGenes
    ? decide(
        "levelled on",
        referenceGenes.map((gene) => table.ids[gene]),
        entry.referenceGenes ? "as you named them" : `${table.stated?.by} says so`,
      )
    : assay.isTargeted && !isSized
      ? decide("levelled on", ["none"], isUnlevelled ? "as you said" : whyUnlevelled(table, assay))
      : decide("levelled on", ["all genes"], "most are taken not to differ between the classes");
  const withGaps = genesWithGaps(table).length;
  const gaps = assay.isCensored
    ? decide(
        "gaps",
        ["below detection"],
        `in ${count(withGaps, "gene")}; each is filled with half of its gene's least amount`,
      )
    : decide("gaps", ["at random"], `in ${count(withGaps, "gene")}; each is filled with its gene's median`);
  return {
    assay,
    transform,
    referenceGenes,
    reading: [
      ...decide("values", [assay.kind], `${KINDS[assay.kind]}; ${basis}`),
      ...levelling,
      ...(withGaps > 0 ? gaps : []),
    ],
    notes: assay.kind === "log-or-ct" ? [UNKNOWN_DIRECTION] : [],
  };
}

const UNKNOWN_DIRECTION =
  "The values may be qPCR cycles, of which fewer mean more, or logarithms. So no gene is called higher in a class " +
  "until you say which: --values ct, or --values log2.";

function whyUnlevelled({ stated }: AssayedTable, { kind }: Assay): string {
  if (kind === "fractions") return "shares have no brightness";
  const why = stated?.isTargeted ? "a targeted panel" : `fewer than ${count(TRANSCRIPTOME_GENES, "gene")}`;
  return `${why}, so what they share may be the signal; --reference-genes names housekeeping genes`;
}

function knownAssay(table: AssayedTable, { values, transform }: AssaySettings, isTargeted?: boolean): Assay {
  const hasOwnUnits = table.genes < FEW_GENES && !values && !table.stated && !areGenes(table);
  const as = (kind: Assay["kind"], basis: Assay["basis"]): Assay =>
    settleAssay(table, { kind, basis, isTargeted, hasOwnUnits });
  const isUnlogged = (kind: Assay["kind"]): boolean => kind === "counts" || kind === "linear";
  const takesLog = transform !== undefined && transform !== "none";
  if (values && takesLog && !isUnlogged(values)) {
    throw new InputError(
      `--transform ${transform} takes a logarithm, which --values ${values} rules out. Give one of them.`,
    );
  }
  if (values) return as(values, "declared");
  if (transform === "counts") return as("counts", "declared");
  const shown = settleAssay(table, { isTargeted, hasOwnUnits });
  const { kind = kindDescribed(table.stated?.description ?? "") } = table.stated ?? {};
  // Submitters often describe a step after or before the one that their table shows.
  const isOpen = kind === "ct" ? shown.kind === "log-or-ct" : ["log", "log-or-ct"].includes(shown.kind);
  const agrees = kind === shown.kind || (kind && table.stated?.kind && isUnlogged(kind)) || isOpen;
  const known = kind && agrees ? as(kind, "source") : shown;
  if (takesLog && !isUnlogged(known.kind)) return as("linear", "declared");
  // Cycles are counted for genes alone.
  const mayBeCycles = known.kind === "log-or-ct" || (known.kind === "ct" && known.basis === "values");
  if (mayBeCycles && !areGenes(table)) return as("log", "values");
  return known.kind === "log-or-ct" ? as(kindByAbundance(table), "values") : known;
}

/** Among the most abundant transcripts and proteins of any cell. */
const ABUNDANT = /^(ACTB|GAPDH|B2M|RPLP0|RPL13A|PPIA|(RNA?)?18S.*)$/i;
/** Probes of Affymetrix, Illumina, Agilent and TaqMan, microRNAs, and GenBank's accessions. */
const PROBE = /_at$|^ILMN_|^A_\d+_P|^[A-Z][a-z]\d{8}_[a-z]\d|mir-?\d|let-7|^[A-Z]{1,2}_?\d{5,}/i;
/** The chance that genes of any level would all lie so near one end. */
const BY_CHANCE = 0.1;
/** To turn the values' sign takes more: in plasma, or among secreted proteins, those genes are faint. */
const BY_CHANCE_FOR_CYCLES = 0.01;

function areGenes({ ids, symbols }: AssayedTable): boolean {
  const named = nameGenes(ids, symbols).filter(
    (name, gene) => name.symbols.length > 0 || name.by === "ensembl" || PROBE.test(ids[gene].trim()),
  );
  return named.length > ids.length / 2;
}

/** The abundant genes need the fewest cycles, and have the highest logarithms. */
function kindByAbundance(table: AssayedTable): Assay["kind"] {
  const names = nameGenes(table.ids, table.symbols).map(({ symbols }) => symbols.at(0));
  const levels = range(table.genes).map((gene) => mean(geneValues(table, gene)) ?? Number.NaN);
  const isPlasma = names[maxIndex(levels)] === "ALB";
  const below = range(table.genes)
    .filter((gene) => ABUNDANT.test(names[gene] || table.ids[gene]) && !Number.isNaN(levels[gene]))
    .map((gene) => (levels.filter((level) => level < levels[gene]).length + 0.5) / table.genes);
  if ((max(below) ?? 1) ** below.length <= BY_CHANCE_FOR_CYCLES && !isPlasma) return "ct";
  return (1 - (min(below) ?? 0)) ** below.length <= BY_CHANCE ? "log" : "log-or-ct";
}

/** By id, or else every probe of a symbol. */
function findReferenceGenes(table: AssayedTable, named: readonly string[]): number[] {
  const [own, typed] = [nameGenes(table.ids, table.symbols), nameTypedGenes(named)];
  const measured = range(table.genes).filter((gene) => mean(geneValues(table, gene)) !== undefined);
  const found = named.map((name, place) => {
    const byId = measured.filter((gene) => fold(table.ids[gene]) === fold(name));
    return byId.length > 0 ? byId : measured.filter((gene) => own[gene].key === typed[place].key);
  });
  const unknown = named.filter((_, place) => found[place].length === 0);
  if (unknown.length > 0) throw new InputError(`The table has no values for ${list(unknown)} (--reference-genes).`);
  return [...new Set(found.flat())].sort((first, second) => first - second);
}
