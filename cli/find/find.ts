import { access, constants, mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { findAmong, findInGeo, UNREAD } from "../../activities/find/find-series.ts";
import { withFinder } from "../../activities/find/finder.ts";
import type { Entry } from "../../catalog/entry.ts";
import { expandSources } from "../../catalog/expand-sources.ts";
import type { Finding } from "../../catalog/find/judge-series.ts";
import { describeTally } from "../../catalog/find/tally.ts";
import { catalogText, isUnedited } from "../../catalog/find/write-catalog.ts";
import { InputError } from "../../catalog/input-error.ts";
import { questionOf } from "../../catalog/sources/question.ts";
import { slug } from "../../catalog/unique-names.ts";
import type { Columns } from "../../store/csv.ts";
import { openStore } from "../../store/store.ts";
import { EXIT } from "../exit.ts";
import { print, printJson, printTable } from "../print-table.ts";
import { watchSearch } from "./watch-search.ts";

interface FindFlags extends Pick<Entry, "organism" | "minSamples" | "refresh"> {
  store: string;
  out?: string;
  json?: boolean;
}

const COLUMNS: Columns<Finding> = {
  Series: ({ dataset }) => dataset,
  Contrast: ({ contrast }) => contrast,
  Label: ({ label }) => label,
  Cases: ({ caseCount }) => caseCount,
  Controls: ({ controlCount }) => controlCount,
};

export async function find(typed: string, sources: string[], flags: FindFlags): Promise<void> {
  const question = questionOf(`find:${typed.replace(/^find:/i, "")}`);
  const out = flags.out ?? (flags.json ? undefined : `${slug(question)}.yaml`);
  // Now, and not after the search.
  if (out !== undefined) await checkCatalogPath(out);
  const given = await expandSources(sources, {});
  const findings = await withFinder(await openStore(flags.store), watchSearch(), flags, async (finder) =>
    sources.length > 0 ? findAmong(question, flags, given, finder) : (await findInGeo(question, flags, finder)).series,
  );
  if (out !== undefined) await writeFile(out, catalogText(question, findings, resolve(dirname(out))));
  if (findings.some(({ cause }) => Object.values(UNREAD).includes(cause ?? ""))) process.exitCode = EXIT.failed;
  if (flags.json) return printJson({ question, series: findings.map(asJson) });
  const proposed = findings.filter(({ status }) => status === "proposed");
  if (proposed.length > 0) printTable(COLUMNS, proposed);
  print(describeTally(findings).join("\n"));
  print(proposed.length > 0 ? `Review ${out}, then: matryoshka run ${out}` : `${out} has each series' reason.`);
}

function asJson({ entry: _, members, label, where = {}, choices = [], ...finding }: Finding): object {
  return { ...finding, label, where, choices };
}

/** A review is never overwritten. */
async function checkCatalogPath(path: string): Promise<void> {
  if (!/\.ya?ml$/i.test(path)) throw new InputError("--out: the catalog's name must end in .yaml.");
  const earlier = await mkdir(dirname(path), { recursive: true })
    .then(() => access(dirname(path), constants.W_OK))
    .then(() => readFile(path, "utf8"))
    .catch(({ code, message }: NodeJS.ErrnoException) => {
      if (code !== "ENOENT") throw new InputError(`--out: ${message}`);
    });
  if (earlier && !isUnedited(earlier)) {
    throw new InputError(
      `${path} has been written or edited by hand, and would be overwritten. Name another with --out.`,
    );
  }
}
