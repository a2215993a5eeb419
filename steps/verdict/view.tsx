import * as Plot from "@observablehq/plot";
import type { JSX } from "preact";
import { count } from "../../catalog/wording.ts";
import { VOTING_SETS } from "../../discriminant/validation/vote.ts";
import type { OpenedArray } from "../../report/dashboard/app/array/opened-array.ts";
import type { StepView } from "../../report/dashboard/app/array/step-view.ts";
import { type Chart, COLOURS, inGrid } from "../../report/dashboard/app/figures/drawing.ts";
import { Figure } from "../../report/dashboard/app/figures/figure.tsx";
import {
  interval,
  oneDecimal,
  probability,
  significant,
  upToOneDecimal,
  whole,
} from "../../report/dashboard/app/format.ts";
import { TERMS } from "../../report/dashboard/app/terms.ts";
import { Notice, NotRun } from "../../report/dashboard/app/ui/notice.tsx";
import { Table } from "../../report/dashboard/app/ui/table.tsx";

type Props = { opened: OpenedArray };

function Evidence({ opened }: Props): JSX.Element {
  const { ran, figures } = opened;
  return (
    <div class="pair">
      <div>{ran("chance") ? <Permutations opened={opened} /> : <NotRun step="chance" />}</div>
      <div>
        {ran("holdout") ? <HeldOut opened={opened} /> : <NotRun step="holdout" />}
        {ran("chance") && ran("cv") && <Counts opened={opened} />}
        {(ran("chance") || ran("holdout")) && (
          <p class="quiet">
            {figures.patients === undefined
              ? "Samples were assumed independent. If some share a patient, run again with the patient column."
              : `The samples of each of the ${count(figures.patients, "patient")} were kept together.`}
          </p>
        )}
      </div>
    </div>
  );
}

function permutationChart(norms: number[], real: number, p?: number): Chart {
  const isLeft = norms.filter((norm) => norm > real).length >= norms.length / 2;
  const label = { frameAnchor: "top", textAnchor: isLeft ? "start" : "end", dx: isLeft ? 6 : -6, dy: -12 } as const;
  return {
    marginTop: 24,
    x: { label: "Least Σ|b| that separates the classes (smaller is easier)", nice: true, inset: 10 },
    y: { label: "Shuffles", tickFormat: (tick: number) => (Number.isInteger(tick) ? String(tick) : ""), grid: true },
    marks: [
      Plot.rectY(norms, { ...Plot.binX({ y: "count" }, { thresholds: 20 }), fill: COLOURS.grey }),
      Plot.ruleY([0]),
      Plot.ruleX([real], { stroke: COLOURS.vermilion, strokeWidth: 2.5, insetTop: -14 }),
      Plot.text([real], {
        x: real,
        text: () => `Real labels: ${significant(real)}, p = ${probability(p)}`,
        fontWeight: "bold",
        ...label,
      }),
    ],
  };
}

function Permutations({ opened }: Props): JSX.Element {
  const { array, shuffles, figures } = opened;
  const { norm, chanceP } = figures;
  if (norm === undefined)
    return <Notice>The classes are not separable, so no shuffle can do worse, and p = {probability(chanceP)}.</Notice>;
  const norms = shuffles.filter((norm) => norm !== null);
  if (norms.length === 0) {
    return (
      <Notice>
        The real labels separate, and none of {count(shuffles.length, "shuffle")} does: p = {probability(chanceP)}.
      </Notice>
    );
  }
  return (
    <Figure
      title="The real labels among shuffled ones"
      file={`${array.name}-permutations`}
      inputs={[opened]}
      draw={(width) => ({ panels: inGrid([permutationChart(norms, norm, chanceP)], width, width, 260) })}
    >
      The grey bars are {count(shuffles.length, "shuffle")} of the labels. A real difference between the classes puts
      the line to their left.{" "}
      {norms.length < shuffles.length && `${shuffles.length - norms.length} shuffles did not separate at all.`}
    </Figure>
  );
}

function HeldOut({ opened: { figures } }: Props): JSX.Element {
  if (!figures.holdout) return <Notice>No samples could be held out: a class comes from a single patient.</Notice>;
  const rows = [
    { rule: `Vote of the first ${VOTING_SETS} SMs`, ...figures.holdout.vote },
    { rule: "SM 1 alone", ...figures.holdout.first },
  ];
  return (
    <>
      <h3>On held-out samples</h3>
      {figures.lsd === false && <p class="quiet">A fold that has no SM uses a soft-margin SVM on all genes instead.</p>}
      <Table
        label="Held-out errors"
        rows={rows}
        columns={[
          { label: "Rule", value: ({ rule }) => rule },
          {
            label: "Balanced error %",
            help: TERMS.heldOut,
            value: (row) => row.balancedError.value,
            format: oneDecimal,
          },
          { label: "95% interval", value: (row) => interval(row.balancedError) },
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
      <h3>Sets with M2 = 0</h3>
      <Table
        label="Counts beside chance"
        rows={rows.filter(({ real }) => real !== undefined)}
        columns={[
          { label: "Count", value: ({ name }) => name },
          { label: "Real labels", value: ({ real }) => real, format: whole },
          {
            label: "Shuffled labels",
            help: TERMS.chance,
            value: ({ chance }) => chance,
            format: upToOneDecimal,
          },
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
  id: "evidence",
  title: "Evidence",
  Content: Evidence,
};
