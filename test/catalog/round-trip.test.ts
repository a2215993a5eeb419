import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { writers } from "../../bench/writers.ts";
import { essence, lines, read } from "./reading.ts";

const awkward = fc.constantFrom(
  "NA",
  "007",
  "7",
  "2-Sep",
  "1e5",
  "null",
  "a,b",
  "a;b",
  'a"b',
  "it's",
  "=1+1",
  "é 中",
  "50%",
);
const value = fc.oneof(
  { weight: 4, arbitrary: fc.double({ min: -1e9, max: 1e9, noNaN: true }).map((number) => number + 0) },
  { weight: 4, arbitrary: fc.integer({ min: -500, max: 50_000 }) },
  { weight: 1, arbitrary: fc.constant(Number.NaN) },
);

const datasets = fc
  .record({
    samples: fc.uniqueArray(fc.oneof(awkward, fc.stringMatching(/^S[0-9]{1,3}$/)), { minLength: 6, maxLength: 10 }),
    genes: fc.array(fc.oneof(awkward, fc.stringMatching(/^[0-9]{1,4}_at$/)), { minLength: 1, maxLength: 8 }),
    classes: fc.shuffledSubarray(["tumor", "normal", "stage II", "1", "2", "ER+"], { minLength: 2, maxLength: 2 }),
  })
  .chain(({ samples, genes, classes }) =>
    fc.record({
      samples: fc.constant(samples),
      genes: fc.constant(genes),
      labels: fc.shuffledSubarray(
        samples.map((_, sample) => classes[sample % 2]),
        { minLength: samples.length },
      ),
      order: fc.shuffledSubarray([...samples.keys()], { minLength: samples.length }),
      columns: fc.tuple(...genes.map(() => fc.tuple(...samples.map(() => value)))),
    }),
  )
  // One plain decimal keeps 1.234 from being ambiguous, which is refused.
  .map((dataset) => ({ ...dataset, columns: dataset.columns.with(0, dataset.columns[0].with(0, 0.5)) }));

const dialects = fc.record({
  delimiter: fc.constantFrom(",", ";", "\t"),
  newline: fc.constantFrom("\n", "\r\n", "\r"),
  quotes: fc.boolean(),
  mark: fc.constantFrom(".", ","),
  missing: fc.constantFrom("", "NA", "NaN", "null"),
  encoding: fc.constantFrom("utf8", "utf16le"),
  title: fc.boolean(),
  gzip: fc.boolean(),
});

/** GEO's own files have accessions for samples, and each probe once. */
const asInGeo = (dataset) => ({
  ...dataset,
  samples: dataset.order.map((number) => `GSM${number}`),
  genes: dataset.genes.map((gene, index) => `${gene}${index}_`),
});

test.each(Object.keys(writers))("what is written as %s reads back", async (format) => {
  const property = fc.asyncProperty(
    format.startsWith("SOFT") ? datasets.map(asInGeo) : datasets,
    dialects,
    async (dataset, dialect) => {
      const [content, options] = await writers[format](dataset, dialect);
      const result = await read(dialect.gzip ? gzipSync(content) : content, { ...options, asGenes: dataset.genes });
      expect(essence(result)).toEqual(essence({ ...dataset, values: dataset.columns.flat() }));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test("decimals of every length get the bits that Number() gives them", async () => {
  const decimals = fc.stringMatching(/^-?[0-9]{0,12}\.?[0-9]{1,12}(e-?[0-9])?$/, { size: "max" });
  const cells = ["0.5", ...fc.sample(decimals, { seed: 1, numRuns: 10_000 })];
  const { values } = await read(lines([["gene", "A"], ["type", "x"], ...cells.map((cell) => ["g", cell])]));
  expect([...values]).toEqual(cells.map(Number));
});

test("a line gives the same values or the same fault whether or not its cells are quoted", async () => {
  const cells = fc.array(fc.stringMatching(/^[-.,0-9eNAx ]{0,5}$/), { minLength: 1, maxLength: 3 });
  const property = fc.asyncProperty(fc.constantFrom("0.5", "0,5", "5"), cells, async (first, row) => {
    const top = `samples;type;g;h\n${`A;x;${first};1\n`.repeat(3)}`;
    const outcome = (line) => read(`${top}B;y;${line.join(";")}\n`).then(essence, ({ message }) => message);
    expect(await outcome(row)).toEqual(await outcome(row.map((cell) => `"${cell}"`)));
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
