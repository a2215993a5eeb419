import { createHash } from "node:crypto";
import { relative } from "node:path";
import { Document, visit } from "yaml";
import type { Entry } from "../entry.ts";
import { isLocal } from "../expand-sources.ts";
import { tidy } from "../labels.ts";
import { list, quote } from "../wording.ts";
import type { Finding } from "./judge-series.ts";
import { describeTally } from "./tally.ts";

const SEAL = "# While it matches this hash, `matryoshka find` may replace this file: ";

const sealed = (text: string): string =>
  `${text}${SEAL}${createHash("sha256").update(text).digest("hex").slice(0, 12)}\n`;

export const isUnedited = (catalog: string): boolean => catalog === sealed(catalog.slice(0, catalog.lastIndexOf(SEAL)));

/** GEO's text must stay within its comment. */
const comment = (text: string): string => `# ${tidy(text)}`;

/** A catalog for a person to review, whose paths start from `folder`. */
export function catalogText(question: string, findings: readonly Finding[], folder: string): string {
  const of = (status: Finding["status"]): Finding[] => findings.filter((finding) => finding.status === status);
  const item = (finding: Finding, mark = ""): string[] => [
    ...commentsOn(finding).map((line) => `  ${comment(line)}`),
    ...(finding.entry ? entryLines(finding.entry, folder) : []).map((line) => `  ${mark}${line}`),
    "",
  ];
  const unsure = of("unsure").flatMap((finding) => item(finding, "# "));
  const lines = [
    `# The series of GEO that compare ${quote(question)} with controls.`,
    "# Rules chose these labels from the series' annotations. Review them, then give this file to `matryoshka run`.",
    ...describeTally(findings).map((line) => `# ${line}`),
    "",
    "datasets:",
    ...of("proposed").flatMap((finding) => item(finding)),
    ...(unsure.length > 0
      ? ["  # Unsure. To use one, uncomment its entry, and settle its label and classes.", ""]
      : []),
    ...unsure,
    ...(of("none").length > 0 ? ["# Skipped:"] : []),
    ...of("none").map(({ accession, platform = "", why }) =>
      comment(`${accession} ${platform}: ${why}`.replace(" :", ":")),
    ),
    "",
  ];
  return sealed(lines.join("\n"));
}

function commentsOn({ accession, title, why, status, choices = [] }: Finding): string[] {
  const heading = [accession, title].filter(Boolean).join(": ");
  if (status === "proposed") return [heading, why];
  const valuesOf = ({ values }: (typeof choices)[number]): string =>
    list(
      values.map(({ name, size }) => `${quote(name)} (${size})`),
      String,
    );
  return [heading, why, ...choices.map((choice) => `Choice ${quote(choice.label)}: ${valuesOf(choice)}`)];
}

function entryLines(entry: Entry, folder: string): string[] {
  const source = isLocal(entry.source) ? relative(folder, entry.source) : entry.source;
  const document = new Document([{ ...entry, source }], { aliasDuplicateObjects: false });
  visit(document, {
    Seq(key, node) {
      node.flow = key === "value";
    },
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false }).trimEnd().split("\n");
}
