// What a panel says of samples that it should, and should not, call: npx tsx bench/new-samples.ts QUESTION_STUDY.csv.gz...
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { gunzipSync } from "node:zlib";
import { cross, range } from "d3-array";
import { namesToMatch } from "../catalog/genes/name-genes.ts";
import { findPanel } from "../library/find-panel.ts";
import type { PanelModel } from "../methods/panels/model.ts";
import { selectSamples } from "../numerics/matrix.ts";
import { seededRandom } from "../numerics/random.ts";
import { evenlySpaced } from "../numerics/vectors.ts";
import { applyToCohort, panelPrediction } from "../steps/cohort/predict-by-panel.ts";

const FOREIGN_SAMPLES = 3;
const HELD_OUT_SHARE = 0.25;
const SMALLEST_COHORT = 8;

/** In the CuMiDa layout. Studies of one question share the start of their names, and their two classes. */
function readStudy(path: string) {
  const lines = gunzipSync(readFileSync(path)).toString().trim().split(/\r?\n/);
  const [header, ...cells] = lines.map((line) => line.split(","));
  const [genes, rows] = [header.slice(2), cells.map((row) => row.slice(2).map(Number))];
  const values = Float64Array.from(genes.flatMap((_, gene) => rows.map((row) => row[gene])));
  const table = { samples: rows.length, genes: genes.length, values };
  const name = basename(path).split(".")[0];
  return {
    name,
    question: name.split("_")[0],
    genes,
    rows,
    table,
    labels: cells.map((row) => row[1]),
    names: namesToMatch(genes),
  };
}
type Study = ReturnType<typeof readStudy>;

async function train({ genes, rows, labels }: Study, samples: number[]): Promise<PanelModel> {
  const input = { genes, rows: samples.map((one) => rows[one]), labels: samples.map((one) => labels[one]) };
  const { panel } = await findPanel(input);
  if (!panel) throw new Error("A study gave no panel.");
  return panel.model;
}

function classesCalled(model: PanelModel, { table, names }: Study, samples: number[]) {
  const actual = samples.map(() => undefined);
  const cohort = {
    ...{ name: "", matrix: "", notes: [], published: [], rescale: false, design: {} },
    table: selectSamples(table, samples),
    names,
    samples: samples.map(String),
    labels: samples.map(() => ""),
    classes: model.classes,
    actual,
    judged: actual,
  };
  const { answers } = panelPrediction(applyToCohort(model, cohort), cohort, "");
  return new Set(answers.flatMap(({ label }) => label ?? [])).size;
}

const studies = process.argv.slice(2).map(readStudy);
const tallies = new Map<string, boolean[]>();
const tally = (what: string, holds: boolean) => tallies.set(what, [...(tallies.get(what) ?? []), holds]);

for (const study of studies) {
  const shuffled = seededRandom(1, study.name).shuffled(range(study.rows.length));
  const heldOut = shuffled.splice(0, Math.round(HELD_OUT_SHARE * shuffled.length));
  const model = await train(study, shuffled);
  const others = studies.filter((other) => other !== study);
  for (const sample of heldOut) tally("lone own samples called", classesCalled(model, study, [sample]) > 0);
  for (const other of others) {
    for (const sample of evenlySpaced(range(other.rows.length), FOREIGN_SAMPLES)) {
      tally("lone foreign samples called", classesCalled(model, other, [sample]) > 0);
    }
  }
  const peers = others.filter(({ question }) => question === study.question);
  for (const [peer, label] of cross(peers, model.classes)) {
    const samples = range(peer.rows.length).filter((sample) => peer.labels[sample] === label);
    if (samples.length >= SMALLEST_COHORT) tally("cohorts of one class split", classesCalled(model, peer, samples) > 1);
  }
  for (const peer of peers) {
    tally("unlabelled cohorts of two classes called", classesCalled(model, peer, range(peer.rows.length)) > 0);
  }
}
for (const [what, all] of tallies) console.log(`${what}: ${all.filter(Boolean).length} of ${all.length}`);
