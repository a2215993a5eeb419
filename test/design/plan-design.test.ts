import { range } from "d3-array";
import { describe, expect, test } from "vitest";
import { DESIGNS, planTable, tableOf } from "../../bench/study-designs.ts";

const each = (count, value) => range(count).map(value);
const halves = (count) => each(count, (sample) => +(sample >= count / 2));
const labels = halves(24);
const inThrees = (name) => each(24, (sample) => name(Math.floor(sample / 3)));
const alike = (levels, spread = 0.8) => ({ labels, factors: [{ levels, spread }] });

/** What was decided, and the counts that follow. */
async function designOf(study, settings = {}, effect = 0) {
  const { array, run } = await planTable(tableOf(study, 1, effect), settings);
  const { patients, batches, verdict } = await run({ steps: ["chance"], shuffles: 19 });
  const from = array.reading.filter(({ role }) => role === "patient" || role === "batch").flatMap(({ names }) => names);
  return { patients, batches, verdict, from, notes: array.notes.join(" ") };
}
const UNCHANGED = { patients: undefined, batches: undefined, verdict: undefined, from: [] };

describe("units", () => {
  test.each([
    ["animal", (group) => `R${group}`],
    ["Pen no.", (group) => (group % 4) + 1],
    ["origin", (group) => `K-${group}`],
    ["nickname", (group) => ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"][group]],
    ["tag", (group) => `${group < 4 ? "wt" : "ko"}_${group % 4}`],
  ])("alike groups within the classes are units, under the name %s", async (column, name) => {
    const study = { ...alike(inThrees(String)), columns: { [column]: inThrees(name) } };
    expect(await designOf(study)).toMatchObject({ patients: 8, batches: undefined, from: [column] });
  });

  test("the samples' ids can show replicates, or pairs, if the values agree", async () => {
    const replicates = each(24, (sample) => `F${Math.floor(sample / 3)}_${"abc"[sample % 3]}`);
    const pairs = each(24, (sample) => `0${30 + (sample % 12)}${"BA"[labels[sample]]}`);
    expect((await designOf({ ...alike(inThrees(String)), ids: replicates })).patients).toBe(8);
    expect((await designOf({ ...alike(each(24, (sample) => sample % 12)), ids: pairs })).patients).toBe(12);
    for (const ids of [replicates, pairs]) expect(await designOf({ labels, ids })).toMatchObject(UNCHANGED);
  });

  test("cages that hold several mice each are the units, if they matter", async () => {
    const [mice, cages] = [2, 4].map((size) => each(24, (sample) => `N${Math.floor(sample / size)}`));
    const columns = { "mouse id": mice, cage: cages };
    expect((await designOf({ ...alike(cages), columns })).patients).toBe(6);
    expect((await designOf({ ...alike(mice), columns })).patients).toBe(12);
  });

  test("two cell lines, each under both conditions, are blocks", async () => {
    const lines = each(24, (sample) => ["HeLa", "A549"][sample % 2]);
    const study = { ...alike(lines, 6), columns: { "cell line": lines } };
    expect(await designOf(study)).toMatchObject({ patients: undefined, batches: 2, from: ["cell line"] });
  });

  test("a few litters that hold both classes are blocks", async () => {
    const litter = each(24, (sample) => `L${sample % 3}`);
    expect(await designOf({ ...alike(litter), columns: { litter } })).toMatchObject({
      patients: undefined,
      batches: 3,
    });
  });

  test.each([
    ["a stage within the cases", "extent", (group) => (group < 4 ? "none" : `E${group}`)],
    ["grades in both classes", "tumour grade", (group) => `G${group}`],
    ["two kinds of each class", "remark", (group) => ["stable", "worse", "partial", "complete"][group >> 1]],
    ["times within each class", "source", (group) => `${group < 4 ? "pbs" : "lps"} ${group % 4}h`],
    ["another name for the class", "cohort", (group) => (group < 4 ? "A" : "B")],
  ])("%s changes nothing, however alike its groups are", async (kind, column, name) => {
    const levels = inThrees(kind.startsWith("times") ? (group) => group % 4 : name);
    expect(await designOf({ ...alike(levels, 0.45), columns: { [column]: inThrees(name) } })).toMatchObject(UNCHANGED);
  });

  test.each([
    ["times", ["0h", "2h", "8h", "24h"]],
    ["treatments", ["vehicle", "low", "high", "both"]],
  ])("%s in the samples' ids are no units, though only one class responds", async (_, parts) => {
    const ids = each(
      24,
      (sample) => `${labels[sample] ? "KO" : "WT"}_${parts[Math.floor(sample / 3) % 4]}_${sample % 3}`,
    );
    expect(await designOf({ ...alike(inThrees((group) => Math.max(group, 3))), ids })).toMatchObject(UNCHANGED);
  });

  test.each([
    ["CMS", (sample) => `CMS${1 + (sample % 4)}`],
    ["MSI", (sample) => sample % 2],
  ])("a subtype of the tumours is no unit, though it is noted for their controls too: %s", async (column, name) => {
    const inTumours = each(24, (sample) => (labels[sample] ? name(sample) : "none"));
    const study = { ...alike(inTumours, 0.45), columns: { [column]: each(24, name) } };
    expect(await designOf(study)).toMatchObject(UNCHANGED);
  });

  test("an animal stays one unit on both sides of a number's median", async () => {
    const columns = { mouse: inThrees((group) => `M${group}`), weight: each(24, (sample) => 20 + ((sample * 7) % 11)) };
    expect((await designOf({ labels, columns }, { label: "weight", outcome: "number" })).patients).toBe(8);
  });

  test("groups that are not alike are no units, even beside a signal", async () => {
    const columns = { box: inThrees((group) => `B${group}`) };
    expect(await designOf({ labels, columns }, {}, 3)).toMatchObject(UNCHANGED);
  });

  test("what the user names wins, but for samples with the same values", async () => {
    const columns = { donor: inThrees((group) => `D${group}`), own: each(24, (sample) => `X${sample}`) };
    const replicates = { ...alike(columns.donor, 5), columns };
    expect(await designOf(replicates, { patient: "none" })).toMatchObject(UNCHANGED);
    expect(await designOf(replicates, { patient: "own" })).toMatchObject({
      patients: 24,
      notes: expect.stringContaining("kept apart"),
    });
    expect((await designOf({ ...alike(columns.donor, 1000), columns }, { patient: "none" })).patients).toBe(8);
  });

  test.each([
    ["control", 16],
    ["0", 16],
    ["pooled", 16],
    ["P9", 5],
  ])("if all controls have the patient id %s, there are %i patients", async (id, patients) => {
    const patient = inThrees((group) => (group < 4 ? id : `P${group}`));
    expect((await designOf({ labels, columns: { patient } })).patients).toBe(patients);
  });

  test.each([
    ["NT", 12],
    ["BA", 12],
    ["CP", undefined],
  ])("patient ids that end in one of %s by class make %s patients", async (letters, patients) => {
    const individual = each(24, (sample) => `03-${100 + (sample % 12)}${letters[labels[sample]]}`);
    expect((await designOf({ labels, columns: { individual } })).patients).toBe(patients);
  });
});

describe("blocks", () => {
  test.each([
    ["Sequencing facility", (label) => ["north", "south"][label]],
    ["site", (label) => ["Turku", "Porto"][label]],
    ["Sentrix_ID", (label, sample) => 9373551000 + 2 * label + (sample % 2)],
    ["year", (label) => 2016 + 3 * label],
    ["when", (label) => ["03/04/2019", "20/11/2019"][label]],
    ["frozen", (label, sample) => `202${label}-01-${String(1 + sample).padStart(2, "0")}`],
  ])("a technical column that is the class confounds it: %s", async (column, value) => {
    const study = { labels, columns: { [column]: labels.map(value) } };
    expect(await designOf(study, {}, 3)).toMatchObject({ verdict: "confounded", from: [column] });
    expect(await designOf(study, { batch: "none" }, 3)).toMatchObject(UNCHANGED);
  });

  test.each([
    ["biopsy site", (label) => ["colon", "liver"][label]],
    ["study", (label) => ["healthy donors", "patients"][label]],
    ["clinic", (label, sample) => (label ? `H${sample % 2}` : "")],
    ["tissue", (label, sample) => ["colon", "liver"][sample === 0 ? 1 : label]],
    ["tumour site", (label) => ["caecum", "sigmoid"][label]],
    ["treatment protocol", (label) => ["saline", "cisplatin"][label]],
    ["KIT", (label) => ["wild type", "mutated"][label]],
    ["title", (_, sample) => `Colon biopsy ${10 + sample}`],
    ["study number", (_, sample) => 2001 + sample],
    ["born", (label, sample) => `19${5 + label}${sample % 10}-01-01`],
    ["date of birth", (label, sample) => `19${5 + label}${sample % 10}-01-01`],
  ])("a column that only looks technical changes nothing: %s", async (column, value) => {
    expect(await designOf({ labels, columns: { [column]: labels.map(value) } }, {}, 3)).toMatchObject(UNCHANGED);
  });

  test("tissues are blocks and no copies, by name or by their values", async () => {
    const levels = each(24, (sample) => ["skin", "gut", "eye"][sample % 3]);
    const inTissues = { patients: undefined, batches: 3 };
    expect(await designOf(alike(levels, 8))).toMatchObject({ ...inTissues, from: ["clusters"] });
    expect(await designOf({ ...alike(levels, 8), columns: { part: levels } })).toMatchObject({ from: ["part"] });
    const small = each(24, (sample) => `area ${sample % 6}`);
    const named = { ...alike(small, 8), columns: { "brain region": small } };
    expect(await designOf(named)).toMatchObject({ patients: undefined, batches: 6 });
  });

  test("in a targeted panel, a subgroup of both classes is no block, even if it moves most genes", async () => {
    const subgroups = each(24, (sample) => sample % 2);
    expect(await designOf(alike(subgroups, 1.3))).toMatchObject(UNCHANGED);
  });

  test("a number whose median is its highest value still has two halves", async () => {
    const columns = {
      day: each(24, (sample) => `2020-01-0${1 + (sample % 2)}`),
      purity: each(24, (sample) => Math.min(100, 80 + 2 * sample)),
    };
    expect((await designOf({ labels, columns }, { label: "purity", outcome: "number" })).from).toEqual([]);
  });

  test("classes far apart, with a few labels wrong, are no blocks", async () => {
    const truth = halves(60);
    const mislabelled = truth.map((label, sample) => (sample % 10 ? label : 1 - label));
    expect(await designOf({ labels: mislabelled, factors: [{ levels: truth, spread: 2 }] })).toMatchObject(UNCHANGED);
  });
});

describe("sex", () => {
  const leaning = labels.map((label, sample) => (sample % 6 ? label : 1 - label));
  const recorded = (maleness) => maleness.map((male) => "FM"[male]);

  test("an imbalance is allowed for, whether the genes show it or the sheet", async () => {
    expect(await designOf({ labels, maleness: leaning })).toMatchObject({ batches: 2, from: ["sex"] });
    expect(await designOf({ labels, columns: { Gender: recorded(leaning) } })).toMatchObject({ batches: 2 });
    expect((await designOf({ labels, maleness: labels })).verdict).toBe("confounded");
  });

  test("nothing is done where the sexes are even, or are the question", async () => {
    expect(await designOf({ labels, maleness: each(24, (sample) => sample % 2) })).toMatchObject(UNCHANGED);
    expect(await designOf({ labels, maleness: labels, classNames: ["women", "men"] })).toMatchObject(UNCHANGED);
  });

  test("tumours that lose the Y chromosome, or XIST, are not of the other sex", async () => {
    const men = labels.map((label) => ({ y: 1 - label, xist: 0 }));
    const women = labels.map((label) => ({ y: 0, xist: 1 - label }));
    for (const maleness of [men, women]) expect(await designOf({ labels, maleness })).toMatchObject(UNCHANGED);
  });

  test("nor are they where XIST is never seen, or is not in the table and the sheet has only men", async () => {
    const maleness = labels.map((label) => ({ y: 1 - label, xist: 0 }));
    const rows = tableOf({ labels, maleness }, 1)
      .split("\n")
      .map((row) => row.split(","));
    const xist = rows[0].indexOf("XIST");
    const unseen = rows.map((row, line) => (line > 0 ? row.with(xist, "0") : row)).join("\n");
    const absent = (sex) => tableOf({ labels, maleness, columns: { sex } }, 1).replace("XIST", "LOC1");
    const isBlocked = async (table) => (await planTable(table)).array.batches !== undefined;
    expect(await isBlocked(unseen)).toBe(false);
    expect(await isBlocked(absent(labels.map(() => "M")))).toBe(false);
    expect(await isBlocked(absent(labels.map(() => "")))).toBe(true);
  });

  test("markers without a gap between two groups are not read", async () => {
    const maleness = each(24, (sample) => 0.5 + 4 * (sample / 23 - 0.5) ** 3 + 0.5 * (sample / 23 - 0.5));
    expect(await designOf({ labels, maleness })).toMatchObject(UNCHANGED);
  });

  test.each([
    ["words", (male) => ["female", "Male"][male]],
    ["codes", (male) => 2 - male],
  ])("a sample whose recorded sex is wrong is named, in %s", async (_, write) => {
    const maleness = each(24, (sample) => sample % 2);
    const sex = maleness.with(4, 1).map(write);
    const { notes } = await designOf({ labels, maleness: maleness.with(7, { y: 0, xist: 0 }), columns: { sex } });
    expect(notes).toContain('disagrees with XIST and the Y genes for "S5": ');
  });
});

test.each([
  "8 tanks, numbered within each class",
  "two unnamed tissues that lean to a class",
  "sexes that lean to a class",
])("%s: noise is no signal, and a signal is found", async (name) => {
  const options = { steps: ["chance", "panels"], shuffles: 199 };
  const [noise, planted] = await Promise.all([0, 3].map((effect) => planTable(tableOf(DESIGNS[name], 2, effect))));
  expect((await noise.run(options)).verdict).not.toBe("signal");
  expect((await planted.run(options)).verdict).toBe("signal");
});
