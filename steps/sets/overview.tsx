import { bounds, errorRate, upToOneDecimal, whole } from "../../page/format.ts";
import { type ArrayColumn, type OverviewPart, summaryColumn, withNote } from "../../page/overview-part.ts";
import { TERMS } from "../../page/terms.ts";
import { twoLines } from "../../page/ui/cells.tsx";
import { Section } from "../../page/ui/section.tsx";
import { isScreening } from "../screening.ts";
import { CountFigures } from "./count-figures.tsx";

const LSD: ArrayColumn = {
  ...summaryColumn("lsd", "LSD", TERMS.lsd),
  cell({ figures = {} }) {
    if (figures.lsd === undefined) return figures.undecided && "undecided";
    return figures.lsd
      ? "yes"
      : twoLines("no", figures.mnm !== undefined && `MNM ${bounds(figures.mnmLower, figures.mnm)}`);
  },
};

const SPLITS = [
  { step: "sm", sets: "sms", label: "SMs", errorFree: "lsd1" },
  { step: "bgs", sets: "bgss", label: "BGSs", errorFree: "lsd2" },
] as const;

export const setsOverview: OverviewPart = {
  columns(ran) {
    const splits = SPLITS.filter(({ step }) => ran(step));
    const counts = splits.flatMap(({ sets, errorFree }): ArrayColumn[] => [
      // A count from a split that was cut short is no total.
      withNote(
        summaryColumn(errorFree, errorFree.toUpperCase(), TERMS[errorFree], whole),
        (figures) => figures[`${sets}Estimated`] !== undefined && `of ${whole(figures[sets])}`,
      ),
      {
        ...summaryColumn(`${errorFree}_chance`, "by chance", TERMS.chance, upToOneDecimal),
        isCompanion: true,
        ...(!ran("chance") && { cell: () => "not run" }),
      },
    ]);
    const sizes = splits.map(({ sets, label }) =>
      withNote(
        summaryColumn(sets, label, TERMS[sets], whole),
        ({ [`${sets}Estimated` as const]: total }) => total !== undefined && `of about ${whole(total)}`,
      ),
    );
    const minM2 = summaryColumn("min_m2", "MinM2 %", TERMS.minM2, errorRate);
    return { counts: ran("cv") ? counts : [], details: [ran("cv") && minM2, ran("lsd") && LSD, ...sizes] };
  },
  facts({ figures, ran }) {
    const byChance = (count?: number): string | undefined =>
      count === undefined ? (ran("chance") ? undefined : "chance not run") : `${upToOneDecimal(count)} by chance`;
    return [
      { label: "LSD1", value: whole(figures.lsd1), detail: byChance(figures.lsd1Chance), help: TERMS.lsd1 },
      { label: "LSD2", value: whole(figures.lsd2), detail: byChance(figures.lsd2Chance), help: TERMS.lsd2 },
    ];
  },

  Below: ({ overview, arrays }) =>
    isScreening(overview) &&
    overview.options.steps.includes("cv") && (
      <Section id="counts" title="Error-free gene sets, and what chance gives">
        <CountFigures arrays={arrays.filter(({ array }) => !array?.outcome)} />
      </Section>
    ),
};
