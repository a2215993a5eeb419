import * as Plot from "@observablehq/plot";
import { sum } from "d3-array";
import type { JSX } from "preact";
import { count } from "../../catalog/wording.ts";
import { briefTick, type Chart, COLOURS, dots, jitter, type Key, seriesKeys } from "../../page/figures/drawing.ts";
import { Figure } from "../../page/figures/figure.tsx";
import { inWords, oneDecimal, whole } from "../../page/format.ts";
import type { OpenedArray } from "../../page/opened-array.ts";
import { byBatchColumns } from "../../page/standing.ts";
import type { StepView } from "../../page/step-view.ts";
import { DataTable } from "../../page/ui/data-table.tsx";
import { Findings } from "../../page/ui/notice.tsx";
import type { WholeTable } from "./step.ts";

type Sample = WholeTable["samples"][number];
interface Props {
  opened: OpenedArray;
  table: WholeTable;
}

/** As many as there are colours and shapes to tell apart. */
const MOST_KEYED_BATCHES = 7;
const SMALLER_BATCHES: Key = { label: "Smaller batches", colour: COLOURS.grey, symbol: "circle", isHollow: true };
const HEIGHT = 290;

function findings({ opened: { array, figures }, table: { batches, copies } }: Props): string[] {
  const mixed = copies.filter(({ isMixed }) => isMixed).length;
  const allBatches = `${count(batches.length)} batches${byBatchColumns(array)}`;
  const ofClasses = `There are ${allBatches}, which overlap with the classes by ${whole(figures.batchOverlap)}% (0 is an even spread; at 100 no batch holds both). The classes were compared only within a batch.`;
  return [
    batches.length === 0
      ? "No batches are known. If the samples were measured in several, name that column with --batch."
      : figures.verdict === "confounded"
        ? `The ${array.outcome ? "outcome" : "classes"} can't be told from the ${allBatches}. Only new samples of ${array.outcome ? "different outcomes" : "both classes"}, measured together, can settle it.`
        : array.outcome
          ? `There are ${allBatches}. Samples were compared only within a batch.`
          : ofClasses,
    copies.length === 0
      ? "No sample was found to be a copy of another."
      : `Copies or close replicates: ${count(copies.length, "group")}, each kept together like one patient's samples.${mixed > 0 ? ` In ${mixed} the labels differ: check them.` : ""}`,
    figures.goesWithClass?.length ? `The classes also differ in ${inWords(figures.goesWithClass)}.` : "",
  ].filter(Boolean);
}

function pcaChart({ samples, percents }: WholeTable, keyOf: (sample: Sample) => Key): Chart {
  const axis = (component: number): Plot.ScaleOptions =>
    component < percents.length
      ? { label: `PC${component + 1} (${oneDecimal(percents[component])}%)`, ticks: 5 }
      : { axis: null, domain: [-1, 1] };
  return {
    inset: 10,
    x: axis(0),
    y: axis(1),
    marks: [
      Plot.frame({ strokeOpacity: 0.3 }),
      dots(samples, keyOf, {
        x: ({ scores }: Sample) => scores[0] ?? 0,
        y: ({ scores }: Sample) => scores[1] ?? 0,
        title: (sample: Sample) => `${sample.id} (${keyOf(sample).label})`,
      }),
    ],
  };
}

/** By class, or along the outcome where that is a number. */
function depthChart({ samples, isCounts }: WholeTable, classes: Key[]): Chart {
  const isNumber = samples[0].value !== undefined;
  return {
    x: isNumber ? { label: classes[0].label, inset: 8 } : { domain: [-0.5, classes.length - 0.5], axis: null },
    y: {
      label: isCounts ? "Sequencing depth (size factor)" : "Brightness (mean level)",
      grid: true,
      nice: true,
      ticks: 5,
      tickFormat: briefTick,
    },
    marks: [
      dots(samples, ({ label }) => classes[label], {
        x: ({ label, value }: Sample, index: number) => value ?? label + 0.6 * jitter(index),
        y: "depth",
        title: ({ id, depth }: Sample) => `${id}: ${depth}`,
      }),
    ],
  };
}

function ByBatch({ opened: { array }, table }: Props): JSX.Element {
  const bySize = table.batches.toSorted((first, second) => sum(second.sizes) - sum(first.sizes));
  // Past the classes' own colours, which stand for something else just above.
  const names = [
    ...array.classes.map(({ name }) => name),
    ...bySize.slice(0, MOST_KEYED_BATCHES).map(({ batch }) => batch),
  ];
  const keyed = seriesKeys(names).slice(array.classes.length);
  const keyOf = ({ batch }: Sample): Key => keyed.find(({ label }) => label === batch) ?? SMALLER_BATCHES;
  const legend = bySize.length > keyed.length ? [...keyed, SMALLER_BATCHES] : keyed;
  return (
    <div class="pair">
      <Figure
        title="The whole table, by batch"
        file={`${array.name}-pca-batches`}
        inputs={[table]}
        draw={{ charts: [pcaChart(table, keyOf)], legend, height: HEIGHT }}
      >
        The samples by all of their genes (PCA). If the batches part as the classes do, the difference may be technical.
      </Figure>
      <div>
        <h3>Samples in each batch</h3>
        <DataTable
          id="batches"
          label="Batches"
          file={`${array.name}-batches`}
          pageSize={8}
          rows={table.batches}
          columns={[
            { label: "Batch", value: ({ batch }) => batch },
            ...array.classes.map(({ name }, label) => ({
              label: name,
              key: `n${label + 1}`,
              value: ({ sizes }: WholeTable["batches"][number]) => sizes[label],
              format: whole,
            })),
          ]}
        />
      </div>
    </div>
  );
}

function Survey({ opened, table }: Props): JSX.Element {
  const { array, classes } = opened;
  const { samples, batches, copies } = table;
  const charts = [pcaChart(table, ({ label }) => classes[label]), depthChart(table, classes)];
  const hasClasses = !array.outcome || array.outcome === "classes";
  const byLabel = hasClasses ? ", by class" : array.outcome === "survival" ? ", by event" : "";
  const describe = (sample: number): string => `${samples[sample].id} (${classes[samples[sample].label].label})`;
  return (
    <>
      <Findings findings={findings({ opened, table })} />
      <Figure
        title={`The whole table${byLabel}`}
        file={`${array.name}-pca`}
        inputs={[table]}
        draw={{ charts, legend: byLabel ? classes : [], leastWidth: 340, height: HEIGHT }}
      >
        Each point is a sample. First, by all of its genes and without its label (PCA): samples that are alike lie
        close, so look for strays, and for clusters that {hasClasses ? "are not the classes" : "may be batches"}.
        Second, its overall level, which should not follow the {hasClasses ? "class" : "outcome"}.
      </Figure>
      {batches.length > 0 && <ByBatch opened={opened} table={table} />}
      {copies.length > 0 && (
        <>
          <h3>Copies</h3>
          <DataTable
            id="copies"
            label="Copies"
            file={`${array.name}-copies`}
            pageSize={8}
            rows={copies}
            columns={[
              { label: "Group", value: (copy) => copies.indexOf(copy) + 1 },
              { label: "Samples", value: (copy) => copy.samples.map(describe).join(", "), wraps: true },
              { label: "Labels differ", value: ({ isMixed }) => isMixed },
            ]}
          />
        </>
      )}
    </>
  );
}

/** From here the batches take a good part of the samples out of the comparison. */
const NOTABLE_OVERLAP_PERCENT = 25;

export const surveyView: StepView = {
  id: "survey",
  title: "What could mislead",
  isAnswer: true,
  shows: ({ opened }) => opened.wholeTable,
  Content: ({ opened }) => opened.wholeTable && <Survey opened={opened} table={opened.wholeTable} />,
  warnings: ({ batchOverlap = 0, copyGroups }) => [
    batchOverlap >= NOTABLE_OVERLAP_PERCENT && "batches",
    Boolean(copyGroups) && "copies",
  ],
};
