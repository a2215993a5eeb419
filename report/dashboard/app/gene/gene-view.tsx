import * as Plot from "@observablehq/plot";
import { max } from "d3-array";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { count } from "../../../../catalog/wording.ts";
import type { OutcomeKind } from "../../../../methods/outcomes/index.ts";
import { isDirectionKnown } from "../../../../methods/preparation/assay.ts";
import { type Drawing, dots, inGrid, namedRows } from "../../../../page/figures/drawing.ts";
import { Figure } from "../../../../page/figures/figure.tsx";
import { foldChange, probability, shortenApart, significant, twoDecimals } from "../../../../page/format.ts";
import { EARLY_SETS, type Overview, type ShownArray } from "../../../../page/payloads.ts";
import { links } from "../../../../page/route.ts";
import { STANDING_KEYS, standingOf, titleOf } from "../../../../page/standing.ts";
import { TERMS } from "../../../../page/terms.ts";
import { GeneList, twoLines } from "../../../../page/ui/cells.tsx";
import type { Column } from "../../../../page/ui/column.ts";
import { DataTable } from "../../../../page/ui/data-table.tsx";
import { Notice, Pending } from "../../../../page/ui/notice.tsx";
import { Section } from "../../../../page/ui/section.tsx";
import { View } from "../../../../page/ui/view.tsx";
import { isWorthNaming } from "../../../../steps/panels/readings.ts";
import { ContrastsOfGene } from "../../../../steps/replication/summary.tsx";
import { byEvidence } from "../overview/by-evidence.ts";
import { ARRAY_COLUMN, VERDICT_COLUMN } from "../overview/overview-columns.tsx";
import { type FoundGene, type GeneFinder, rankIn } from "./gene-finder.ts";
import { coverage, NoSuchGene, Perhaps, Places } from "./parts.tsx";
import { type Effect, useEffects } from "./use-effects.ts";
import { useGeneFinder } from "./use-gene-finder.ts";

const MOST_DRAWN = 40;
const ROW_HEIGHT = 22;
const LEAST_PLOT_WIDTH = 200;

export function GeneView({ overview, name }: { overview: Overview; name: string }): JSX.Element {
  const { value: finder, error } = useGeneFinder(overview, true);
  const found = useMemo(() => finder?.find(name), [finder]);
  if (!finder || !found) return <Pending error={error} />;
  const [gene] = found;
  const isOne = found.length === 1;
  const about = isOne && [gene.description, gene.isAlias && `also called ${name}`].filter(Boolean).join(" · ");
  return (
    <View title={isOne ? gene.name : name} above={<a href={links.overview()}>Overview</a>} subtitle={about}>
      {isOne ? (
        <OneGene overview={overview} gene={gene} finder={finder} />
      ) : (
        <Notice>
          {gene ? (
            <>
              It stands for several genes: <GeneList genes={found.map((own) => own.name)} />.
            </>
          ) : (
            <NoSuchGene name={name} finder={finder} overview={overview} />
          )}
        </Notice>
      )}
    </View>
  );
}

function OneGene({ overview, gene, finder }: { overview: Overview; gene: FoundGene; finder: GeneFinder }): JSX.Element {
  const rank = (state: ShownArray): number => rankIn(state, gene);
  const arrays = overview.arrays
    .filter(({ name }) => gene.places.has(name))
    .sort((first, second) => rank(first) - rank(second) || byEvidence(first, second));
  const { effects, left, error } = useEffects(gene, arrays);
  const recommending = arrays.filter((state) => isWorthNaming(state) && rank(state) === 1).length;
  const drawn = arrays.slice(0, MOST_DRAWN).flatMap((state) => {
    const effect = effects.get(state.name);
    // Other outcomes' effects are in other units, and a hazard ratio's "none" is 1.
    return effect && !state.array?.outcome ? { ...effect, state } : [];
  });
  return (
    <>
      <div class="card verdict">
        <p>
          {coverage(gene, overview.options.genes)}{" "}
          {arrays.length > 0 &&
            (recommending > 0
              ? `It is in the recommended panel of ${count(recommending, "array")}.`
              : "No array recommends it.")}{" "}
          <Perhaps name={gene.name} finder={finder} />
        </p>
        <ContrastsOfGene overview={overview} gene={gene.name} />
      </div>
      {error && <Notice tone="problem">{error}</Notice>}
      {arrays.length > 0 && (
        <Section id="arrays" title="In each array" lead="The arrays whose panels hold it come first.">
          {drawn.length > 1 && (
            <Figure
              title="Its effect in each array"
              file={`${gene.name}-effects`}
              inputs={[drawn.length]}
              draw={(width, isSaved) => effectDrawing(drawn, width, isSaved)}
            >
              To the right of the line, the gene is higher in the class that is named first
              {drawn.every(({ isLog2 }) => isLog2) && "; each step of 1 is a doubling"}. The colour is the array's
              verdict. {arrays.length > MOST_DRAWN && `Only the first ${MOST_DRAWN} arrays are drawn.`}
            </Figure>
          )}
          <DataTable
            id="gene"
            label="The gene in each array"
            file={`${gene.name}-arrays`}
            pageSize={20}
            rows={arrays}
            columns={geneColumns(gene, effects, arrays)}
          />
          {left > 0 && !error && (
            <p class="quiet pending" role="status">
              Reading {count(left, "more array")}…
            </p>
          )}
          {effects.size + left === 0 && (
            <p class="quiet">
              No effect is shown: it needs the step panels of today's version, and an array that is not confounded.
            </p>
          )}
        </Section>
      )}
    </>
  );
}

function geneColumns(
  { name: gene, places }: FoundGene,
  effects: Map<string, Effect | undefined>,
  arrays: ShownArray[],
): Column<ShownArray>[] {
  const has = (kind?: OutcomeKind): boolean => arrays.some(({ array }) => array?.outcome === kind);
  const ofKind = (kind: OutcomeKind, label: string): Column<ShownArray>[] => {
    const value = ({ name, array }: ShownArray) => (array?.outcome === kind ? effects.get(name)?.change : undefined);
    return has(kind) ? [{ label, value, format: kind === "survival" ? twoDecimals : significant }] : [];
  };
  const changeIf =
    (isLog2: boolean) =>
    ({ name, array }: ShownArray): number | undefined => {
      const effect = effects.get(name);
      return !array?.outcome && effect?.isLog2 === isLog2 ? effect.change : undefined;
    };
  const ofTwoClasses: Column<ShownArray>[] = [
    {
      label: "Higher in",
      value({ name, array }) {
        const change = effects.get(name)?.change;
        return change && !array?.outcome && isDirectionKnown(array?.assay)
          ? array?.classes[change > 0 ? 0 : 1].name
          : undefined;
      },
    },
    {
      label: "Fold change",
      key: "log2_fold_change",
      help: `${TERMS.foldChange} Of several probes, the panel's is shown, or else the surest. Where the logarithms' base is unknown, it is their difference.`,
      value: changeIf(true),
      sortsBySize: true,
      format: twoDecimals,
      alsoSaved: { difference: changeIf(false) },
      cell({ name, array }) {
        const effect = effects.get(name);
        if (!effect || array?.outcome) return undefined;
        const { change, isLog2, probe, probes } = effect;
        const size = isLog2 ? foldChange(change) : `by ${twoDecimals(Math.abs(change))}`;
        return twoLines(size, probes > 1 && `${probe}, of ${probes} probes`);
      },
    },
  ];
  const ofEffects: Column<ShownArray>[] = [
    ...(has(undefined) ? ofTwoClasses : []),
    ...ofKind("survival", "Hazard ratio per SD"),
    ...ofKind("number", "Change per unit"),
    {
      label: "q",
      help: TERMS.geneQ,
      value: ({ name }) => effects.get(name)?.q,
      alsoSaved: { probe: ({ name }) => effects.get(name)?.id, position: ({ name }) => effects.get(name)?.position },
      format: probability,
    },
  ];
  return [
    ARRAY_COLUMN,
    { ...VERDICT_COLUMN, value: standingOf },
    ...(effects.size > 0 ? ofEffects : []),
    {
      label: "Held by",
      key: "panel",
      help: `The panel that holds it (1 is the recommended one), and its SM and BGS if they are among the first ${EARLY_SETS}.`,
      wraps: true,
      value: ({ name }) => places.get(name)?.panel,
      alsoSaved: { sm: ({ name }) => places.get(name)?.sm, bgs: ({ name }) => places.get(name)?.bgs },
      cell(state) {
        const place = places.get(state.name);
        return place && <Places state={state} gene={gene} place={place} />;
      },
    },
  ];
}

function effectDrawing(effects: (Effect & { state: ShownArray })[], width: number, isSaved: boolean): Drawing {
  type Point = (typeof effects)[number];
  const reach = Math.max(1, max(effects, ({ change }) => Math.abs(change)) ?? 0);
  const keyOf = ({ state }: Point) => STANDING_KEYS[standingOf(state)];
  const y = (_: Point, row: number): number => row;
  // The classes say which way a point lies, so they are never cut. On the page, a long dataset's name is.
  const datasets = shortenApart(
    effects.map(({ state }) => state.dataset),
    isSaved ? Infinity : Math.round(width / 40),
  );
  const rows = namedRows(
    effects.map(({ state }, row) => titleOf({ ...state, dataset: datasets[row] })),
    Infinity,
  );
  const chart = {
    ...rows,
    link: ({ state }: Point) => links.array(state.name),
    x: {
      label: effects.every(({ isLog2 }) => isLog2) ? "Log2 fold change" : "Difference",
      domain: [-reach, reach],
      nice: true,
      grid: true,
    },
    marks: [
      Plot.ruleX([0]),
      Plot.ruleY(effects, { y, x1: 0, x2: "change", strokeOpacity: 0.4 }),
      dots(effects, keyOf, {
        x: "change",
        y,
        r: 5,
        title: ({ state, change }: Point) => `${titleOf(state)}\n${twoDecimals(change)}`,
      }),
    ],
  };
  const legend = [...new Set(effects.map(keyOf))];
  return inGrid(
    { charts: [chart], legend, height: 60 + ROW_HEIGHT * effects.length },
    Math.max(width, Number(rows.marginLeft) + LEAST_PLOT_WIDTH),
  );
}
