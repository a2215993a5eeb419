import { briefProbability, count } from "../catalog/wording.ts";
import { interval, measured, oneDecimal } from "../page/format.ts";
import type { RunState } from "../report/run-state.ts";
import { pooledSentences } from "../steps/pooled/wording.ts";
import { CONTRAST_COLUMNS, contrastFolder } from "../steps/replication/files.ts";
import { jointGenesSentence } from "../steps/replication/joint-genes.ts";
import type { ContrastFigures } from "../steps/replication/tables.ts";
import { yardstickSentences } from "../steps/signatures/wording.ts";
import { asObject, type Columns } from "../store/csv.ts";
import { print, printTable } from "./print-table.ts";

const LEFT_OUT_COLUMNS: Columns<ContrastFigures["arrays"][number]> = {
  "Left out": ({ array }) => array,
  Genes: ({ panelSize }) => panelSize,
  "Balanced error %": ({ balancedError }) =>
    balancedError && `${oneDecimal(balancedError.value)} (${interval(balancedError)})`,
  AUC: ({ auc }) => auc && measured(auc),
  Findings: ({ findings }) => findings.join(", ") || undefined,
};

function contrastsOf({ groups }: RunState): (ContrastFigures & { name: string; title: string })[] {
  return groups.flatMap(({ name, title, figures }) => (figures?.contrast ? { ...figures.contrast, name, title } : []));
}

/** For `--json`: the rows of contrasts.csv. */
export function contrastRows(state: RunState): object[] {
  return contrastsOf(state).map((contrast) => asObject(CONTRAST_COLUMNS, contrast));
}

export function printContrasts(state: RunState): void {
  for (const { title, figures: { pooled } = {} } of state.groups) {
    if (!pooled) continue;
    print(
      `\n${title}, in ${pooled.studies === 1 ? "1 study" : `${pooled.studies} studies`}: ${pooled.verdict ?? "no verdict"}`,
    );
    for (const sentence of pooledSentences(pooled)) print(sentence);
  }
  for (const contrast of contrastsOf(state)) {
    const { name, title, classes, studies, verdict, p, panel, balancedError, arrays, notes } = contrast;
    const where = studies === 1 ? "1 study" : `${studies} studies`;
    const chance = verdict && p !== undefined ? ` (p = ${briefProbability(p)})` : "";
    print(`\n${title}, ${classes.join(" against ")} in ${where}: ${verdict ?? "no verdict"}${chance}`);
    if (verdict) printTable(LEFT_OUT_COLUMNS, arrays);
    if (verdict === "fails") print("Take no gene from this contrast.");
    else if (verdict && balancedError !== undefined) {
      print(`Joint panel of ${count(panel.length, "gene")}: ${panel.join(", ")}. See ${contrastFolder(name)}.`);
      const error = `Chosen in the same way without each study, it errs ${oneDecimal(balancedError)}% there on average.`;
      print([error, jointGenesSentence(contrast) ?? []].flat().join(" "));
      for (const sentence of yardstickSentences(contrast.yardsticks ?? [])) print(sentence);
    }
    for (const note of notes) print(note);
  }
}
