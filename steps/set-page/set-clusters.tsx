import type { JSX } from "preact";
import { count } from "../../catalog/wording.ts";
import { MOST_CLUSTERED_SAMPLES } from "../../discriminant/clusters/ward.ts";
import { wardAndPca } from "../../discriminant/clusters/ward-and-pca.ts";
import { standardise } from "../../numerics/standardise.ts";
import type { Clustered } from "../../page/figures/heat-map.ts";
import { WardAndPcaFigure } from "../../page/figures/ward-and-pca-figure.tsx";
import { loadValues, type SetProps, withClasses } from "../../page/load-sets.ts";
import { Pending } from "../../page/ui/notice.tsx";
import { useLoaded } from "../../page/use-loaded.ts";
import { TooManySamples } from "../ward/view.tsx";

/** Only a Type2 set is larger, and that may be the whole array. */
const MOST_GENES = 500;

async function cluster({ opened, listed, details }: SetProps): Promise<Clustered> {
  const { samples, classes, nameOf } = opened;
  const genes = details.genes.slice(0, MOST_GENES);
  const table = withClasses(opened, await loadValues(opened, genes));
  // The trees that the CSV files hold are drawn as they are, since rounding could break a tie the other way.
  const stored = opened.ward.find(({ kind, set }) => kind === listed.kind && set === listed.set);
  const analysis =
    stored && genes.length === listed.size ? { ...stored, standardised: standardise(table) } : wardAndPca(table);
  return { ...analysis, samples, classes, columns: genes.map(nameOf), columnCount: listed.size, columnKind: "genes" };
}

export function SetClusters(props: SetProps): JSX.Element {
  const { opened, listed, file } = props;
  const isTooLarge = opened.samples.length > MOST_CLUSTERED_SAMPLES;
  const { value: table, error } = useLoaded(listed, async () => (isTooLarge ? undefined : cluster(props)));
  if (isTooLarge) return <TooManySamples />;
  if (!table) return <Pending error={error} />;
  return (
    <WardAndPcaFigure table={table} title="Ward clustering and PCA" file={`${file}-ward-pca`}>
      {listed.size > MOST_GENES && `Only the first ${MOST_GENES} of its ${count(listed.size, "gene")} are analysed.`}
    </WardAndPcaFigure>
  );
}
