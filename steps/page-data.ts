import type { CohortSet } from "./cohort/tables.ts";
import type { Method1Row } from "./cv/tables.ts";
import type { Figures as AllFigures, StepPages } from "./index.ts";
import type { IntervalsRow } from "./intervals/step.ts";
import type { KnownRow } from "./known/step.ts";
import type { RunOptions } from "./options.ts";

declare module "../page/step-data.ts" {
  interface StepData {
    options: RunOptions;
    figures: AllFigures;
    pages: StepPages;
    /** What later steps found out about one gene set. */
    setDetails: Partial<Pick<Method1Row, "train" | "test">> & {
      known?: KnownRow;
      intervals?: IntervalsRow;
      cohort?: Omit<CohortSet, "scores"> & { scores: (number | null)[] };
    };
  }
}
