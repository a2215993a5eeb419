import type { JSX } from "preact";
import { count } from "../../catalog/wording.ts";
import { bounds, errorRate, interval, oneDecimal, percent, setName, twoDecimals, whole } from "../../page/format.ts";
import { loadSet, type SetProps } from "../../page/load-sets.ts";
import { type OpenedArray, useOpenedArray } from "../../page/opened-array.ts";
import type { ListedSet, Overview, ShownArray } from "../../page/payloads.ts";
import { links } from "../../page/route.ts";
import { classesOf, isMisleading, standingOf, TAKE_NO_GENE, titleOf, whySetsMislead } from "../../page/standing.ts";
import { TERMS } from "../../page/terms.ts";
import { Badge } from "../../page/ui/badge.tsx";
import { type Fact, Facts } from "../../page/ui/facts.tsx";
import { Notes, Notice, Pending } from "../../page/ui/notice.tsx";
import { Section } from "../../page/ui/section.tsx";
import { NotFound, View } from "../../page/ui/view.tsx";
import { useLoaded } from "../../page/use-loaded.ts";
import { GeneTable } from "./gene-table.tsx";
import { Method1Table } from "./method1-table.tsx";
import { Scores } from "./scores.tsx";
import { SetClusters } from "./set-clusters.tsx";

interface Props {
  overview: Overview;
  state: ShownArray;
  kind: string;
  set: number;
}

export function SetView({ overview, state, kind, set }: Props): JSX.Element {
  const { value: opened, error } = useOpenedArray(overview, state);
  if (!opened) return <Pending error={error} />;
  const index = opened.sets.findIndex((own) => own.kind === kind && own.set === set);
  if (index < 0) return <NotFound what={`${state.name} has no such set.`} />;
  return <OneSet key={index} state={state} opened={opened} index={index} />;
}

function OneSet({ state, opened, index }: { state: ShownArray; opened: OpenedArray; index: number }): JSX.Element {
  const { value: details, error } = useLoaded(index, () => loadSet(opened, index));
  if (!details) return <Pending error={error} />;
  const { name, dataset } = state;
  const listed = opened.sets[index];
  const props: SetProps = { opened, listed, details, file: `${name}-${listed.kind}${listed.set}` };
  const neighbour = (step: number): JSX.Element | false => {
    const other = opened.sets[index + step];
    return (
      other?.kind === listed.kind && (
        <a href={links.set(name, other)}>{step < 0 ? `← ${setName(other)}` : `${setName(other)} →`}</a>
      )
    );
  };
  return (
    <View
      title={`${setName(listed)} of ${titleOf(state)}`}
      above={
        <>
          <a href={links.overview()}>Overview</a>
          <a href={links.array(name)}>
            {dataset}: {classesOf(state)}
          </a>
        </>
      }
      subtitle={
        <>
          {describe(listed)} The array's verdict: <Badge standing={standingOf(state)} />
        </>
      }
      beside={
        <nav class="contents" aria-label="Neighbouring sets">
          {neighbour(-1)}
          {neighbour(1)}
        </nav>
      }
    >
      {isMisleading(state) && (
        <Notice tone="caution">
          <b>{TAKE_NO_GENE}</b> {whySetsMislead(state)}
        </Notice>
      )}
      <div class="card">
        <Facts facts={setFacts(props)} />
      </div>
      <Notes notes={details.cohort?.problem ? [`No score on the cohort: ${details.cohort.problem}`] : []} />
      <div class="pair">
        <Section id="genes" title="Genes">
          <GeneTable {...props} />
        </Section>
        <div>
          <Section id="scores" title="Scores">
            <Scores {...props} />
          </Section>
          <Section id="method1" title="Method1" lead={TERMS.method1}>
            <Method1Table {...props} />
          </Section>
        </div>
      </div>
      <Section id="clusters" title="Ward and PCA">
        <SetClusters {...props} />
      </Section>
    </View>
  );
}

function describe({ kind, type, size }: ListedSet): string {
  if (type === 2) return `The ${count(size, "gene")} that the split left over, which do not separate the classes.`;
  const spare = kind === "bgs" && size > 1 ? ", and none can be dropped" : "";
  return `${count(size, "gene")} ${size === 1 ? "separates" : "separate"} these samples without error${spare}.`;
}

function setFacts({ listed, details: { known, cohort } }: SetProps): Fact[] {
  return [
    { label: "Genes", value: whole(listed.size) },
    { label: "MNM", value: bounds(listed.mnmLower, listed.mnm), detail: "least errors", help: TERMS.mnm },
    { label: "M1", value: percent(errorRate(listed.m1)), detail: "training error", help: TERMS.m1 },
    { label: "M2", value: percent(errorRate(listed.m2)), detail: "error on all samples; optimistic", help: TERMS.m2 },
    {
      label: "RatioSV",
      value: percent(errorRate(listed.ratioSv)),
      detail: "gap between the classes",
      help: TERMS.ratioSv,
    },
    {
      label: "Known cancer genes",
      value: whole(known?.found.length),
      detail: `${twoDecimals(known?.expected)} by chance`,
      help: TERMS.known,
    },
    {
      label: "Cohort error",
      value: cohort?.error && `${oneDecimal(cohort.error.value)}%`,
      detail: cohort?.error && interval(cohort.error),
    },
  ];
}
