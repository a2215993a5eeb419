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

const capped = (estimate?: number): string | false => estimate !== undefined && `of about ${whole(estimate)}`;
/** A count from a split that was cut short is no total. */
const among = (sets?: number, estimate?: number): string | false => estimate !== undefined && `of ${whole(sets)}`;

export const setsOverview: OverviewPart = {
  columns(ran) {
    const chance = (key: string): ArrayColumn => ({
      ...summaryColumn(key, "by chance", TERMS.chance, upToOneDecimal),
      isCompanion: true,
      ...(!ran("chance") && { cell: () => "not run" }),
    });
    return {
      counts: [
        ran("cv", "sm") &&
          withNote(summaryColumn("lsd1", "LSD1", TERMS.lsd1, whole), ({ figures }) =>
            among(figures?.sms, figures?.smsEstimated),
          ),
        ran("cv", "sm") && chance("lsd1_chance"),
        ran("cv", "bgs") &&
          withNote(summaryColumn("lsd2", "LSD2", TERMS.lsd2, whole), ({ figures }) =>
            among(figures?.bgss, figures?.bgssEstimated),
          ),
        ran("cv", "bgs") && chance("lsd2_chance"),
      ],
      details: [
        ran("cv") && summaryColumn("min_m2", "MinM2 %", TERMS.minM2, errorRate),
        ran("lsd") && LSD,
        ran("sm") &&
          withNote(summaryColumn("sms", "SMs", TERMS.sms, whole), ({ figures }) => capped(figures?.smsEstimated)),
        ran("bgs") &&
          withNote(summaryColumn("bgss", "BGSs", TERMS.bgss, whole), ({ figures }) => capped(figures?.bgssEstimated)),
      ],
    };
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
