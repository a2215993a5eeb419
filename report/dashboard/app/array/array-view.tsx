import type { JSX } from "preact";
import { count } from "../../../../catalog/wording.ts";
import { VIEWS } from "../../../../steps/views.ts";
import type { Overview, ShownArray } from "../../payloads.ts";
import { Activity } from "../overview/activity.tsx";
import { Badge } from "../overview/badge.tsx";
import { classesOf, isScreening, STANDING_KEYS, standingOf } from "../overview/standing.ts";
import { links, useRoute } from "../route.ts";
import { Facts } from "../ui/facts.tsx";
import { Notes, Notice, NotRun, Pending } from "../ui/notice.tsx";
import { Section } from "../ui/section.tsx";
import { View } from "../ui/view.tsx";
import { arrayFacts } from "./array-facts.ts";
import { type OpenedArray, useOpenedArray } from "./opened-array.ts";
import { verdictSentence } from "./verdict-sentence.ts";

interface Props {
  overview: Overview;
  state: ShownArray;
}

export function ArrayView({ overview, state }: Props): JSX.Element {
  const { value: opened, error } = useOpenedArray(overview, state);
  const { array, dataset, status } = state;
  if (status === "done" && !opened) return <Pending error={error} />;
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
      {opened ? (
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
  const sections = VIEWS.filter(({ shows }) => (shows ? shows({ opened, overview }) : isScreening(overview)));
  const standing = standingOf(state);
  return (
    <>
      {isScreening(overview) && (
        <div class="card verdict" style={{ "--own": STANDING_KEYS[standing].colour }}>
          <p>
            <Badge standing={standing} /> {verdictSentence(opened)}
          </p>
          <Facts facts={arrayFacts(opened, opened.figures.chanceQ)} />
        </div>
      )}
      <Notes notes={opened.array.notes} />
      {sections.length > 1 && (
        <nav class="contents" aria-label="On this page">
          {sections.map(({ id, title }) => (
            <a
              key={id}
              href={links.array(state.name, { ...params, at: id })}
              onClick={() => document.getElementById(id)?.scrollIntoView()}
            >
              {title}
            </a>
          ))}
        </nav>
      )}
      {sections.map(({ step, Content, id, title, lead }) => (
        <Section key={id} id={id} title={title} lead={lead}>
          {step && !opened.ran(step) ? <NotRun step={step} /> : <Content opened={opened} overview={overview} />}
        </Section>
      ))}
    </>
  );
}
