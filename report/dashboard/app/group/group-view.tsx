import type { JSX } from "preact";
import { GROUP_VIEWS } from "../../../../steps/views.ts";
import { type Overview, paths } from "../../payloads.ts";
import { loadJson } from "../load.ts";
import { Activity } from "../overview/activity.tsx";
import { links } from "../route.ts";
import { Notice, Pending } from "../ui/notice.tsx";
import { NotFound, View } from "../ui/view.tsx";
import { useLoaded } from "../use-loaded.ts";

export function GroupView({ overview, name }: { overview: Overview; name: string }): JSX.Element {
  const group = overview.groups.find((own) => own.name === name);
  const view = GROUP_VIEWS.find(({ step }) => step === group?.step);
  const { value: page, error } = useLoaded(group?.record, async () =>
    group?.record ? loadJson<never>(paths.groupPage(name), "", group.record) : undefined,
  );
  if (!group || !view) return <NotFound what="This run has no such group of arrays." />;
  if (group.record && !page) return <Pending error={error} />;
  return (
    <View title={group.title} above={<a href={links.overview()}>Overview</a>}>
      {page ? (
        <view.Content group={group} page={page} overview={overview} />
      ) : (
        <Notice tone={group.status === "failed" ? "problem" : "plain"}>
          <Activity state={group} />
        </Notice>
      )}
    </View>
  );
}
