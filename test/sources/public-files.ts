import { gzipSync } from "node:zlib";
import { seededRandom } from "../../numerics/random.ts";

const PROBES = Array.from({ length: 12 }, (_, probe) => `${1000 + probe}_at`);
const lines = (rows) => `${rows.join("\n")}\n`;

/** Synthetic values, sample by sample. Each class has a probe of its own that is high. */
function values(labels, seed) {
  const random = seededRandom(seed);
  return labels.map((label) => PROBES.map((_, probe) => (6 + random.uniform() + (probe === label ? 3 : 0)).toFixed(5)));
}

export const cumidaPath = ({ name, tissue }) => `/cumida/Genes/${tissue}/${name.replace(`${tissue}_`, "")}/${name}.csv`;

/** A narrow synthetic table with the dataset's number of classes. */
export function cumidaTable({ classes, samples, genes }, size = 4 * classes) {
  const labels = Array.from({ length: size }, (_, sample) => sample % classes);
  const rows = values(labels, samples + genes).map((row, sample) =>
    [sample + 1, labels[sample] === 0 ? "normal" : `tumour_${labels[sample]}`, ...row].join(),
  );
  return lines([["samples", "type", ...PROBES].join(), ...rows]);
}

const LABELS = [0, 1, 0, 1, 0, 1, 0, 1];
const SAMPLES = LABELS.map((_, sample) => `GSM${sample + 1}`);
const tabs = (...cells) => cells.flat().join("\t");
const byProbe = (seed) => PROBES.map((_, probe) => values(LABELS, seed).map((row) => row[probe]));

export function seriesText(platform, seed = 1) {
  return lines([
    '!Series_title\t"Synthetic"',
    tabs("!Sample_geo_accession", SAMPLES),
    tabs(
      "!Sample_characteristics_ch1",
      LABELS.map((label) => `"tissue: ${label ? "tumour" : "normal"}"`),
    ),
    tabs(
      "!Sample_platform_id",
      SAMPLES.map(() => platform),
    ),
    "!series_matrix_table_begin",
    tabs("ID_REF", SAMPLES),
    ...byProbe(seed).map((row, probe) => tabs(PROBES[probe], row)),
    "!series_matrix_table_end",
  ]);
}

/** A series' folder as GEO lists it, and its files. */
export function seriesFolder(folder, files) {
  const links = Object.keys(files).map((name) => `<a href="${name}">${name}</a> 2020-01-01 00:00 1.3M`);
  return {
    [folder]: lines(["<html><body><pre>", '<a href="/geo/series/">Parent Directory</a>', ...links, "</pre></html>"]),
    ...Object.fromEntries(Object.entries(files).map(([name, text]) => [folder + name, text && gzipSync(text)])),
  };
}

export function dataSet() {
  const subsets = ["normal", "tumour"].flatMap((name, label) => [
    `^SUBSET = GDS507_${label + 1}`,
    `!subset_description = ${name}`,
    `!subset_sample_id = ${SAMPLES.filter((_, sample) => LABELS[sample] === label)}`,
    "!subset_type = disease state",
  ]);
  const rows = byProbe(2).map((row, probe) => tabs(PROBES[probe], `OWN${probe}`, row));
  const table = ["!dataset_table_begin", tabs("ID_REF", "IDENTIFIER", SAMPLES), ...rows, "!dataset_table_end"];
  return gzipSync(lines(["^DATASET = GDS507", "!dataset_platform = GPL97", ...subsets, ...table]));
}

function platformTable(first, heading, prefix, probes) {
  const rows = probes.map((id, probe) => tabs(id, `${prefix}${probe}`));
  return lines([first, "!platform_table_begin", tabs("ID", heading), ...rows, "!platform_table_end"]);
}

/** Each gives a path and its file. The symbols are `prefix` and the probe's number. */
export const curatedAnnotation = (platform, prefix, probes = PROBES) => ({
  [curatedPath(platform)]: gzipSync(platformTable("^Annotation", "Gene symbol", prefix, probes)),
});
export const submittedAnnotation = (platform, prefix) => ({
  [`/geo/query/acc.cgi?targ=self&acc=${platform}&form=text&view=data`]: platformTable(
    `^PLATFORM = ${platform}`,
    "Gene Symbol",
    prefix,
    PROBES,
  ),
});
export const curatedPath = (platform) =>
  `/geo/platforms/GPL${platform.slice(3, -3)}nnn/${platform}/annot/${platform}.annot.gz`;
