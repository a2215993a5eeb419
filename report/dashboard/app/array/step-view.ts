import type { JSX } from "preact";
import type { Overview } from "../../payloads.ts";
import type { OpenedArray } from "./opened-array.ts";

export interface ViewProps {
  opened: OpenedArray;
  overview: Overview;
}

/** A section of an array's page. */
export interface StepView {
  id: string;
  title: string;
  lead?: string;
  /** If this step did not run, the section says so in place of its content. */
  step?: string;
  /** Default: in every screening, and not for `models`, `compare` or `diagnose`. */
  shows?(props: ViewProps): unknown;
  Content(props: ViewProps): JSX.Element | null | undefined;
}
