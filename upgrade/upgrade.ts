import type { ArrayPage, Overview } from "../page/payloads.ts";
import type { AnyStep, Figures, Options } from "../steps/index.ts";
import type { RecordCodecs } from "../steps/records.ts";
import type { ArrayResults } from "../steps/results.ts";
import type { Listed } from "../steps/step.ts";
import type { Files } from "../store/csv.ts";

/**
 * How the runs of one earlier version are read. Its `codecs` give today's figures, from which the steps report as for
 * any run. The hooks add what no step makes any more, and replace what the steps gave under the same name.
 */
export interface Upgrade<Own extends Figures = Figures> {
  codecs: RecordCodecs;
  files?(results: ArrayResults<Own, Options>): Promise<Files>;
  page?(results: ArrayResults<Own, Options>): Promise<Partial<ArrayPage>>;
  /** The columns of each of the array's panels, for the search. */
  panelColumns?(results: ArrayResults): Promise<number[][]>;
  /** The Methods sentences of each step that worked otherwise. */
  methods?: Record<string, AnyStep["methods"]>;
  runFiles?(arrays: readonly Listed<Own>[], options: Options): Files;
  overview?(arrays: readonly Listed<Own>[], options: Options): Partial<Overview>;
}
