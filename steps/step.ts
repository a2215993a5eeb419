import type * as z from "zod";
import type { Class } from "../catalog/pairings.ts";
import type { OutcomeKind } from "../methods/outcomes/index.ts";
import type { Columns, Files } from "../store/csv.ts";
import type { ArrayRef, PlannedArray } from "../store/tables/array.ts";
import type { Context } from "../tasks/context.ts";
import type { Task } from "../tasks/task.ts";
import type { DescribedRun, MethodsText } from "./methods-text.ts";
import type { ArrayResults, GroupResults, Kept, Member, Table } from "./results.ts";
import type { Unit } from "./units.ts";

/** A schema's fields. Steps that share an option or a figure share its field. */
type Shape = Record<string, z.ZodType>;
type ValuesOf<Fields extends Shape> = keyof Fields extends never ? object : z.output<z.ZodObject<Fields>>;
export type OptionsOf<Fields extends Shape> = ValuesOf<Fields> & { steps: readonly string[] };
/** Headline figures. Each is absent where its step did not run or does not apply. */
export type FiguresOf<Fields extends Shape> = Partial<ValuesOf<Fields>>;

/** Flat, so that each task picks out the fields that its result depends on. */
export type ArrayJob<Options> = PlannedArray & Options;
export type GroupJob<Options, Figures> = Options & { title: string; arrays: Member<Figures>[] };
export type Size = Pick<ArrayRef, "sampleCount" | "geneCount" | "outcome">;

/** An array as the summary shows it, whether or not it is done. */
export interface Listed<Figures> {
  name: string;
  dataset: string;
  array?: PlannedArray;
  figures?: Figures;
}

/** A task's result, if it is stored. If not, the step's `units` is called again after it has been computed. */
export type Find = <Params extends object, Result>(
  task: Task<Params, Result>,
  params: NoInfer<Params>,
) => Promise<Result | undefined>;

export interface Gathering<Figures> extends Kept {
  context: Context;
  /** The figures of the earlier steps. */
  figures: Figures;
  /** Gets a task's result, computing it if need be, and lists it in the record under `table`. */
  keep<Params extends object, Result>(
    table: Table<Result>,
    task: Task<Params, Result>,
    params: NoInfer<Params>,
  ): Promise<Result>;
}

/** A line under the terminal's table. `arrays` lists those that it applies to, in words. */
export interface Note<Figures> {
  applies(array: Listed<Figures>): unknown;
  text(arrays: string): string;
}

interface Named<Options, Figures> {
  name: string;
  /** It is skipped for an array with another kind of outcome. */
  outcomes: "any" | OutcomeKind[];
  /** Whether `--steps` runs it by default or on request. One that "always" runs can't be named there. */
  chosen: "by default" | "on request" | "always";
  /** Whether these options ask for it, though `--steps` does not. */
  implied?(options: Options): boolean;
  /** The steps that it can't do without, given those chosen so far. */
  needs?(options: Options): string[];
  /** The steps whose figures or results it reads while it is gathered. They must come before it in the list. */
  follows?: string[];
  /** What is wrong with its options, if anything. */
  objection?(options: Options): string | undefined;
  /** Its columns of summary.csv, and of the terminal's table. No two steps may share a heading. */
  columns?: Columns<Listed<Figures>>;
  terminal?: Columns<Listed<Figures>>;
  notes?(options: Options): Note<Figures>[];
  /** What the terminal says of one array, under the table. */
  lines?(array: Listed<Figures>): string[];
  /** Its sentences for the Methods paragraph, if it ran on any array. */
  methods?(run: NoInfer<DescribedRun<Options, Figures>>): MethodsText;
}

/** The hooks that report are called for every record, also of runs without this step. */
export interface Computing<Job, Results, Figures, Page> {
  /** The work that can be shared out now. `gather` computes whatever is not listed, or still missing. */
  units?(job: Job, find: Find): Promise<Unit[]> | Unit[];
  /** Keeps its results, and gives its figures. */
  gather?(job: Job, gathering: Gathering<Figures>): Promise<Figures | undefined> | Promise<void>;
  files?(results: Results): Promise<Files> | Files;
  /** CSV files for the top of the export. The rows of all arrays, or groups, are joined under one header. */
  runFiles?(results: Results): Promise<Files> | Files;
  /** What its view is given. */
  page?(results: Results): Promise<Page>;
}

/** Its `files` go into the array's folder. */
export interface ArrayStep<Options, Figures, Page>
  extends Named<Options, Figures>,
    Computing<ArrayJob<Options>, ArrayResults<Figures, Options>, Figures, Page> {
  scope: "array";
  /** In a long run, such steps are done for every array before the others begin. */
  isAnswer?: boolean;
  /** Roughly, what one core needs. */
  seconds?(size: Size, options: Options): number;
  /** Further cores make it no quicker. */
  isSerial?: boolean;
  /** Refuses an array that is too large for it, before anything is computed. */
  check?(array: Size & { classCount: number }, options: Options): void;
  /** If it is the run's only step: the classes to take together, in place of every pair. */
  together?(classes: Class[], named: string[] | undefined, options: Options): Class[] | undefined;
}

/** It starts when the arrays have ended. Its `files` have paths from the top of the export. */
export interface GroupStep<Options, Figures, Page>
  extends Named<Options, Figures>,
    Computing<GroupJob<Options, Figures>, GroupResults<Figures, Options>, Figures, Page> {
  scope: "group";
  /** To foresee a run's work, it is also asked before the arrays have figures or results. */
  groups(arrays: Member<Figures>[], options: Options): { title: string; arrays: Member<Figures>[] }[];
  /** Roughly, what one core needs for a group of these arrays. */
  seconds?(arrays: readonly Size[]): number;
  /** The bytes that it holds of each array until it ends, beside those of the one that it is reading. */
  bytesHeld?(array: Size): number;
}

/** It works from figures alone and stores nothing, so a run that is under way shows it too. */
export interface RunStep<Options, Figures> extends Named<Options, Figures> {
  scope: "run";
  /** Further figures for each array. */
  across?(arrays: readonly Listed<Figures>[]): Figures[];
  files?(arrays: readonly Listed<Figures>[], options: Options): Files;
}

export type Step<Options, Figures, Page = object> =
  ArrayStep<Options, Figures, Page> | GroupStep<Options, Figures, Page> | RunStep<Options, Figures>;

type None = Record<never, never>;

/** `options` are all that the step reads, and each becomes a flag. `figures` are all that it reads or gives. */
export function defineStep<Options extends Shape = None, Figures extends Shape = None, Page extends object = None>(
  step: Step<OptionsOf<Options>, FiguresOf<Figures>, Page> & { options?: Options; figures?: Figures },
): Step<OptionsOf<Options>, FiguresOf<Figures>, Page> & { options: Options; figures: Figures } {
  return { options: {} as Options, figures: {} as Figures, ...step };
}
