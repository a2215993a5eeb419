import type { JSX } from "preact";
import type { Cell } from "../store/csv.ts";
import type { OpenedArray } from "./opened-array.ts";
import type { OverviewPart } from "./overview-part.ts";
import type { ArrayPage, Overview, ShownGroup } from "./payloads.ts";

export interface ViewProps {
  opened: OpenedArray;
  overview: Overview;
}

/** Sheets of the supplementary tables by their titles, each as its rows. */
export type Sheets = Record<string, Record<string, Cell>[]>;

/** A section of an array's page. */
export interface StepView extends OverviewPart {
  id: string;
  title: string;
  lead?: string;
  /** If this step did not run, the section says so in place of its content. */
  step?: string;
  /** It needs only the steps that come first, so it shows while the array is still under way. */
  isAnswer?: boolean;
  /** Noise looks convincing in it, so it is folded away unless the array holds a signal. */
  mayMislead?: boolean;
  /** Default: in every screening, and not for `models`, `compare` or `diagnose`. */
  shows?(props: ViewProps): unknown;
  /** Asked only of arrays whose genes are put forward. */
  supplement?(page: ArrayPage): Sheets;
  Content(props: ViewProps): JSX.Element | null | undefined;
}

/** How a group step shows in the overview, and the page of each of its groups. */
export interface GroupStepView {
  step: string;
  Summary(props: { groups: ShownGroup[] }): JSX.Element;
  /** `page` is what the step's `page` gave. */
  Content(props: { group: ShownGroup; page: never; overview: Overview }): JSX.Element | null;
  supplement?(groups: ShownGroup[]): Sheets;
  /** The arrays of a group that has ended. */
  arraysOf(group: ShownGroup): string[];
}
