import { groups, max } from "d3-array";
import type { JSX } from "preact";
import { type Chart, COLOURS, dots, type Key } from "../../page/figures/drawing.ts";
import { Figure } from "../../page/figures/figure.tsx";
import { bounds, errorRate, percent, setName, whole, yesOrNo } from "../../page/format.ts";
import type { OpenedArray } from "../../page/opened-array.ts";
import type { ListedSet } from "../../page/payloads.ts";
import { links } from "../../page/route.ts";
import type { StepView } from "../../page/step-view.ts";
import { TERMS } from "../../page/terms.ts";
import { type Fact, Facts } from "../../page/ui/facts.tsx";
import { Notice } from "../../page/ui/notice.tsx";
import { isScreening } from "../screening.ts";
import { setsOverview } from "./overview.tsx";
import { SetTable } from "./set-table.tsx";

const KINDS: Record<ListedSet["kind"], Key> = {
  sm: { label: "SM", colour: COLOURS.blue, symbol: "square" },
  bgs: { label: "BGS", colour: COLOURS.orange, symbol: "diamond" },
};
const MEASURES = { size: "Genes in the set", m2: "M2 (%)", ratioSv: "RatioSV (%)" } as const;
/** A panel is a few hundred pixels wide: more points of a kind only slow it down. */
const MOST_POINTS = 600;

function SplitFigure({ opened }: { opened: OpenedArray }): JSX.Element | null {
  const { name } = opened.array;
  const sets = opened.sets.filter(({ type }) => type === 1);
  const last = max(sets, ({ set }) => set) ?? 0;
  if (last < 2) return null;
  const stride = Math.ceil(last / MOST_POINTS);
  const points = sets.filter(({ set }) => (set - 1) % stride === 0);
  const charts = (Object.keys(MEASURES) as (keyof typeof MEASURES)[])
    .filter((measure) => sets[0][measure] !== undefined)
    .map(
      (measure): Chart => ({
        link: (set: ListedSet) => links.set(name, set),
        x: { label: "Set, in the order found", inset: 6, ticks: Math.min(5, last - 1) },
        y: { label: MEASURES[measure], zero: true, grid: true, nice: true, insetBottom: 4 },
        marks: [
          dots(points, ({ kind }) => KINDS[kind], { x: "set", y: measure, r: last > 100 ? 1.5 : 3, title: setName }),
        ],
      }),
    );
  const legend = groups(sets, ({ kind }) => kind).map(([kind]) => KINDS[kind]);
  return (
    <Figure
      title="Along the split"
      file={`${name}-split`}
      inputs={[opened]}
      draw={{ charts, legend, leastWidth: 280, height: 240 }}
    >
      Each set is made of the genes that earlier ones passed over, so later sets tend to be larger, and to have a
      greater M2. {stride > 1 && `One set in ${stride} is drawn.`}
    </Figure>
  );
}

function splitFacts({ figures }: OpenedArray): Fact[] {
  const capped = (total?: number): string | undefined => (total ? `capped, of about ${whole(total)}` : undefined);
  return [
    {
      label: "LSD",
      value: yesOrNo(figures.lsd) ?? (figures.undecided && "undecided"),
      detail: figures.mnm === undefined ? undefined : `MNM ${bounds(figures.mnmLower, figures.mnm)}`,
      help: `${TERMS.lsd} MNM: ${TERMS.mnm}`,
    },
    { label: "SMs", value: whole(figures.sms), detail: capped(figures.smsEstimated), help: TERMS.sms },
    { label: "BGSs", value: whole(figures.bgss), detail: capped(figures.bgssEstimated), help: TERMS.bgss },
    {
      label: "MinM2",
      value: percent(errorRate(figures.minM2)),
      detail: figures.minM2Of100 === undefined ? undefined : `${errorRate(figures.minM2Of100)}% at 100 folds`,
      help: `${TERMS.minM2} The 100-fold value is the paper's: the least of the first 10 SMs.`,
    },
  ];
}

export const setsView: StepView = {
  ...setsOverview,
  id: "sets",
  title: "Gene sets",
  lead: "Shinmura's split of all genes into sets that each separate these samples without error: small ones (SMs) and minimal ones (BGSs).",
  mayMislead: true,
  shows: ({ opened, overview }) => (isScreening(overview) && opened.ran("lsd")) || opened.sets.length,
  Content({ opened }) {
    const lacking = ["sm", "bgs", "cv", "known"].filter((step) => !opened.ran(step));
    return (
      <>
        <Facts facts={splitFacts(opened)} />
        {opened.sets.length > 0 && <SetTable opened={opened} />}
        {lacking.length > 0 && <Notice>Steps that did not run: {lacking.join(", ")}.</Notice>}
        <SplitFigure opened={opened} />
      </>
    );
  },
};
