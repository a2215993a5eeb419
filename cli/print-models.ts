import { group, max, mean, min } from "d3-array";
import { count, list } from "../catalog/wording.ts";
import { commonSets } from "../discriminant/compare/common-sets.ts";
import { METHOD_NAMES, METHODS } from "../discriminant/compare/method-names.ts";
import { briefInterval, twoDecimals } from "../page/format.ts";
import { COMPARE_COLUMNS, type ReportedDiscriminant, readDiscriminants } from "../steps/compare/files.ts";
import { MODEL_COLUMNS, type ReportedModel, readModels } from "../steps/models/files.ts";
import { asObject, type Columns } from "../store/csv.ts";
import type { FinishedRun } from "./engine.ts";
import type { PipelineFlags } from "./flags.ts";
import { printArrays } from "./print-arrays.ts";
import { print, printTable } from "./print-table.ts";

const MODELS_SHOWN = 15;

const bounds = (lower: number | undefined, upper: number | undefined): number | string | undefined =>
  lower === undefined || lower === upper ? upper : `${lower}-${upper}`;

const TERMINAL_MODEL_COLUMNS: Columns<ReportedModel> = {
  Variables: ({ names }) => list(names, String),
  MNM: ({ mnm, mnmLower }) => bounds(mnmLower, mnm),
  BGS: ({ bgs }) => bgs || undefined,
  "M1 %": ({ m1 }) => m1,
  "M2 %": ({ m2 }) => m2,
  "95% interval": ({ test }) => briefInterval({ lower: test.lowerEr, upper: test.upperEr }, twoDecimals),
};

export function printModels(finished: FinishedRun, flags: PipelineFlags): Promise<void> {
  return printArrays(finished, flags, {
    read: readModels,
    asJson: (models) => ({ models: models.map((model) => asObject(MODEL_COLUMNS, model)) }),
    print(name, models) {
      const ranked = models.toSorted((first, second) => first.m2 - second.m2);
      const named = ({ names }: ReportedModel): string => `(${list(names, String)})`;
      const bgss = models.filter(({ bgs }) => bgs).map(named);
      const unproven = models.filter(({ mnm, mnmLower }) => mnmLower < mnm).length;
      const lsd = models.filter(({ mnm }) => mnm === 0).length;
      print(`${name}: ${count(models.length, "model")}, ${count(lsd)} LSD. By M2:\n`);
      printTable(TERMINAL_MODEL_COLUMNS, ranked.slice(0, MODELS_SHOWN));
      print(`\nBGSs: ${list(bgss, String) || "none"}. The best model by M2 is ${named(ranked[0])}.`);
      print(
        unproven === 0
          ? "Every MNM is proven."
          : `MNM is given as bounds for ${count(unproven, "model")}. A larger --budget may prove it.`,
      );
      print("M2 tests on samples that were trained on, so it understates the error on new ones.\n");
    },
  });
}

const ONE_SET_COLUMNS: Columns<ReportedDiscriminant> = {
  Discriminant: ({ method }) => METHOD_NAMES[method],
  NM: ({ nm, nmLower }) => bounds(nmLower, nm),
  "Non-zero coefficients": ({ nonZero }) => nonZero,
  Note: ({ note }) => note,
};

/** A row holds one method's results on the same sets, so one that can't fit them all has no mean. */
const MANY_SETS_COLUMNS: Columns<ReportedDiscriminant[]> = {
  Discriminant: ([{ method }]) => METHOD_NAMES[method],
  "Applies to": (sets) => sets.filter(({ nm }) => nm !== undefined).length,
  "With NM 0": (sets) => sets.filter(({ nm }) => nm === 0).length,
  "Mean NM": (sets) => (sets.every(({ nm }) => nm !== undefined) ? mean(sets, ({ nm }) => nm) : undefined),
  "Greatest NM": (sets) => max(sets, ({ nm }) => nm),
  "Non-zero coefficients": (sets) =>
    bounds(
      min(sets, ({ nonZero }) => nonZero),
      max(sets, ({ nonZero }) => nonZero),
    ),
};

export function printComparisons(finished: FinishedRun, flags: PipelineFlags): Promise<void> {
  return printArrays(finished, flags, {
    read: readDiscriminants,
    asJson: (rows) => ({ discriminants: rows.map((row) => asObject(COMPARE_COLUMNS, row)) }),
    print(name, rows) {
      const sets = rows.length / METHODS.length;
      if (sets === 1) {
        const [{ kind, set, genes }] = rows;
        print(`${name}: ${kind ? `${kind}${set}, ` : ""}${count(genes.length, "variable")}\n`);
        printTable(ONE_SET_COLUMNS, rows);
      } else {
        const common = commonSets([...group(rows, ({ kind, set }) => `${kind}${set}`).values()], (own) => own);
        const others = sets > common.length ? `, without ${sets - common.length} that can't separate the classes` : "";
        print(`${name}: ${count(common.length, "set")}${others}\n`);
        printTable(MANY_SETS_COLUMNS, [...group(common.flat(), ({ method }) => method).values()]);
      }
      print("\nNM counts errors on the samples that were fitted, not on new ones.\n");
    },
  });
}
