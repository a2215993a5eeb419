import { namesToMatch, nameTypedGenes } from "../../catalog/genes/name-genes.ts";
import { InputError } from "../../catalog/input-error.ts";
import { count, list } from "../../catalog/wording.ts";
import { matchGenes } from "../../methods/preparation/match-genes.ts";
import { keys } from "../../store/keys.ts";
import { readMatrix } from "../../store/read-matrix.ts";
import { type PlannedArray, selectionCodec } from "../../store/tables/array.ts";
import type { Context } from "../../tasks/context.ts";
import { need, resultKey } from "../../tasks/task.ts";
import { PANEL_SET } from "../panels/tables.ts";
import { LARGEST_PANEL, panelSetTask } from "../panels/tasks.ts";
import { readNames } from "./open-cohort.ts";
import type { CohortParams } from "./task.ts";

/** At most one of them. Without any, it is the recommended panel. */
export interface PanelChoice {
  /** From 1. */
  panel?: number;
  size?: number;
  genes?: string[];
}

type Job = PlannedArray & { seed: number };

/** A panel that the user asked for: of the run's own, whose key is `kept`, or fitted now to the stored training table. */
export async function choosePanel(
  job: Job,
  context: Context,
  kept: string | undefined,
  { panel = 1, size, genes }: PanelChoice,
): Promise<{ panel: CohortParams["panel"]; notes: string[] }> {
  if (job.classes.length !== 2) throw new InputError(`${job.name} has no panel: a panel tells two classes apart.`);
  if (genes) return fitOwnGenes(job, context, genes);
  const key = kept ?? (await fitPanels(job, context));
  const set = await context.store.read(key, PANEL_SET.codec);
  if (size !== undefined) {
    if (size > set.bySize.length) {
      throw new InputError(`--panel-size: the largest panel of ${job.name} has ${count(set.bySize.length, "gene")}.`);
    }
    return { panel: { key, among: "bySize", index: size - 1, name: `The panel of ${count(size, "gene")}` }, notes: [] };
  }
  if (panel > set.panels.length) throw new InputError(`--panel: ${job.name} has ${count(set.panels.length, "panel")}.`);
  return { panel: { key, among: "panels", index: panel - 1, name: `Panel ${panel}` }, notes: [] };
}

export async function fitPanels(job: Job & { among?: number[] }, context: Context): Promise<string> {
  await need(context, panelSetTask, job);
  return resultKey(panelSetTask, job);
}

async function fitOwnGenes(job: Job, context: Context, typed: string[]): ReturnType<typeof choosePanel> {
  if (typed.length > LARGEST_PANEL) throw new InputError(`--genes: a panel has at most ${LARGEST_PANEL} genes.`);
  const { store } = context;
  const { matrix, genes: used } = await store.read(keys.selection(job.fullArray), selectionCodec);
  const names = namesToMatch((await readMatrix(store, matrix)).geneIds(), await readNames(store, job.symbols));
  const wanted = {
    genes: typed,
    symbols: nameTypedGenes(typed).map((name) => (name.by === "own" ? undefined : name.key)),
  };
  const columns = matchGenes(wanted, names).map((match) => match.columns.filter((column) => column < used));
  const unknown = typed.filter((_, index) => columns[index].length === 0);
  if (unknown.length > 0) throw new InputError(`--genes: ${job.name} was trained without ${list(unknown)}.`);

  const among = [...new Set(columns.flat())].sort((first, second) => first - second);
  const key = await fitPanels({ ...job, among }, context);
  const [fitted] = (await store.read(key, PANEL_SET.codec)).panels;
  if (!fitted) throw new InputError(`--genes: none of them differs between the classes of ${job.name}.`);
  const chosen = new Set(fitted.genes.map(({ position = 0 }) => position - 1));
  const idle = typed.filter((_, index) => !columns[index].some((column) => chosen.has(column)));
  const notes = [
    "Your genes were weighted on the training table. " +
      "The held-out error there is honest only if you chose them without looking at that table.",
    ...(idle.length > 0 ? [`Left out, as adding nothing to your other genes: ${list(idle)}.`] : []),
  ];
  return { panel: { key, among: "panels", index: 0, name: "Your panel" }, notes };
}
