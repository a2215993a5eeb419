import type { JSX } from "preact";
import { beatsChance } from "../../methods/outcomes/measures.ts";
import { interval, probability, significant, twoDecimals, upToOneDecimal, whole } from "../../page/format.ts";
import type { ShownGroup } from "../../page/payloads.ts";
import { links } from "../../page/route.ts";
import type { GroupStepView } from "../../page/step-view.ts";
import { Badge } from "../../page/ui/badge.tsx";
import { Breakable, GeneLink, GeneList } from "../../page/ui/cells.tsx";
import { type Column, numberColumn } from "../../page/ui/column.ts";
import { DataTable } from "../../page/ui/data-table.tsx";
import { downloadJson } from "../../page/ui/download.ts";
import { estimateCells, estimateColumn, formatOf } from "../../page/ui/estimates.tsx";
import { Facts } from "../../page/ui/facts.tsx";
import { Folded } from "../../page/ui/folded.tsx";
import { Section } from "../../page/ui/section.tsx";
import { isTrusted, keyOfContrast } from "../replication/summary.tsx";
import type { JointPanel } from "./step.ts";
import { POOLED_RATIO_HELP, PooledTable } from "./summary.tsx";
import type { PooledFigures } from "./tables.ts";
import { leftOutSentence } from "./wording.ts";

interface Props {
  pooled: PooledFigures;
  file: string;
}

function Pooled({ group, page }: { group: ShownGroup; page: { joint?: JointPanel } }): JSX.Element | null {
  const pooled = group.figures?.pooled;
  if (!pooled) return null;
  const props = { pooled, file: group.name };
  return (
    <>
      <Decision {...props} />
      {page.joint && (
        <Section id="joint" title="Joint panel">
          <Folded id="joint" isFolded={!isTrusted(pooled)} why="No other study has confirmed these genes.">
            <JointGenes {...props} joint={page.joint} />
          </Folded>
        </Section>
      )}
      {pooled.leftOut.length > 0 && (
        <Section
          id="left-out"
          title="Each study, left out"
          lead="The panel was chosen anew without the study, and then tested in it."
        >
          <LeftOut {...props} />
        </Section>
      )}
    </>
  );
}

function Decision({ pooled }: Props): JSX.Element {
  const { verdict, panel, hazardRatio, studies, notes } = pooled;
  const key = keyOfContrast(pooled);
  return (
    <div class="card verdict" style={{ "--own": key.colour }}>
      {verdict === "fails" && <p class="decision">Take no gene from this contrast.</p>}
      {isTrusted(pooled) && (
        <p class="decision">
          {verdict === "mixed" ? "Not confirmed in enough studies" : "Genes to follow up"}: <GeneList genes={panel} />
        </p>
      )}
      <p>
        <Badge standing={key} /> {leftOutSentence(pooled)} {notes.join(" ")}
      </p>
      <Facts
        facts={[
          {
            label: "Hazard ratio",
            value: twoDecimals(hazardRatio?.value),
            detail: hazardRatio && interval(hazardRatio, twoDecimals),
            help: POOLED_RATIO_HELP,
          },
          { label: "Studies", value: whole(studies) },
        ]}
      />
    </div>
  );
}

function JointGenes({ pooled, file, joint: { model, genes } }: Props & { joint: JointPanel }): JSX.Element {
  type Row = (typeof genes)[number];
  const coefficients: Column<Row>[] =
    pooled.outcome === "classes"
      ? model.classes.map((name, label) => ({
          label: `For ${name}`,
          key: `coefficient_${name}`,
          help: "The gene's weight in this class's score, for each standard deviation within a study.",
          value: ({ own }) => own.coefficients?.[label],
          format: significant,
        }))
      : [
          {
            label: "Coefficient",
            help: "The gene's weight in the score, for each standard deviation within a study.",
            value: ({ own }) => own.coefficient,
            format: significant,
          },
        ];
  const ratios: Column<Row>[] = [
    estimateColumn(
      {
        label: "Hazard ratio",
        help: "Of this gene by itself over all studies, for each standard deviation. Above 1, more of it means a higher risk. The genes were chosen on these patients, so expect less in new ones.",
      },
      ({ hazardRatio }) => hazardRatio,
    ),
    {
      label: "p",
      help: "Of that ratio. It does not allow for the choice of the gene.",
      value: ({ hazardRatio }) => hazardRatio?.p,
      format: probability,
    },
    {
      label: "Disagreement %",
      key: "heterogeneity",
      help: "How much of the ratio's spread over the studies is more than chance (I²).",
      value: ({ hazardRatio }) => hazardRatio?.heterogeneity,
      format: whole,
    },
  ];
  return (
    <DataTable
      id="joint"
      label="The joint panel's genes"
      file={`${file}-panel`}
      pageSize={20}
      rows={genes}
      columns={[
        { label: "Gene", value: ({ own }) => own.gene, cell: ({ own }) => <GeneLink name={own.symbol || own.gene} /> },
        ...(pooled.outcome === "survival" ? ratios : []),
        ...coefficients,
      ]}
    >
      <span class="quiet">With panel.json, “matryoshka predict” scores new samples.</span>
      <button type="button" class="last" onClick={() => downloadJson(`${file}-panel.json`, model)}>
        Download panel.json
      </button>
    </DataTable>
  );
}

function LeftOut({ pooled: { arrays, leftOut, headline }, file }: Props): JSX.Element {
  const { title, name, column, help = "", isPercent, chance } = headline;
  return (
    <DataTable
      id="left-out"
      label="Left-out studies"
      file={`${file}-studies`}
      rows={leftOut}
      columns={[
        {
          label: "Study",
          value: ({ array }) => arrays[array],
          cell: ({ array }) => (
            <a href={links.array(arrays[array])}>
              <Breakable name={arrays[array]} />
            </a>
          ),
        },
        estimateColumn<PooledFigures["leftOut"][number]>(
          {
            label: `Left-out ${title}${isPercent ? " %" : ""}`,
            key: column,
            help: `${help} With its 95% interval; guessing gives ${upToOneDecimal(chance)}.`,
          },
          ({ performance }) => performance[name],
          formatOf(headline),
        ),
        {
          label: "Clearly beats guessing",
          help: "Whether the whole interval is better than guessing.",
          value: ({ performance }) => beatsChance({ heldOut: performance, headline }),
        },
        numberColumn("inJointPanel", "Joint genes", whole, "How many genes of the joint panel its panel had."),
      ]}
    />
  );
}

export const pooledView: GroupStepView = {
  step: "pooled",
  Summary: PooledTable,
  Content: Pooled,
  supplement: (groups) => ({
    "Left-out outcomes": groups.flatMap(({ title, figures: { pooled } = {} }) =>
      (pooled?.leftOut ?? []).map(({ array, performance }) => ({
        contrast: title,
        verdict: pooled?.verdict,
        array: pooled?.arrays[array],
        measure: pooled?.headline.title,
        ...estimateCells("estimate", pooled && performance[pooled.headline.name]),
      })),
    ),
    "Joint panels": groups.flatMap(({ title, figures }) =>
      (isTrusted(figures?.pooled) ? (figures?.pooled?.panel ?? []) : []).map((gene) => ({ contrast: title, gene })),
    ),
  }),
  arraysOf: ({ figures }) => figures?.pooled?.arrays ?? [],
};
