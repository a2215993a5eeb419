import type { GroupStepView, StepView } from "../page/step-view.ts";
import { calibrationView } from "./calibration/view.tsx";
import { cohortView } from "./cohort/view.tsx";
import { compareView } from "./compare/view.tsx";
import { confusionView } from "./confusion/view.tsx";
import { designView } from "./design/view.tsx";
import { dfView } from "./df/view.tsx";
import { diagnoseView } from "./diagnose/view.tsx";
import { modelsView } from "./models/view.tsx";
import { numberView } from "./number/view.tsx";
import { panelsView } from "./panels/view.tsx";
import { pooledView } from "./pooled/view.tsx";
import { readingView } from "./reading/view.tsx";
import { contrastView } from "./replication/view.tsx";
import { samplesView } from "./samples/view.tsx";
import { setsView } from "./sets/view.tsx";
import { signaturesView } from "./signatures/view.tsx";
import { surveyView } from "./survey/view.tsx";
import { survivalView } from "./survival/view.tsx";
import { traitsView } from "./traits/view.tsx";
import { evidenceView } from "./verdict/view.tsx";
import { signalView } from "./ward/view.tsx";

/** The sections of an array's page, in order. They are listed apart from the steps, so that no Node code reaches it. */
export const VIEWS: readonly StepView[] = [
  diagnoseView,
  modelsView,
  compareView,
  panelsView,
  survivalView,
  confusionView,
  numberView,
  signaturesView,
  calibrationView,
  cohortView,
  surveyView,
  traitsView,
  evidenceView,
  setsView,
  signalView,
  samplesView,
  designView,
  dfView,
  readingView,
];

/** The sections of the overview that come before the arrays. */
export const GROUP_VIEWS: readonly GroupStepView[] = [contrastView, pooledView];
