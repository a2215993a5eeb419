import type { JSX } from "preact";
import { count } from "../../catalog/wording.ts";
import { interval, oneDecimal, percent, significant, twoDecimals, whole } from "../../page/format.ts";
import type { OpenedArray } from "../../page/opened-array.ts";
import { figureColumn } from "../../page/overview-part.ts";
import type { StepView } from "../../page/step-view.ts";
import { TERMS } from "../../page/terms.ts";
import type { Column, Optional } from "../../page/ui/column.ts";
import { numberColumn } from "../../page/ui/column.ts";
import { DataTable } from "../../page/ui/data-table.tsx";
import { measureFact } from "../../page/ui/estimates.tsx";
import { type Fact, Facts } from "../../page/ui/facts.tsx";
import { Meanings } from "../../page/ui/meanings.tsx";
import { Notes } from "../../page/ui/notice.tsx";
import { Table } from "../../page/ui/table.tsx";
import { Yardsticks } from "../signatures/view.tsx";
import type { CohortPrediction, CohortResult } from "./tables.ts";

const RULES = { panel: "Panel", vote: "Vote", consensus: "Consensus" };

const MEANINGS = {
  panel: "The recommended panel's score.",
  vote: `${TERMS.vote} ${TERMS.sms}`,
  consensus: "The classifiers of diagnose, taken together.",
};

const ERRORS: Column<CohortPrediction>[] = [
  {
    label: "Rule",
    help: "What made the calls.",
    value: ({ classifier }) => RULES[classifier],
  },
  numberColumn("scored", "Scored", whole, "The samples that got an answer."),
  numberColumn("judged", "Judged", whole, "Those of them with a label of this array."),
  numberColumn("errors", "Errors", whole),
  { label: "Error %", value: ({ error }) => error?.value, format: oneDecimal },
  { label: "95% interval", value: ({ error }) => error && interval(error) },
  numberColumn("balancedError", "Balanced error %", oneDecimal, "The mean of the classes' errors."),
  { label: "AUC", help: TERMS.auc, value: ({ auc }) => auc?.value, format: twoDecimals },
];

/** For the verdict card: how the first rule did on new samples. */
function cohortFacts({ cohort, figures }: OpenedArray): Fact[] {
  const [first] = cohort?.predictions ?? [];
  if (!cohort || !first) return [];
  const { classifier, error, errors, judged, scored, panel } = first;
  const rule = `the ${classifier}`;
  const headline = figures.panel?.headline;
  if (headline && first.measures)
    return [{ ...measureFact(headline, first.measures), label: `Cohort ${headline.title}` }];
  if (!error) {
    const why = panel?.withheld
      ? `no calls: ${panel.withheld}`
      : scored > 0
        ? "no labels of these classes"
        : "none was scored";
    return [{ label: "Cohort error", value: "unknown", detail: why, help: "The section “Cohort” says why." }];
  }
  // The card names the panel's genes, so another rule's error must not pass for theirs.
  const whose = classifier === "panel" ? "" : `; by ${rule}`;
  return [
    {
      label: "Cohort error",
      value: percent(oneDecimal(error.value)),
      detail: `${errors} of ${count(judged, "new sample")}; ${interval(error)}${whose}`,
      help: `How often ${rule} called the samples of “${cohort.cohort}” wrongly, with its 95% interval. They had no part in the training.`,
    },
  ];
}

function scoreHelp({ outcome, classes: [{ name }] }: OpenedArray["array"]): string {
  if (outcome === "survival") return "The panel's score: higher is a higher risk.";
  return `The panel's score: higher speaks for ${outcome === "number" ? `a higher ${name}` : name}.`;
}

/** A sample that gets no call may still have a score, which puts it in order among the others. */
function answerColumns(
  array: OpenedArray["array"],
  samples: CohortResult["samples"],
  { classifier, answers }: CohortPrediction,
): Optional<Column<number>>[] {
  const score = classifier === "panel" &&
    answers.some((own) => own.score !== undefined) && {
      label: "Score",
      help: scoreHelp(array),
      value: (sample: number) => answers[sample].score,
      format: twoDecimals,
    };
  if (array.outcome && array.outcome !== "classes") return [score];
  const called = (sample: number): string | undefined => array.classes[answers[sample].label ?? -1]?.name;
  const hasCalls = answers.some(({ label }) => label !== undefined);
  return [
    { label: RULES[classifier], value: called, cell: (sample) => called(sample) ?? <span class="quiet">no call</span> },
    hasCalls && {
      label: "Right",
      key: `${classifier}_right`,
      help: "Whether the answer is the sample's label.",
      value(sample) {
        const [{ label }, { actual }] = [answers[sample], samples[sample]];
        return label === undefined || actual === undefined ? undefined : label === actual;
      },
    },
    hasCalls && {
      label: "Support",
      key: `${classifier}_support`,
      help:
        classifier === "panel"
          ? "The probability of that class, if the classes were equally likely beforehand."
          : "The share of the votes for that class. It is not a probability.",
      value: (sample) => answers[sample].shares[answers[sample].label ?? -1],
      format: twoDecimals,
    },
    !array.outcome && score,
  ];
}

function Cohort({ opened, cohort }: { opened: OpenedArray; cohort: NonNullable<OpenedArray["cohort"]> }): JSX.Element {
  const { array, ids, nameOf } = opened;
  const { samples, predictions, genes, notes } = cohort;
  const yardsticks = predictions[0]?.comparison?.yardsticks;
  const answers = predictions.flatMap((own) => answerColumns(array, samples, own));
  return (
    <>
      <p class="lead">
        What was learned here, tried on the {count(samples.length, "new sample")} of “{cohort.cohort}”.
      </p>
      <Notes notes={notes} />
      {predictions[0]?.measures ? (
        <Facts facts={cohortFacts(opened)} />
      ) : (
        predictions.some(({ error, auc }) => error ?? auc) && (
          <Table label="Errors on the cohort" columns={ERRORS} rows={predictions} />
        )
      )}
      {predictions.some(({ classifier }) => classifier !== "panel") && (
        <Meanings
          title="What the rules are"
          terms={predictions.map(({ classifier }) => [RULES[classifier], MEANINGS[classifier]])}
        />
      )}
      {yardsticks && (
        <>
          <h3>Against simpler scores, on the cohort</h3>
          <Yardsticks
            id="cohort-yardsticks"
            label="Yardsticks on the cohort"
            file={`${array.name}-cohort-signatures`}
            yardsticks={yardsticks}
          />
        </>
      )}
      <h3>Each sample's answer</h3>
      <DataTable
        id="cohort"
        label="The cohort's samples"
        file={`${array.name}-cohort`}
        pageSize={10}
        rows={[...samples.keys()]}
        columns={[
          { label: "Sample", value: (sample) => samples[sample].id },
          {
            label: array.outcome === "survival" ? "Event" : array.outcome === "number" ? "True value" : "Label",
            key: "label",
            value: (sample) => samples[sample].label || undefined,
          },
          ...answers,
        ]}
      />
      {genes.length > 0 && (
        <details>
          <summary>{count(genes.length, "gene")} could not be used</summary>
          <DataTable
            id="unusable"
            label="Genes that could not be used"
            file={`${array.name}-cohort-genes`}
            rows={genes}
            columns={[
              { label: "Gene", value: ({ gene }) => ids[gene] },
              { label: "Name", value: ({ gene }) => nameOf(gene) },
              { label: "Problem", value: ({ problem }) => problem },
              { label: "Training mean", value: ({ training }) => training.mean, format: significant },
              { label: "Cohort mean", value: ({ cohort }) => cohort?.mean, format: significant },
            ]}
          />
        </details>
      )}
    </>
  );
}

export const cohortView: StepView = {
  id: "cohort",
  title: "Cohort",
  shows: ({ opened }) => opened.cohort,
  Content: ({ opened }) => opened.cohort && <Cohort opened={opened} cohort={opened.cohort} />,
  facts: cohortFacts,
  columns: () => ({
    results: [
      figureColumn(
        "cohortError",
        "Cohort error %",
        "The error on the independent cohort. The array's page says which genes it lacked.",
        oneDecimal,
      ),
    ],
  }),
};
