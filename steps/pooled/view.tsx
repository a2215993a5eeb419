import type { JSX } from "preact";
import type { ShownGroup } from "../../page/payloads.ts";
import { links } from "../../page/route.ts";
import type { GroupStepView } from "../../page/step-view.ts";
import { Activity } from "../../page/ui/activity.tsx";
import { Findings } from "../../page/ui/notice.tsx";
import { Section } from "../../page/ui/section.tsx";
import { pooledSentences } from "./wording.ts";

function Pooled({ group }: { group: ShownGroup }): JSX.Element {
  const pooled = group.figures?.pooled;
  return pooled ? <Findings findings={pooledSentences(pooled)} /> : <Activity state={group} />;
}

function Summary({ groups }: { groups: ShownGroup[] }): JSX.Element {
  return (
    <Section
      id="pooled"
      title="Outcomes across studies"
      lead="Each study in turn tests the genes that the others chose."
    >
      {groups.map((group) => (
        <div key={group.name}>
          <h3>
            <a href={links.group(group.name)}>{group.title}</a>: {group.figures?.pooled?.verdict ?? "no verdict"}
          </h3>
          <Pooled group={group} />
        </div>
      ))}
    </Section>
  );
}

export const pooledView: GroupStepView = {
  step: "pooled",
  Summary,
  Content: Pooled,
  arraysOf: ({ figures }) => figures?.pooled?.arrays ?? [],
};
