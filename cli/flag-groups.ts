import type { Command } from "commander";

/** The headings of a long help, each with its flags, in the order shown. */
const GROUPS: Record<string, string[]> = {
  "Everyday:": [
    "out",
    "contrast",
    "samples",
    "label",
    "control",
    "patient",
    "batch",
    "annotation",
    "panel-size",
    "detach",
  ],
  "Survival, several classes and numbers:": ["time", "event", "pairings", "outcome"],
  "Which samples:": ["classes", "where", "exclude", "set-aside"],
  "GEO and other databases:": ["organism", "min-samples", "tissue", "platform", "refresh"],
  "What the values are:": ["values", "reference-genes", "transform", "impute", "preselected"],
  "Unusual files:": ["layout", "sheet", "measure", "as-genes", "not-genes", "layer", "cell-type"],
  "Further evidence:": ["adjust", "signatures", "known-genes", "shuffles"],
  "Shinmura's gene sets:": ["genes", "max-sets", "loops", "bgs-in-sm", "folds", "ward-sets"],
  "Running:": ["steps", "seed", "store", "threads", "json"],
};

const ORDER = Object.values(GROUPS).flat();

/** Call it once the command has all its flags. Those that are not listed here keep their headings, and come last. */
export function groupFlags(command: Command): Command {
  for (const option of command.options) {
    const heading = Object.keys(GROUPS).find((own) => GROUPS[own].includes(option.name()));
    if (heading) option.helpGroup(heading);
  }
  const place = (name: string): number => (ORDER.includes(name) ? ORDER.indexOf(name) : ORDER.length);
  // Commander shows the groups in the order of their first flags.
  return Object.assign(command, { options: command.options.toSorted((a, b) => place(a.name()) - place(b.name())) });
}
