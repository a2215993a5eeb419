import type { JSX } from "preact";
import { whole } from "./format.ts";
import type { OpenedArray } from "./opened-array.ts";
import type { Overview, ShownArray } from "./payloads.ts";
import type { Figures } from "./step-data.ts";
import { twoLines } from "./ui/cells.tsx";
import type { Column } from "./ui/column.ts";
import type { Fact } from "./ui/facts.tsx";

export type ArrayColumn = Column<ShownArray>;

/** A step's columns of the overview, by where they stand, from left to right. */
export interface OverviewColumns {
  /** Known before an array has ended. */
  answers?: (ArrayColumn | false)[];
  counts?: (ArrayColumn | false)[];
  /** Each is shown only if some array has a value for it. */
  results?: ArrayColumn[];
  details?: (ArrayColumn | false)[];
  /** Its answers say enough, so every step's details are shown only on request. */
  hidesDetails?: boolean;
}

/** What a step shows outside its own section. */
export interface OverviewPart {
  /** `ran`: whether the run has all of these steps. */
  columns?(ran: (...steps: string[]) => boolean, arrays: ShownArray[]): OverviewColumns;
  /** A few words each, for the column "Watch for". */
  warnings?(figures: Figures): (string | false)[];
  /** For the card at the top of an array's page. */
  facts?(opened: OpenedArray): Fact[];
  /** Above the overview's table of arrays, and below it. `arrays` are those that pass the filters. */
  Above?(props: { overview: Overview }): JSX.Element | false;
  Below?(props: { overview: Overview; arrays: ShownArray[] }): JSX.Element | false;
}

/** A column of summary.csv, so that the page and the file can't differ. */
export function summaryColumn(key: string, label: string, help: string, format?: ArrayColumn["format"]): ArrayColumn {
  return { key, label, help, format, value: ({ summary }) => summary[key] };
}

/** A count, with a small line under it. */
export function withNote(
  column: ArrayColumn,
  note: (figures: Figures, state: ShownArray) => string | false | undefined,
): ArrayColumn {
  return {
    ...column,
    cell: (state) => twoLines(whole(column.value(state) as number), note(state.figures ?? {}, state)),
  };
}

type NumberFigure = {
  [Name in keyof Figures]-?: Figures[Name] extends number | undefined ? Name : never;
}[keyof Figures];

export function figureColumn(figure: NumberFigure, label: string, help: string, format = whole): ArrayColumn {
  return { label, help, format, value: ({ figures }) => figures?.[figure] };
}
