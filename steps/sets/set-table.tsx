import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { count } from "../../catalog/wording.ts";
import { bounds, errorRate, oneDecimal, setName, shortenApart, whole } from "../../page/format.ts";
import { spellingsOf } from "../../page/gene-names.ts";
import type { OpenedArray } from "../../page/opened-array.ts";
import type { ListedSet } from "../../page/payloads.ts";
import { links, useRoute } from "../../page/route.ts";
import { TERMS } from "../../page/terms.ts";
import type { Column } from "../../page/ui/column.ts";
import { numberColumn } from "../../page/ui/column.ts";
import { Choice, Search } from "../../page/ui/controls.tsx";
import { DataTable } from "../../page/ui/data-table.tsx";

const GENES_SHOWN = 7;

const FILTERS: Record<string, [label: string, keeps: (set: ListedSet) => boolean]> = {
  "": ["SMs and BGSs", () => true],
  sm: ["SMs", ({ kind }) => kind === "sm"],
  bgs: ["BGSs", ({ kind }) => kind === "bgs"],
  perfect: ["Sets with M2 = 0", ({ m2 }) => m2 === 0],
  known: ["Sets with a known cancer gene", ({ known }) => Boolean(known?.length)],
};

/** Whole names only, in any letter case: CDK1 is not CDK10. */
function genesNamed(opened: OpenedArray, query: string): Set<number> {
  const sought = new Set([query, ...query.split(/[\s,;]+/)].filter(Boolean).map((name) => name.toUpperCase()));
  const isSought = (gene: number): boolean => spellingsOf(opened, gene).some((name) => sought.has(name.toUpperCase()));
  return new Set([...opened.ids.keys()].filter(isSought));
}

function whyNoSet(opened: OpenedArray, sought: Set<number>): string | undefined {
  if (sought.size === 0)
    return `Not found: this array has no such ${opened.hasSymbols ? "gene" : "id, and no gene symbols"}.`;
  const isCut = [...sought].every((gene) => gene >= opened.used);
  return isCut ? `It was not analysed, since --genes kept only the first ${count(opened.used, "gene")}.` : undefined;
}

function setColumns({ array, sets, nameOf }: OpenedArray, sought?: Set<number>): Column<ListedSet>[] {
  function geneList({ genes, type, size, mnm, mnmLower }: ListedSet): JSX.Element {
    if (type === 2)
      return (
        <i>
          The {count(size, "gene")} left over, which don't separate: MNM {bounds(mnmLower, mnm)}
        </i>
      );
    const found = genes.filter((gene) => sought?.has(gene));
    const others = genes.filter((gene) => !sought?.has(gene));
    return (
      <>
        {found.map((gene) => (
          <>
            <mark key={gene}>{nameOf(gene)}</mark>{" "}
          </>
        ))}
        {shortenApart(others.slice(0, GENES_SHOWN).map(nameOf), 32).join(", ")}
        {others.length > GENES_SHOWN && <span class="quiet"> +{others.length - GENES_SHOWN}</span>}
      </>
    );
  }
  const optional: Column<ListedSet>[] = [
    numberColumn("m1", "M1 %", errorRate, TERMS.m1),
    numberColumn("m2", "M2 %", errorRate, TERMS.m2),
    numberColumn("ratioSv", "RatioSV %", errorRate, TERMS.ratioSv),
    numberColumn("cohortError", "Cohort error %", oneDecimal, "On the independent cohort."),
    { label: "Known genes", help: TERMS.known, value: ({ known }) => known?.join(", ") || undefined, wraps: true },
  ];
  return [
    {
      label: "Set",
      help: "Numbered in the order found. The first sets hold the strongest genes.",
      value: setName,
      alsoSaved: { type: ({ type }) => type, mnm: ({ mnm }) => mnm, mnm_lower: ({ mnmLower }) => mnmLower },
      cell: (set) => <a href={links.set(array.name, set)}>{setName(set)}</a>,
    },
    numberColumn("size", "Size", whole, "The number of its genes."),
    { label: "Genes", value: ({ genes }) => genes.map(nameOf).join("; "), cell: geneList, wraps: true },
    ...optional.filter(({ value }) => sets.some((set) => value(set) !== undefined)),
  ];
}

export function SetTable({ opened }: { opened: OpenedArray }): JSX.Element {
  const { gene = "", show = "" } = useRoute().params;
  const query = gene.trim();
  const sought = useMemo(() => (query ? genesNamed(opened, query) : undefined), [opened, query]);
  const columns = useMemo(() => setColumns(opened, sought), [opened, sought]);
  const [, keeps] = Object.hasOwn(FILTERS, show) ? FILTERS[show] : FILTERS[""];
  const rows = useMemo(
    () => opened.sets.filter((set) => keeps(set) && (!sought || set.genes.some((gene) => sought.has(gene)))),
    [opened, keeps, sought],
  );
  const filters = Object.entries(FILTERS).filter(([, [, keeps]]) => opened.sets.some(keeps));
  return (
    <DataTable
      id="sets"
      label="Gene sets"
      file={`${opened.array.name}-sets`}
      columns={columns}
      rows={rows}
      pageSize={10}
    >
      <Search param="gene" label="Find a gene's sets" />
      <Choice param="show" label="Which sets" options={filters.map(([value, [label]]) => [value, label])} />
      <span role="status">{sought && whyNoSet(opened, sought)}</span>
    </DataTable>
  );
}
