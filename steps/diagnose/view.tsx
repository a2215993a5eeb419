import type { JSX } from "preact";
import { count } from "../../catalog/wording.ts";
import type { Classifier } from "../../discriminant/consensus/classifiers.ts";
import { seriesKeys } from "../../page/figures/drawing.ts";
import { Figure } from "../../page/figures/figure.tsx";
import { ROC_CAPTION, rocChart } from "../../page/figures/roc-chart.ts";
import { interval, oneDecimal, shortenApart, threeDecimals, twoDecimals, whole } from "../../page/format.ts";
import { figureColumn } from "../../page/overview-part.ts";
import type { ArrayPage } from "../../page/payloads.ts";
import { useRoute } from "../../page/route.ts";
import type { StepView } from "../../page/step-view.ts";
import type { Column } from "../../page/ui/column.ts";
import { numberColumn } from "../../page/ui/column.ts";
import { Choice } from "../../page/ui/controls.tsx";
import { DataTable } from "../../page/ui/data-table.tsx";
import { Facts } from "../../page/ui/facts.tsx";
import { Meanings } from "../../page/ui/meanings.tsx";
import { Notes } from "../../page/ui/notice.tsx";
import { Table } from "../../page/ui/table.tsx";
import type { ReportedFeature } from "./read-diagnosis.ts";
import type { ClassifierPerformance } from "./tables.ts";

const NAMES: Record<Classifier, string> = {
  consensus: "Consensus",
  sofm: "SOFM",
  rmct: "RMCT",
  boosted_sofm: "Boosted SOFM",
  boosted_rmct: "Boosted RMCT",
  boosted_pshnn: "Boosted PSHNN",
  som: "Plain SOM (baseline)",
  tree: "Decision tree (baseline)",
  svm: "SVM (baseline)",
};

const MEANINGS: [string, string][] = [
  [
    "Consensus",
    "The answer of SOFM and RMCT where they agree, and otherwise the majority of the three boosted classifiers.",
  ],
  ["SOFM", "Self-organising feature map: a small set of typical samples. A new sample takes the class of the nearest."],
  [
    "RMCT",
    "Recursive maximum-contrast tree: it splits the samples around the two least alike, until a few neighbours can vote.",
  ],
  [
    "PSHNN",
    "Parallel self-organising hierarchical neural network: small networks, each passing its doubtful samples to the next.",
  ],
  ["Boosted", "Fitted ten times, each time with more weight on the samples that it got wrong."],
  [
    "Baseline",
    "A standard method for comparison: a self-organising map (SOM), a decision tree or a support vector machine (SVM).",
  ],
];

const PERFORMANCE: Column<ClassifierPerformance>[] = [
  { label: "Classifier", value: ({ classifier }) => NAMES[classifier] },
  {
    label: "Accuracy %",
    help: "The share of held-out samples that it got right.",
    value: (row) => row.accuracy.value,
    format: oneDecimal,
  },
  {
    label: "95% interval",
    value: ({ accuracy }) => interval(accuracy),
    alsoSaved: { accuracy_lower: ({ accuracy }) => accuracy.lower, accuracy_upper: ({ accuracy }) => accuracy.upper },
  },
  numberColumn("balancedAccuracy", "Balanced accuracy %", oneDecimal, "The mean of the classes' accuracies."),
  numberColumn("sensitivity", "Sensitivity %", oneDecimal, "The share of a class's samples that were named as it."),
  numberColumn("specificity", "Specificity %", oneDecimal, "The share of the other samples that were not."),
  numberColumn("youden", "Youden", threeDecimals, "Sensitivity + specificity − 1: 0 is guessing, 1 is perfect."),
  numberColumn("auc", "AUC", threeDecimals, "The area under the ROC curve: 0.5 is guessing, 1 is perfect."),
];

const FEATURES: Column<ReportedFeature>[] = [
  { label: "Feature", value: ({ name, symbol }) => (symbol ? `${symbol} (${name})` : name) },
  numberColumn("rank", "Rank", whole, "In the stored model. A feature without one was tested but not chosen."),
  numberColumn("statistic", "Statistic", twoDecimals, "Its single-factor likelihood ratio, on all samples."),
  {
    label: "p",
    help: "Of that test, not adjusted for the number of features.",
    value: ({ p }) => p,
    format: (p) => p?.toExponential(1),
  },
  numberColumn("chosenInFolds", "Chosen in folds %", whole, "The share of the folds that chose it."),
];

function Diagnosis({ name, diagnosis }: { name: string; diagnosis: NonNullable<ArrayPage["diagnosis"]> }): JSX.Element {
  const { classifiers, classes, features, guessing, notes, folds } = diagnosis;
  const { params } = useRoute();
  const [consensus] = classifiers;
  const chosen = classifiers.find(({ classifier }) => classifier === params.classifier) ?? consensus;
  const repeats = consensus.repeats.length;
  const keys = seriesKeys(
    shortenApart(classes, 24).map((own, label) => `${own}, AUC ${threeDecimals(chosen.classes[label].auc)}`),
  );
  const curves = chosen.classes.map(({ roc }, label) => ({ points: roc, colour: keys[label].colour }));
  const chart = rocChart(curves, "Other samples called as the class", "The class called right");
  const answers = classes.map(
    (own, label): Column<number> => ({
      label: `as ${own}`,
      key: `as-${label}`,
      value: (actual) => chosen.confusion[actual][label],
      cell: (actual) =>
        actual === label ? <mark>{chosen.confusion[actual][label]}</mark> : chosen.confusion[actual][label],
      format: whole,
    }),
  );
  return (
    <>
      <Facts
        facts={[
          {
            label: "Consensus accuracy",
            value: `${oneDecimal(consensus.accuracy.value)}%`,
            detail: interval(consensus.accuracy),
            help: "The share of held-out samples that it got right, with its 95% interval.",
          },
          { label: "Guessing", value: `${oneDecimal(guessing)}%`, detail: "always the largest class" },
          {
            label: "Folds",
            value: whole(folds / repeats),
            detail: count(repeats, "repeat"),
            help: "The samples are split into this many parts, and each in turn is held out as a test.",
          },
          {
            label: "Features",
            value: whole(features.filter(({ rank }) => rank).length),
            detail: "in the stored model",
            help: "The genes or other columns that the classifiers use.",
          },
        ]}
      />
      <Notes notes={notes} />
      <DataTable
        id="classifiers"
        label="Classifiers"
        file={`${name}-diagnosis`}
        columns={PERFORMANCE}
        rows={classifiers}
      />
      <p class="quiet">
        The last four columns are {classes.length === 2 ? `for ${classes[0]}` : "means over the classes"}.
      </p>
      <Meanings title="What the classifiers are" terms={MEANINGS} />
      <div class="toolbar">
        <Choice
          param="classifier"
          label="Classifier for the curves and the confusion matrix"
          options={classifiers.map(({ classifier }, index) => [index > 0 ? classifier : "", NAMES[classifier]])}
        />
      </div>
      <div class="pair">
        <Figure
          title={`ROC curves: ${NAMES[chosen.classifier]}`}
          file={`${name}-roc-${chosen.classifier}`}
          inputs={[chosen]}
          draw={{ charts: [chart], legend: keys, mostWidth: 420, height: 360 }}
        >
          Each class against the rest. {ROC_CAPTION}
        </Figure>
        <div>
          <h3>Confusion matrix, summed over the repeats</h3>
          <p class="lead">
            Each row is a class, and each column what its samples were called. The marked ones are right.
          </p>
          <Table
            label="Confusion matrix"
            rows={[...classes.keys()]}
            columns={[{ label: "Actual class", value: (actual) => classes[actual] }, ...answers]}
          />
          <h3>Features</h3>
          <DataTable
            id="features"
            label="Features"
            file={`${name}-features`}
            pageSize={10}
            columns={FEATURES}
            rows={features}
          />
        </div>
      </div>
    </>
  );
}

export const diagnoseView: StepView = {
  id: "diagnosis",
  title: "Consensus diagnosis",
  lead: "Each part of the samples in turn is held out, and is called by classifiers whose features were chosen without it.",
  shows: ({ opened }) => opened.diagnosis,
  Content: ({ opened: { array, diagnosis } }) => diagnosis && <Diagnosis name={array.name} diagnosis={diagnosis} />,
  columns: () => ({
    results: [
      figureColumn(
        "accuracy",
        "Accuracy %",
        "The consensus classifier's accuracy in cross-validation. The array's page has its limits.",
        oneDecimal,
      ),
    ],
  }),
};
