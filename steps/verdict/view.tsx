import * as Plot from "@observablehq/plot";
import type { JSX } from "preact";
import { chanceText, count } from "../../catalog/wording.ts";
import { VOTING_SETS } from "../../discriminant/holdout/vote.ts";
import { type Chart, COLOURS } from "../../page/figures/drawing.ts";
import { Figure } from "../../page/figures/figure.tsx";
import { heldOutInterval, oneDecimal, upToOneDecimal, whole } from "../../page/format.ts";
import type { OpenedArray } from "../../page/opened-array.ts";
import type { StepView } from "../../page/step-view.ts";
import { TERMS } from "../../page/terms.ts";
import { numberColumn } from "../../page/ui/column.ts";
import { Notice, NotRun } from "../../page/ui/notice.tsx";
import { Table } from "../../page/ui/table.tsx";
import { verdictOverview } from "./overview.tsx";

type Props = { opened: OpenedArray };

function Evidence({ opened }: Props): JSX.Element {
  const { ran, figures, isPartial } = opened;
  return (
    <div class="pair">
      <div>{ran("chance") ? <Permutations opened={opened} /> : <NotRun step="chance" />}</div>
      <div>
        {ran("holdout") && !isPartial && <HeldOut opened={opened} />}
        {ran("chance") && ran("cv") && !isPartial && <Counts opened={opened} />}
        <p class="quiet">
          {figures.patients === undefined
            ? "Samples were assumed independent. If some share a patient, run again with the patient column."
            : `Samples of one patient, and copies, were kept together and count once, which leaves ${count(figures.patients, "independent case")}.`}
        </p>
      </div>
    </div>
  );
}

function permutationChart(shuffled: number[], real: number, axis: string, p?: number): Chart {
  const isLeft = shuffled.filter((value) => value > real).length >= shuffled.length / 2;
  const label = { frameAnchor: "top", textAnchor: isLeft ? "start" : "end", dx: isLeft ? 6 : -6, dy: -12 } as const;
  return {
    marginTop: 24,
    x: { label: axis, nice: true, inset: 10 },
    y: { label: "Shuffles", tickFormat: (tick: number) => (Number.isInteger(tick) ? String(tick) : ""), grid: true },
    marks: [
      Plot.rectY(shuffled, {
        ...Plot.binX({ y: "count" }, { thresholds: 20 }),
        fill: COLOURS.grey,
        insetLeft: 0,
        insetRight: 0,
      }),
      Plot.ruleY([0]),
      Plot.ruleX([real], { stroke: COLOURS.vermilion, strokeWidth: 2.5, insetTop: -14 }),
      Plot.text([real], { x: real, text: () => `Real labels: ${chanceText(p, "p")}`, fontWeight: "bold", ...label }),
    ],
  };
}

function Permutations({ opened }: Props): JSX.Element {
  const { array, figures, permutations } = opened;
  if (typeof permutations !== "object") return <Notice>{permutations}</Notice>;
  const { real, shuffled, axis, side, rest } = permutations;
  return (
    <Figure
      title="The real labels among shuffled ones"
      file={`${array.name}-permutations`}
      inputs={[opened]}
      draw={{ charts: [permutationChart(shuffled, real, axis, figures.chanceP)], height: 260 }}
    >
      The grey bars are {count(shuffled.length, "shuffle")} of the labels. A real signal puts the line to their {side}.{" "}
      {rest}
    </Figure>
  );
}

function HeldOut({ opened: { figures, options } }: Props): JSX.Element {
  if (!figures.holdout) return <Notice>No samples could be held out: a class comes from a single patient.</Notice>;
  const rows = [
    { rule: `Vote of the first ${Math.min(VOTING_SETS, options.maxSets ?? VOTING_SETS)} SMs`, ...figures.holdout.vote },
    { rule: "SM 1 alone", ...figures.holdout.first },
  ];
  return (
    <>
      <h3>The gene sets on held-out samples</h3>
      {figures.lsd === false && <p class="quiet">A fold that has no SM uses a soft-margin SVM on all genes instead.</p>}
      <Table
        label="Held-out errors"
        rows={rows}
        columns={[
          { label: "Rule", help: `${TERMS.sms} Vote: ${TERMS.vote}`, value: ({ rule }) => rule },
          {
            label: "Balanced error %",
            help: TERMS.heldOut,
            value: (row) => row.balancedError.value,
            format: oneDecimal,
          },
          { label: "95% interval", value: (row) => heldOutInterval(row.balancedError) },
          {
            label: "Plain error %",
            help: "The share of all samples that were wrong. It flatters where one class is much larger.",
            value: (row) => row.error.value,
            format: oneDecimal,
          },
        ]}
      />
    </>
  );
}

function Counts({ opened: { figures } }: Props): JSX.Element {
  const rows = [
    { name: "LSD1 (SMs)", real: figures.lsd1, chance: figures.lsd1Chance, seeds: figures.lsd1Range },
    { name: "LSD2 (BGSs)", real: figures.lsd2, chance: figures.lsd2Chance, seeds: figures.lsd2Range },
  ];
  return (
    <>
      <h3>Error-free gene sets (M2 = 0)</h3>
      <Table
        label="Counts beside chance"
        rows={rows.filter(({ real }) => real !== undefined)}
        columns={[
          { label: "Count", help: TERMS.lsd1, value: ({ name }) => name },
          numberColumn("real", "Real labels", whole),
          numberColumn("chance", "Shuffled labels", upToOneDecimal, TERMS.chance),
          {
            label: "Over seeds",
            help: "The real count's range over several seeds of Method1's draws.",
            value: ({ seeds }) => seeds && `${whole(seeds.least)} to ${whole(seeds.greatest)}`,
          },
        ]}
      />
    </>
  );
}

export const evidenceView: StepView = {
  ...verdictOverview,
  id: "evidence",
  title: "Against chance",
  isAnswer: true,
  shows: ({ opened: { ran, figures } }) => (ran("chance") || ran("holdout")) && figures.verdict !== "confounded",
  Content: Evidence,
};
