import { range } from "d3-array";
import type { JSX } from "preact";
import { count } from "../../catalog/wording.ts";
import { MOST_CLUSTERED_SAMPLES } from "../../discriminant/clusters/ward.ts";
import { standardise } from "../../numerics/standardise.ts";
import type { Clustered } from "../../page/figures/heat-map.ts";
import { WardAndPcaFigure } from "../../page/figures/ward-and-pca-figure.tsx";
import { loadSignal, withClasses } from "../../page/load-sets.ts";
import type { OpenedArray } from "../../page/opened-array.ts";
import type { StepView } from "../../page/step-view.ts";
import { Notice, Pending } from "../../page/ui/notice.tsx";
import { useLoaded } from "../../page/use-loaded.ts";

function SignalData({ opened }: { opened: OpenedArray }): JSX.Element {
  const { array, figures, samples, classes } = opened;
  const stored = opened.ward.find(({ kind }) => kind === undefined);
  const [shown, all] = [stored?.columnTree.order.length ?? 0, figures.sms ?? 0];
  const { value: table, error } = useLoaded(opened, async (): Promise<Clustered | undefined> => {
    const standardised = standardise(withClasses(opened, await loadSignal(opened, shown)));
    const columns = range(all).map((set) => `SM ${set + 1}`);
    return stored && { ...stored, standardised, samples, classes, columns, columnCount: all, columnKind: "SMs" };
  });
  if (all === 0) return <Notice>There is no signal data, because the array has no SM.</Notice>;
  if (!stored) return <TooManySamples />;
  if (!table) return <Pending error={error} />;
  return (
    <WardAndPcaFigure
      table={table}
      title="Ward clustering and PCA of the signal data"
      file={`${array.name}-signal-data`}
    >
      {shown < all &&
        `The map shows the first ${count(shown)} of ${count(all)} SMs; the samples' tree and PCA use all.`}
    </WardAndPcaFigure>
  );
}

export function TooManySamples(): JSX.Element {
  return <Notice>Ward clustering and PCA take at most {count(MOST_CLUSTERED_SAMPLES, "sample")}.</Notice>;
}

export const signalView: StepView = {
  id: "signal",
  title: "Signal data",
  lead: "Each sample's score in each SM. The scores were fitted to the labels, so the classes part here even on noise: look at the structure within them.",
  step: "ward",
  mayMislead: true,
  Content: SignalData,
};
