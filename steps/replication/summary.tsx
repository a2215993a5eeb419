import type { JSX } from "preact";
import { count } from "../../catalog/wording.ts";
import { COLOURS } from "../../page/figures/drawing.ts";
import { oneDecimal, twoDecimals, whole } from "../../page/format.ts";
import type { Overview, ShownGroup } from "../../page/payloads.ts";
import { links } from "../../page/route.ts";
import type { BadgeKey } from "../../page/standing.ts";
import { TERMS } from "../../page/terms.ts";
import { Activity } from "../../page/ui/activity.tsx";
import { Badge } from "../../page/ui/badge.tsx";
import { GeneList, twoLines } from "../../page/ui/cells.tsx";
import type { Column } from "../../page/ui/column.ts";
import { DataTable } from "../../page/ui/data-table.tsx";
import { Section } from "../../page/ui/section.tsx";
import type { ContrastFigures } from "./tables.ts";

const KEYS = {
  replicates: { label: "Replicates", colour: COLOURS.green, symbol: "circle", glyph: "●" },
  mixed: { label: "Mixed", colour: COLOURS.orange, symbol: "triangle", glyph: "▲" },
  fails: { label: "Fails", colour: COLOURS.grey, symbol: "square", glyph: "■" },
  untested: { label: "One study", colour: COLOURS.sky, symbol: "cross", glyph: "✚" },
} satisfies Record<string, BadgeKey>;

type Judged = Pick<ContrastFigures, "verdict">;

export const keyOfContrast = (contrast?: Judged): BadgeKey => KEYS[contrast?.verdict ?? "untested"];
export const isTrusted = (contrast?: Judged): boolean =>
  contrast?.verdict === "replicates" || contrast?.verdict === "mixed";

export function verdictAndPanelColumns(
  of: (group: ShownGroup) => Pick<ContrastFigures, "verdict" | "panel"> | undefined,
  panelHelp: string,
): Column<ShownGroup>[] {
  return [
    {
      label: "Verdict",
      help: TERMS.replication,
      value: (group) => of(group)?.verdict,
      cell: (group) => <Badge standing={keyOfContrast(of(group))} />,
    },
    {
      label: "Joint panel",
      help: panelHelp,
      wraps: true,
      value: (group) => (isTrusted(of(group)) ? of(group)?.panel.join("; ") : undefined),
      cell: (group) =>
        isTrusted(of(group)) ? (
          <GeneList genes={of(group)?.panel ?? []} />
        ) : (
          <span class="quiet">{of(group)?.verdict ? "Take no gene" : "Not tested"}</span>
        ),
    },
  ];
}

const of = ({ figures }: ShownGroup): ContrastFigures | undefined => figures?.contrast;
const rankOf = (group: ShownGroup): number => Object.keys(KEYS).indexOf(of(group)?.verdict ?? "untested");

const COLUMNS: Column<ShownGroup>[] = [
  {
    label: "Contrast",
    help: TERMS.contrast,
    wraps: true,
    value: ({ title }) => title,
    cell: (group) => (
      <a href={links.group(group.name)}>{twoLines(<b>{group.title}</b>, of(group)?.classes.join(" vs "))}</a>
    ),
  },
  ...verdictAndPanelColumns(of, "The few genes that tell the classes apart across the studies."),
  {
    label: "Error in a new study %",
    key: "balanced_error",
    help: `${TERMS.leftOut} This is the mean over the studies.`,
    value: (group) => of(group)?.balancedError,
    format: oneDecimal,
  },
  { label: "AUC", help: TERMS.auc, value: (group) => of(group)?.auc, format: twoDecimals },
  {
    label: "Studies",
    help: "Those that are independent of each other.",
    value: (group) => of(group)?.studies,
    format: whole,
  },
  {
    label: "Watch for",
    help: "What spoils the replication. The contrast's page explains it.",
    wraps: true,
    value: (group) => of(group)?.notes.join(" ") || undefined,
    cell: (group) => (
      <small>
        {of(group)
          ?.arrays.flatMap(({ dataset, findings }) => (findings.length > 0 ? `${dataset}: ${findings.join(", ")}` : []))
          .join(" · ")}
      </small>
    ),
  },
];

export function ContrastTable({ groups }: { groups: ShownGroup[] }): JSX.Element {
  return (
    <Section id="contrasts" title="Across studies" lead="Each study in turn tests the genes that the others chose.">
      <DataTable
        id="contrasts"
        label="Contrasts"
        file="contrasts"
        columns={COLUMNS}
        rows={groups.toSorted((first, second) => rankOf(first) - rankOf(second))}
        instead={(group) => (of(group) ? undefined : { from: 1, content: <Activity state={group} /> })}
      />
    </Section>
  );
}

const ofAnyOutcome = ({ figures }: ShownGroup): (Judged & { panel: string[] }) | undefined =>
  figures?.contrast ?? figures?.pooled;

function ContrastLink({ group }: { group: ShownGroup }): JSX.Element {
  return (
    <>
      <a href={links.group(group.name)}>{group.title}</a> <Badge standing={keyOfContrast(ofAnyOutcome(group))} />
    </>
  );
}

/** For an array's verdict card: how other studies' genes did in it. */
export function ContrastsOfArray({ overview, array }: { overview: Overview; array: string }): JSX.Element {
  const lines = overview.groups.flatMap((group) => {
    const contrast = of(group);
    const own = contrast?.arrays.find((member) => member.array === array);
    const { pooled } = group.figures ?? {};
    const judged = own ? contrast : pooled?.arrays.includes(array) ? pooled : undefined;
    if (!judged?.verdict) return [];
    return (
      <p key={group.name}>
        Across {count(judged.studies)} studies: <ContrastLink group={group} />{" "}
        {own?.balancedError && `The other studies' panel errs ${oneDecimal(own.balancedError.value)}% here.`}{" "}
        {own?.findings.includes("disagrees") && <b>This study disagrees with the others.</b>}
      </p>
    );
  });
  return <>{lines}</>;
}

/** For a gene's view. */
export function ContrastsOfGene({ overview, gene }: { overview: Overview; gene: string }): JSX.Element {
  const holds = (group: ShownGroup): boolean =>
    isTrusted(ofAnyOutcome(group)) &&
    Boolean(ofAnyOutcome(group)?.panel.some((own) => own.toUpperCase() === gene.toUpperCase()));
  return (
    <>
      {overview.groups.filter(holds).map((group) => (
        <p key={group.name}>
          It is in the joint panel of <ContrastLink group={group} />
        </p>
      ))}
    </>
  );
}
