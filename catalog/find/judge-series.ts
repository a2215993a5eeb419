import { range } from "d3-array";
import type { Field } from "../dataset.ts";
import type { Entry } from "../entry.ts";
import { attributeOf, otherMeasurement, SINGLE_CELLS } from "../formats/bulk-expression.ts";
import { readCharacteristics } from "../formats/characteristics.ts";
import { type Attributes, geoFields } from "../formats/geo-fields.ts";
import { type SeriesHead, sampleAttributes } from "../formats/series-head.ts";
import { entrySettings, type Proposal } from "../labeller/proposal.ts";
import { proposeLabels } from "../labeller/propose.ts";
import { fold, tidy } from "../labels.ts";
import { count } from "../wording.ts";
import type { FoundRow } from "./finding.ts";

export interface Question {
  question: string;
  organism: string;
  minSamples: number;
}

/** A series on one platform: the head of its matrix, or of each part. */
export interface SeriesFile {
  /** What an entry would name. */
  source: string;
  name: string;
  accession: string;
  heads: SeriesHead[];
}

export interface Finding extends FoundRow, Partial<Pick<Proposal, "where" | "choices">> {
  /** For an unsure one, a start. */
  entry?: Entry & { name: string };
  /** The accessions on each side. */
  members?: { cases: string[]; controls: string[] };
}

/** With what tells which series hold the same samples. */
export interface JudgedSeries {
  accession: string;
  samples: string[];
  superSeries: string[];
  findings: Finding[];
}

type Reason = { cause: string; why: string };

/** GEO has had a field for this only since 2022. A "single-cell suspension" is how bulk cells are sorted, too. */
const SINGLE_CELL_WORDS =
  /single[- ](cell|nucle\w+)\W+(rna|seq|transcript|atlas|resolution|gene expression)|\bs[cn]rna|cell ?ranger|10x genomics|drop-?seq/i;
const BULK = /\bbulk\b/i;

export function leftOut(series: Pick<FoundRow, "accession" | "platform" | "title">, reason: Reason): Finding {
  const { accession, platform, title } = series;
  return { accession, platform, title, status: "none", ...reason, cases: [], controls: [] };
}

/** What a series can say to the question, from its annotations alone. */
export function judgeSeries(asked: Question, { source, name, accession, heads }: SeriesFile): JudgedSeries {
  const [{ about }] = heads;
  const [samples, attributes] = [heads.flatMap((head) => head.samples), sampleAttributes(heads)];
  const [title, summary, design] = [about.title, about.summary, about.overall_design].map((lines) => lines.join(" "));
  const series = { accession, title, platform: attributeOf(attributes[0], "platform_id") || undefined };
  const superSeries = about.relation.flatMap((line) => line.match(/^SubSeries of: *(GSE\d+)/i)?.[1] ?? []);
  const judged = (findings: Finding[]): JudgedSeries => ({ accession, samples, superSeries, findings });

  const isUnfit = unfitness(asked, heads[0]);
  const reasons = attributes.map(isUnfit);
  const fit = range(samples.length).filter((sample) => !reasons[sample]);
  if (reasons[0] && fit.length === 0) return judged([leftOut(series, reasons[0])]);
  if (fit.length < asked.minSamples) {
    const why = `It has ${count(fit.length, "sample")}, and --min-samples is ${asked.minSamples}.`;
    return judged([leftOut(series, { cause: "too few samples", why })]);
  }

  const fields = geoFields(attributes).map(
    (field): Field => ({ ...field, values: fit.map((sample) => field.values[sample]) }),
  );
  const proposals = proposeLabels(asked.question, { title, summary, design, organism: asked.organism, fields });
  const idsOf = (places: number[]): string[] => places.map((place) => samples[fit[place]]);
  const unfit = samples.filter((_, sample) => reasons[sample]);
  return judged(
    proposals.map((proposal): Finding => {
      const { samples: sides, ...rest } = proposal;
      const [cases, controls] = [rest.cases, rest.controls].map((values) => asWritten(values, heads));
      const shown = { ...rest, cases, controls, why: `${rest.why[0].toUpperCase()}${rest.why.slice(1)}.` };
      if (proposal.status === "none") return { ...series, ...shown };
      const settings =
        proposal.label === undefined ? {} : entrySettings(asked.question, withoutNamesakes(proposal, asked, fields));
      const own = proposals.length > 1 && proposal.tissue ? `${name}-${proposal.tissue}` : name;
      const entry = { source, name: own, ...settings, ...(unfit.length > 0 && { exclude: unfit }) };
      const members = { cases: idsOf(sides.cases), controls: idsOf(sides.controls) };
      return { ...series, ...shown, entry, members };
    }),
  );
}

/** A program finds these values in the series matrix only if they keep their doubled spaces. */
function asWritten(values: string[], heads: SeriesHead[]): string[] {
  const cells = heads.flatMap(({ spaced }) => spaced);
  const written = [...cells, ...cells.flatMap(readCharacteristics).map(([, value]) => value)];
  return values.map((value) => written.find((text) => tidy(text) === value) ?? value);
}

/** A value that is left out must not join a class for having its name, as "control" beside "healthy" would. */
function withoutNamesakes(proposal: Proposal, { question }: Question, fields: Field[]): Proposal {
  const { label = "", cases, controls, where } = proposal;
  const [taken, names] = [
    [...cases, ...controls],
    [fold(question), "control"],
  ];
  const values = fields.find(({ name }) => name === label)?.values ?? [];
  const hasNamesake = values.some((value) => names.includes(fold(value)) && !taken.includes(value));
  return hasNamesake ? { ...proposal, where: { [label]: taken, ...where } } : proposal;
}

/** Why a sample can't be set beside the expression profiles of other studies, if it can't. */
function unfitness(
  { organism }: Question,
  { about, processing }: SeriesHead,
): (sample: Attributes) => Reason | undefined {
  const other = (measured: string): Reason => ({ cause: "not bulk expression", why: `It holds ${measured}.` });
  const isSmallRna = about.type.some((type) => /^non-coding/i.test(type));
  const isOfGenes = about.type.some((type) => /^expression/i.test(type));
  const ofMethod = [...about.title, ...about.overall_design, ...processing].join(" ");
  const summary = about.summary.join(" ");
  // A summary may only cite single-cell work, which its word "bulk" shows.
  const mayBeCells = SINGLE_CELL_WORDS.test(BULK.test(`${ofMethod} ${summary}`) ? ofMethod : `${ofMethod} ${summary}`);
  const isCalledBulk = about.title.some((title) => BULK.test(title) && !SINGLE_CELL_WORDS.test(title));

  return (attributes) => {
    const measured = otherMeasurement(attributes, about.type);
    if (measured) return other(measured);
    const strategy = attributeOf(attributes, "library_strategy");
    if ((isSmallRna && !isOfGenes) || /^(mi|nc)rna/i.test(strategy)) return other("only non-coding RNA");
    const isSequenced = strategy !== "" || attributeOf(attributes, "type") === "SRA";
    if (isSequenced && mayBeCells && !isCalledBulk && !attributes.some(([, text]) => BULK.test(text))) {
      return other(`${SINGLE_CELLS}, by its own account`);
    }
    const species = attributeOf(attributes, "organism_ch1");
    if (species && fold(species) !== fold(organism)) {
      return { cause: "another organism", why: `Its samples are of ${species}, and --organism is ${organism}.` };
    }
    if (isSequenced || attributeOf(attributes, "data_row_count") !== "0") return undefined;
    return { cause: "no values", why: "Its series matrix has no values." };
  };
}
