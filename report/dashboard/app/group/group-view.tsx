import type { JSX } from "preact";
import { loadJson } from "../../../../page/load.ts";
import { type Overview, paths } from "../../../../page/payloads.ts";
import { links } from "../../../../page/route.ts";
import { Activity } from "../../../../page/ui/activity.tsx";
import { Notice, Pending } from "../../../../page/ui/notice.tsx";
import { NotFound, View } from "../../../../page/ui/view.tsx";
import { useLoaded } from "../../../../page/use-loaded.ts";
import { GROUP_VIEWS } from "../../../../steps/views.ts";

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
