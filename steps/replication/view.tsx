import type { JSX } from "preact";
import { count, list } from "../../catalog/wording.ts";
import {
  errorRate,
  interval,
  oneDecimal,
  percent,
  probability,
  setName,
  twoDecimals,
  whole,
} from "../../page/format.ts";
import type { ShownGroup } from "../../page/payloads.ts";
import { links } from "../../page/route.ts";
import type { GroupStepView } from "../../page/step-view.ts";
import { TERMS } from "../../page/terms.ts";
import { Badge } from "../../page/ui/badge.tsx";
import { Breakable, GeneLink, GeneList, twoLines } from "../../page/ui/cells.tsx";
import type { Column } from "../../page/ui/column.ts";
import { numberColumn } from "../../page/ui/column.ts";
import { DataTable } from "../../page/ui/data-table.tsx";
import { downloadJson } from "../../page/ui/download.ts";
import { errorColumn, estimateCells, estimateColumn } from "../../page/ui/estimates.tsx";
import { Facts } from "../../page/ui/facts.tsx";
import { Folded } from "../../page/ui/folded.tsx";
import { Findings } from "../../page/ui/notice.tsx";
import { Section } from "../../page/ui/section.tsx";
import { YardsticksSection } from "../signatures/view.tsx";
import { ForestFigure, LeftOutRocs, memberNames, TransferMap } from "./charts.tsx";
import { higherIn } from "./higher-in.ts";
import { jointGenesSentence } from "./joint-genes.ts";
import { contrastSentence, timesBetter } from "./sentence.ts";
import type { ContrastPage } from "./step.ts";
import { ContrastTable, isTrusted, keyOfContrast } from "./summary.tsx";
import type { GeneRow, TransferRow } from "./tables.ts";

interface Props {
  contrast: ContrastPage;
  file: string;
}

const P_HELP = "How often shuffled labels would do as well, if only one of the studies had a real difference.";

function Contrast({ group, page }: { group: ShownGroup; page: { contrast: ContrastPage } }): JSX.Element {
  const { contrast } = page;
  const { verdict, notes, transfers } = contrast;
  const props = { contrast, file: group.name };
  return (
    <>
      <Decision {...props} />
      {notes.length > 0 && (
        <Section id="disagrees" title="What disagrees">
          <Findings findings={notes} />
        </Section>
      )}
      {contrast.jointPanel.length > 0 && (
        <Section id="joint" title="Joint panel">
          <Folded id="joint" isFolded={!isTrusted(contrast)} why="No other study has confirmed these genes.">
            <JointPanel {...props} />
          </Folded>
        </Section>
      )}
      <Section
        id="left-out"
        title="Each study, left out"
        lead="The panel was chosen anew without the study, and then tested in it."
      >
        <LeftOut {...props} />
        {verdict && <LeftOutRocs {...props} />}
      </Section>
      {isTrusted(contrast) && <YardsticksSection yardsticks={contrast.yardsticks} file={group.name} />}
      {transfers.length > 0 && (
        <Section id="transfers" title="Study by study">
          {transfers.some(({ kind, balancedError }) => kind === "panel" && balancedError) && <TransferMap {...props} />}
          <Transfers {...props} />
        </Section>
      )}
      {isTrusted(contrast) && (
        <Section
          id="pooled"
          title="The surest genes"
          lead={`Each by itself, over all studies that measure it. genes.csv has all ${count(contrast.genesPooled)}.`}
        >
          <DataTable
            id="pooled"
            label="The surest genes"
            file={`${group.name}-genes`}
            pageSize={10}
            rows={contrast.genes}
            columns={geneColumns<GeneRow>(
              contrast,
              (row) => row,
              ({ gene }) => gene,
            )}
          />
        </Section>
      )}
    </>
  );
}

function Decision({ contrast }: Props): JSX.Element {
  const { verdict, panel, classes, studies, balancedError, auc, p } = contrast;
  const key = keyOfContrast(contrast);
  return (
    <div class="card verdict" style={{ "--own": key.colour }}>
      {verdict === "fails" && <p class="decision">Take no gene from this contrast.</p>}
      {isTrusted(contrast) && (
        <p class="decision">
          {verdict === "mixed"
            ? `Not confirmed in ${timesBetter(contrast) > 0 ? "every" : "any"} study`
            : "Genes to follow up"}
          : <GeneList genes={panel} />
        </p>
      )}
      <p>
        <Badge standing={key} /> {contrastSentence(contrast)} {isTrusted(contrast) && jointGenesSentence(contrast)}
      </p>
      <Facts
        facts={[
          {
            label: "Error in a new study",
            value: percent(oneDecimal(balancedError)),
            detail: "mean; guessing gives 50",
            help: TERMS.leftOut,
          },
          { label: "AUC", value: twoDecimals(auc), detail: "mean; guessing gives 0.5", help: TERMS.auc },
          ...(p === undefined
            ? []
            : [{ label: "p", value: probability(p), detail: "by shuffling labels", help: P_HELP }]),
          { label: "Studies", value: whole(studies), detail: classes.join(" vs ") },
        ]}
      />
    </div>
  );
}

/** `pooled` gives nothing for a gene that only one study measures. */
function geneColumns<Row>(
  contrast: ContrastPage,
  pooled: (row: Row) => GeneRow | undefined,
  nameOf: (row: Row) => string,
): Column<Row>[] {
  const { classes, studyNames } = contrast;
  const measuring = (row: Row): string[] =>
    studyNames.filter((_, study) => typeof pooled(row)?.effects[study] === "number");
  return [
    {
      label: "Gene",
      help: "Press a gene to see it in every array.",
      value: nameOf,
      cell: (row) => <GeneLink name={nameOf(row)} />,
    },
    {
      label: "Higher in",
      help: "In the studies that the joint panel learned from. The effect also covers those that disagree.",
      value: (row) => classes[higherIn(contrast, pooled(row)) ?? -1],
    },
    {
      label: "Effect",
      help: `The difference between the classes over the studies that measure it, in standard deviations (Hedges' g), with its 95% interval. Above 0 is higher in ${classes[0]}.`,
      value: (row) => pooled(row)?.effect,
      alsoSaved: { lower: (row) => pooled(row)?.lower, upper: (row) => pooled(row)?.upper },
      format: twoDecimals,
      cell(row) {
        const own = pooled(row);
        return own ? twoLines(twoDecimals(own.effect), interval(own, twoDecimals)) : <small>in one study only</small>;
      },
    },
    {
      label: "Studies",
      help: "Those that the effect covers: all that measure the gene and are not confounded, even if they disagree.",
      wraps: true,
      value: (row) => measuring(row).join(", "),
      cell(row) {
        const others = studyNames.filter((study) => !measuring(row).includes(study));
        const covered = `${studyNames.length - others.length} of ${studyNames.length}`;
        return pooled(row) && twoLines(covered, others.length > 0 && `not ${list(others, String)}`);
      },
    },
    {
      label: "q",
      help: "How easily chance gives such an effect, adjusted for the number of genes.",
      value: (row) => pooled(row)?.q,
      format: probability,
    },
    {
      label: "Disagreement %",
      key: "heterogeneity",
      help: "How much of the effect's spread over the studies is more than chance (I²). Above 50, its size differs much between them.",
      value: (row) => pooled(row)?.heterogeneity,
      format: whole,
    },
  ];
}

function JointPanel({ contrast, file }: Props): JSX.Element {
  const { jointPanel, genes, model, leftOut, trainedOn, arrays } = contrast;
  type Row = (typeof jointPanel)[number];
  const pooled = ({ gene }: Row): GeneRow | undefined => genes.find((own) => own.gene === gene);
  const drawn = jointPanel.flatMap((row) => pooled(row) ?? []);
  return (
    <>
      <DataTable
        id="joint"
        label="The joint panel's genes"
        file={`${file}-panel`}
        pageSize={20}
        rows={jointPanel}
        columns={[
          ...geneColumns(contrast, pooled, ({ gene, symbol }: Row) => symbol || gene),
          {
            label: "Chosen again",
            key: "times_chosen",
            help: "How often it was in the panel when that was chosen anew without one study.",
            value: ({ timesChosen }) => timesChosen,
            alsoSaved: { coefficient: ({ coefficient }) => coefficient },
            format: (times) => `${times} of ${leftOut.length}`,
          },
        ]}
      >
        <span class="quiet">
          Chosen on {[...new Set(trainedOn.map((array) => arrays[array].dataset))].join(", ")}. With panel.json,
          “matryoshka predict” scores new samples.
        </span>
        <button type="button" class="last" onClick={() => downloadJson(`${file}-panel.json`, model)}>
          Download panel.json
        </button>
      </DataTable>
      {drawn.length > 0 && <ForestFigure contrast={contrast} file={file} genes={drawn} />}
    </>
  );
}

function LeftOut({ contrast, file }: Props): JSX.Element {
  const names = memberNames(contrast);
  const rows = contrast.arrays.map((own, index) => ({ ...own, ...contrast.leftOut[index], name: names[index] }));
  type Row = (typeof rows)[number];
  return (
    <DataTable
      id="left-out"
      label="Left-out studies"
      file={`${file}-studies`}
      rows={rows}
      columns={[
        {
          label: "Study",
          value: ({ array }) => array,
          cell: ({ array, name, samples }) => (
            <a href={links.array(array)}>{twoLines(<Breakable name={name} />, count(samples.length, "sample"))}</a>
          ),
        },
        errorColumn<Row>(
          { label: "Error %", key: "balanced_error", help: `${TERMS.leftOut} With its 95% interval.` },
          ({ balancedError }) => balancedError,
          interval,
        ),
        estimateColumn<Row>({ label: "AUC", help: TERMS.auc }, ({ auc }) => auc),
        numberColumn("jointGenes", "Joint genes", whole, "How many genes of the joint panel its panel had."),
        {
          label: "Watch for",
          value: ({ findings }) => findings.join(", ") || undefined,
          cell: ({ findings }) => (findings.length > 0 ? <mark>{findings.join(", ")}</mark> : undefined),
        },
        isTrusted(contrast)
          ? {
              label: "The others' panel",
              wraps: true,
              value: ({ genes }) => genes.join("; "),
              cell: ({ genes }) => <GeneList genes={genes} />,
            }
          : numberColumn("panelSize", "Genes in the others' panel", whole),
      ]}
    />
  );
}

function Transfers({ contrast, file }: Props): JSX.Element {
  const names = memberNames(contrast);
  const columns: Column<TransferRow>[] = [
    { label: "Chosen in", value: ({ from }) => names[from] },
    {
      label: "Genes",
      help: `Its panel, or one of its first sets. ${TERMS.sms} ${TERMS.bgss}`,
      value: ({ kind, set }) => (kind === "panel" ? "Panel" : setName({ kind, set })),
    },
    numberColumn("m2", "M2 %", errorRate, TERMS.m2),
    { label: "Tested in", value: ({ to }) => names[to] },
    { label: "Genes measured there", value: ({ found, size }) => `${found} of ${size}` },
    { label: "Error %", help: TERMS.leftOut, value: ({ balancedError }) => balancedError?.value, format: oneDecimal },
    { label: "AUC", help: TERMS.auc, value: ({ auc }) => auc?.value, format: twoDecimals },
  ];
  return (
    <details>
      <summary>As a table, with each study's first gene sets</summary>
      <DataTable
        id="transfers"
        label="Study by study"
        file={`${file}-transfers`}
        columns={columns}
        rows={contrast.transfers}
      />
    </details>
  );
}

export const contrastView: GroupStepView = {
  step: "replication",
  Summary: ContrastTable,
  Content: Contrast,
  supplement: (groups) => ({
    "Left-out studies": groups.flatMap(({ title, figures }) =>
      (figures?.contrast?.arrays ?? []).map(({ array, balancedError, auc, findings, isLearnedFrom }) => ({
        contrast: title,
        verdict: figures?.contrast?.verdict,
        array,
        ...estimateCells("balanced_error", balancedError),
        ...estimateCells("auc", auc),
        findings: findings.join("; "),
        joint_panel_learned_from_it: isLearnedFrom,
      })),
    ),
    "Joint panels": groups.flatMap(({ title, figures }) =>
      (isTrusted(figures?.contrast) ? (figures?.contrast?.panel ?? []) : []).map((gene) => ({ contrast: title, gene })),
    ),
  }),
  arraysOf: ({ figures }) => figures?.contrast?.arrays.map(({ array }) => array) ?? [],
};
