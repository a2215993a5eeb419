import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, test } from "vitest";
import { geoStandIn, matrixFolder } from "../find/geo-stand-in.ts";
import { example, filesIn, matryoshka, scratch } from "../support/command.ts";

/** Each walk's commands, the output that it quotes under each, and the exported files that its text names. */
const WALKS = readFileSync("docs/walks.md", "utf8")
  .split(/^## /m)
  .slice(1)
  .map((text) => ({
    title: text.split("\n")[0],
    blocks: text.match(/^```sh$/gm).length,
    steps: [...text.matchAll(/^```sh\n([^`]*)```\n\n```\n([^`]*)```/gm)].map(([, command, output]) => ({
      words: command.trim().split(/[\s\\]+/),
      quoted: output.trim().split("\n"),
    })),
    files: [...text.matchAll(/`([\w/]+\/\w+\.(?:csv|html))`/g)].map(([, path]) => path),
  }));

/** The width of a column does not count, nor what follows "…". */
const squeezed = (line) => line.trim().replace(/\s+/g, " ");
const isQuoted = (quote, line) => (quote.endsWith("…") ? line.startsWith(quote.slice(0, -1)) : line === quote);

// One folder and so one store for all walks, as a reader has.
const cwd = scratch();
let geo = null;

beforeAll(async () => {
  symlinkSync(example(""), join(cwd, "examples"));
  geo = await geoStandIn([]);
  for (const name of filesIn(example("simulated/geo"))) {
    const matrix = readFileSync(example(`simulated/geo/${name}`), "utf8");
    const cells = (key) => matrix.match(new RegExp(`^!${key}\t"(.*)"`, "m"))[1].split('"\t"');
    const [[accession], [title]] = [cells("Series_geo_accession"), cells("Series_title")];
    geo.add({ accession, title, platforms: [{ samples: cells("Sample_geo_accession") }] });
    geo.files[`${matrixFolder(accession)}${name}.gz`] = gzipSync(matrix);
  }
});
afterAll(() => geo.close());

test.each(WALKS)("the walk $title gives what it quotes", async ({ blocks, steps, files }) => {
  expect(steps).toHaveLength(blocks);
  for (const { words, quoted } of steps) {
    expect(words[0]).toBe("matryoshka");
    // A second thread costs seconds to start, and changes no result.
    const threads = ["run", "replicate"].includes(words[1]) ? ["--threads", "1"] : [];
    const { status, stdout, stderr } = await matryoshka([...words.slice(1), ...threads], { cwd, env: geo.env });
    expect(status, stderr).toBe(0);
    const lines = stdout.split("\n").map(squeezed);
    const missing = quoted.map(squeezed).filter((quote) => !lines.some((line) => isQuoted(quote, line)));
    expect(missing, stdout).toEqual([]);
  }
  expect(files.filter((path) => !existsSync(join(cwd, path)))).toEqual([]);
});

test("the help of run has the everyday flags first, and every flag under a heading", async () => {
  const { stdout } = await matryoshka(["run", "--help"]);
  const [, , , first, ...others] = stdout.trim().split("\n\n");
  expect(first).toMatch(/^Everyday:\n {2}--out .*--samples .*--label /s);
  expect(others.at(-1)).toMatch(/^Options:\n {2}-h, --help .*$/);
});
