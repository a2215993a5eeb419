import type { JSX } from "preact";
import { count } from "../../../../catalog/wording.ts";
import { type OpenedArray, useOpenedArray } from "../../../../page/opened-array.ts";
import type { Overview, ShownArray } from "../../../../page/payloads.ts";
import { links, useRoute } from "../../../../page/route.ts";
import { classesOf, isMisleading, standingOf, whySetsMislead } from "../../../../page/standing.ts";
import { Activity } from "../../../../page/ui/activity.tsx";
import { Badge } from "../../../../page/ui/badge.tsx";
import { Folded } from "../../../../page/ui/folded.tsx";
import { ListingTable } from "../../../../page/ui/listing.tsx";
import { Notes, Notice, NotRun, Pending } from "../../../../page/ui/notice.tsx";
import { Section } from "../../../../page/ui/section.tsx";
import { View } from "../../../../page/ui/view.tsx";
import { isScreening } from "../../../../steps/screening.ts";
import { VIEWS } from "../../../../steps/views.ts";
import { VerdictCard } from "./verdict-card.tsx";

interface Props {
  overview: Overview;
  state: ShownArray;
}

export function ArrayView({ overview, state }: Props): JSX.Element {
  const { value: opened, error } = useOpenedArray(overview, state);
  const { array, dataset, status } = state;
  const hasAnswer = state.record !== undefined && status !== "failed";
  if (hasAnswer && !opened) return <Pending error={error} />;
  const used = array && array.geneCount < array.inputGenes ? `the first ${count(array.geneCount)} of ` : "";
  const about = [
    array?.tissue,
    array?.accession,
    array?.platform,
    array && used + count(array.inputGenes, isScreening(overview) ? "gene" : "variable"),
  ];
  return (
    <View
      title={array ? `${dataset}: ${classesOf(state)}` : dataset}
      above={<a href={links.overview()}>Overview</a>}
      subtitle={about.filter(Boolean).join(" · ")}
    >
      {hasAnswer && opened ? (
        <Results overview={overview} state={state} opened={opened} />
      ) : (
        <Notice tone={status === "failed" ? "problem" : "plain"}>
          <Badge standing={standingOf(state)} />
          <Activity state={state} />
        </Notice>
      )}
    </View>
  );
}

function Results({ overview, state, opened }: Props & { opened: OpenedArray }): JSX.Element {
  const { params } = useRoute();
  const sections = VIEWS.filter(({ isAnswer }) => isAnswer || !opened.isPartial).filter(({ shows }) =>
    shows ? shows({ opened, overview }) : isScreening(overview),
  );
  const lacking = sections.flatMap(({ step }) =>
    step && !opened.ran(step) && !opened.skipped.includes(step) ? step : [],
  );
  const shown = sections.filter(({ step }) => !step || opened.ran(step));
  const listings = new Map(
    opened.listings?.map((own) => [own.id, <ListingTable key={own.id} listing={own} array={state.name} />]),
  );
  return (
    <>
      {isScreening(overview) && <VerdictCard overview={overview} state={state} opened={opened} />}
      {opened.isPartial && (
        <Notice>
          The verdict and the panel come first; the gene sets are not done. <Activity state={state} />
        </Notice>
      )}
      <Notes notes={opened.array.notes} />
      {shown.length > 1 && (
        <nav class="contents" aria-label="On this page">
          {shown.map(({ id, title }) => (
            <a key={id} href={links.array(state.name, { ...params, at: id })}>
              {title}
            </a>
          ))}
        </nav>
      )}
      {shown.map(({ Content, id, title, lead, mayMislead }) => (
        <Section key={id} id={id} title={title} lead={lead}>
          <Folded
            id={id}
            isFolded={(mayMislead || listings.has(id)) && isMisleading(state) && !params.gene}
            why={whySetsMislead(state)}
          >
            {listings.get(id) ?? <Content opened={opened} overview={overview} />}
          </Folded>
        </Section>
      ))}
      {lacking.map((step) => (
        <NotRun key={step} step={step} />
      ))}
    </>
  );
}
