import type { JSX } from "preact";
import type { Overview } from "../../../../page/payloads.ts";
import { links } from "../../../../page/route.ts";
import { TERMS } from "../../../../page/terms.ts";
import { Copyable } from "../../../../page/ui/copyable.tsx";
import { DataTable } from "../../../../page/ui/data-table.tsx";
import { Section } from "../../../../page/ui/section.tsx";
import { Table } from "../../../../page/ui/table.tsx";
import { View } from "../../../../page/ui/view.tsx";
import { FLOW_COLUMNS, flowOfDatasets, flowRows } from "./flow.tsx";
import { SupplementButton } from "./supplement.tsx";

const GLOSSARY = {
  Array: TERMS.array,
  Verdict: TERMS.verdict,
  "Held-out error": TERMS.heldOut,
  p: TERMS.p,
  q: TERMS.q,
  Panel: TERMS.panel,
  AUC: TERMS.auc,
  Contrast: `${TERMS.contrast} ${TERMS.replication}`,
  LSD: TERMS.lsd,
  SMs: TERMS.sms,
  BGSs: TERMS.bgss,
  MNM: TERMS.mnm,
  Method1: TERMS.method1,
  M1: TERMS.m1,
  M2: TERMS.m2,
  LSD1: TERMS.lsd1,
  LSD2: TERMS.lsd2,
  "By chance": TERMS.chance,
  MinM2: TERMS.minM2,
  RatioSV: TERMS.ratioSv,
};

export function MethodsView({ overview }: { overview: Overview }): JSX.Element {
  const { paragraph, references, searches = [] } = overview.methods;
  const pairs = (label: string, second: string, rows: [string, unknown][]): JSX.Element => (
    <Table
      label={`${label}s`}
      rows={rows}
      columns={[
        { label, value: ([name]) => name },
        { label: second, value: ([, value]) => [value].flat().join(", "), wraps: true },
      ]}
    />
  );
  return (
    <View title="Methods" subtitle="Written from this run's version and options.">
      <Section id="supplement" title="Supplementary tables">
        <SupplementButton overview={overview} />
      </Section>
      <Section id="paragraph" title="For a manuscript">
        <Copyable label="Copy the text">
          <div class="prose">
            {[...searches, ...paragraph.split("\n")].map((text) => (
              <p key={text}>{text}</p>
            ))}
            <h3>References</h3>
            {references.map((reference) => (
              <p key={reference}>{reference}</p>
            ))}
          </div>
        </Copyable>
      </Section>
      <Section id="flow" title="From found to used" lead={flowOfDatasets(overview)}>
        {overview.listings?.map(({ id, caution }) => (
          <p key={id}>
            {caution} <a href={links.overview({ at: id })}>See each, with its reason.</a>
          </p>
        ))}
        <DataTable
          id="flow"
          label="Samples from found to used"
          file="sample-flow"
          columns={FLOW_COLUMNS}
          rows={flowRows(overview)}
        />
      </Section>
      <div class="pair">
        <Section id="terms" title="What the terms mean">
          {pairs("Term", "Meaning", Object.entries(GLOSSARY))}
        </Section>
        <Section id="options" title="The run's options">
          {pairs(
            "Option",
            "Value",
            Object.entries(overview.options).filter(([name]) => overview.optionsUsed.includes(name)),
          )}
        </Section>
      </div>
    </View>
  );
}
