import { range } from "d3-array";
import { describe, expect, test } from "vitest";
import { CLASS_SIZE, drawTable, judgeTable, TABLE_KINDS } from "../../bench/assay-tables.ts";
import { chooseAssay } from "../../catalog/choose-assay.ts";
import { kindDescribed } from "../../catalog/stated-assay.ts";
import { twoClasses } from "../../methods/outcomes/two-classes.ts";
import { geneEvidence } from "../../methods/panels/gene-evidence.ts";
import { selectGenes } from "../../numerics/matrix.ts";
import { CANCER_GENES } from "../../steps/known/cancer-genes.ts";
import { alon } from "../support/arrays.ts";

const SYMBOLS = CANCER_GENES.map(({ symbol }) => symbol);
const changed = (table, change) => ({
  ...table,
  values: table.values.map((value, cell) => change(value, Math.floor(cell / table.samples), cell % table.samples)),
});
const drawn = (genes, levels, raised = [0, 0]) => drawTable({ genes, levels, raised }, 1, true);
const chosen = (table, settings = {}, about = {}) =>
  chooseAssay({ ...table, ids: range(table.genes).map((gene) => SYMBOLS[gene] ?? `p${gene}_at`), ...about }, settings);
const evidenceOf = (table, settings?) => geneEvidence({ ...table, ...chosen(table, settings) }, twoClasses(table.y));

describe.each(Object.entries(TABLE_KINDS))("%s", (_, kind) => {
  test("has a signal if one is planted, and otherwise neither a signal nor a panel", () => {
    const planted = drawTable(kind, 2, true);
    expect(judgeTable(planted, 2).verdict).toBe("signal");
    expect(geneEvidence(planted, twoClasses(planted.y)).t[0]).toBeGreaterThan(0);
    const noise = drawTable(kind, 2, false);
    const { verdict, error } = judgeTable(noise, 2, true);
    expect([verdict, error > 30]).toEqual([expect.not.stringMatching("signal"), true]);
    expect(geneEvidence(noise, twoClasses(noise.y)).q.filter((q) => q < 0.01)).toEqual([]);
  });
});

describe("the kind of values", () => {
  const inRange = drawn(60, [20, 33]);
  const withActin = (level) => changed(inRange, (value, gene) => (gene === 0 ? level + value / 100 : value));
  const actin = { ids: ["ACTB", ...SYMBOLS.slice(0, 59)] };
  const gapsWhere = (isLost) => changed(inRange, (value) => (isLost(value) ? Number.NaN : value));
  const says = (description) => ({ stated: { by: "GEO", description } });
  test.each([
    ["log2", drawn(100, [3, 14])],
    ["log", drawn(100, [-1, 1])],
    ["log10", drawn(100, [-1, 1]), says("Normalized log10 ratio (Cy5/Cy3)")],
    ["linear", changed(drawn(100, [3, 14]), (value) => 2 ** value), says("RMA, log2")],
    ["counts", changed(drawn(100, [3, 14]), (value) => 2 ** value), { stated: { by: "salmon", kind: "counts" } }],
    ["log-or-ct", inRange],
    ["log", inRange, { ids: range(60).map((gene) => `metabolite ${gene}`) }],
    ["ct", inRange, says("raw Ct values")],
    ["log", drawn(60, [-3, 3]), says("Ct values as z scores")],
    ["ct", withActin(17), actin],
    ["log", withActin(35), actin],
    ["log-or-ct", withActin(20.5), actin],
    [
      "log-or-ct",
      changed(withActin(17), (value, gene) => (gene === 1 ? 36 + value / 100 : value)),
      { ids: actin.ids.with(1, "ALB") },
    ],
    ["ct", gapsWhere((value) => value > 30)],
    ["log", gapsWhere((value) => value < 23)],
    ["ct", changed(inRange, (value) => (value > 32 ? 40 : value))],
    ["other", drawn(4, [20, 33]), { ids: ["age", "bmi", "length", "width"] }],
  ])("case %# is %s", (kind, table, about = {}) => {
    expect(chosen(table, {}, about).assay.kind).toBe(kind);
  });

  test.each([
    ["log2", "Quantile normalised and log2-transformed"],
    ["log2", "GC-RMA in Bioconductor"],
    ["log10", "LogRatio (base 10)"],
    ["ln", "log e ratio"],
    [undefined, "MAS5. Genes with a log2 fold change over 1 were kept."],
    [undefined, "log10 ratios were converted to log2"],
    [undefined, "Ct values are given as 40 - Ct"],
    [undefined, "Ct values became 2^-ΔΔCt"],
    [undefined, "the catalog 2 of the pharma company"],
  ])("is %s in %j", (kind, description) => expect(kindDescribed(description)).toBe(kind));

  test("that the user names wins, and a contradiction or an unknown gene is named", () => {
    expect(chosen(inRange, { values: "log2" }, says("raw Ct values")).assay).toMatchObject({
      kind: "log2",
      basis: "declared",
    });
    expect(() => chosen(inRange, { values: "ct", transform: "log2" })).toThrow(/--transform log2.*--values ct/);
    expect(() => chosen(inRange, { referenceGenes: [SYMBOLS[0].toLowerCase(), "GAPDH"] })).toThrow(/for "GAPDH" \(/);
  });
});

describe("a gene's evidence", () => {
  const table = drawn(60, [5, 12], [1, 2]);

  test("is the same fold change in any base, and in cycles", () => {
    const { logFoldChange } = evidenceOf(table, { values: "log2" });
    expect(logFoldChange[0]).toBeCloseTo(2, 0);
    const forms = {
      log10: (value) => value * Math.log10(2),
      ln: (value) => value * Math.LN2,
      ct: (value) => 38 - value,
    };
    for (const [values, written] of Object.entries(forms)) {
      expect(evidenceOf(changed(table, written), { values }).logFoldChange[0], values).toBeCloseTo(logFoldChange[0], 9);
    }
  });

  test("survives a gap, names gaps that go with the class, and is absent where nothing was analysed", () => {
    const lacks = [(sample) => sample === 3, (sample) => sample < CLASS_SIZE, (sample) => sample > 2];
    const { q, gaps, skipped } = evidenceOf(
      changed(table, (value, gene, sample) => (lacks[gene]?.(sample) ? Number.NaN : value)),
    );
    expect([q[0] < 1e-6, skipped]).toEqual([true, [2]]);
    expect(gaps.map((own) => [own.gaps, own.q < 0.01])).toEqual([
      [1, false],
      [16, true],
      [29, false],
    ]);
  });

  test("says where levelling turned it round", () => {
    const loaded = changed(
      table,
      (value, gene, sample) =>
        value + (sample < CLASS_SIZE && gene > 1 ? 2 : 0) + (sample < CLASS_SIZE && gene === 1 ? 1 : 0),
    );
    const { logFoldChange, reversed } = evidenceOf(loaded, { referenceGenes: SYMBOLS.slice(50, 60) });
    expect([logFoldChange[1] < -0.5, reversed.includes(1)]).toEqual([true, true]);
    expect(evidenceOf(loaded).reversed).toEqual([]);
  });
});

test("thinning a real table keeps its verdict and its strong genes' directions, on both sides of each threshold", async () => {
  const whole = await alon();
  const { t, q } = evidenceOf(whole);
  for (const genes of [1000, 999, 50, 49]) {
    const table = { ...selectGenes(whole, range(genes)), y: whole.y };
    const own = evidenceOf(table).t;
    expect(range(genes).filter((gene) => q[gene] < 0.01 && t[gene] * own[gene] < 0)).toEqual([]);
    expect(judgeTable({ ...table, ...chosen(table) }, 1).verdict, String(genes)).toBe("signal");
  }
});
