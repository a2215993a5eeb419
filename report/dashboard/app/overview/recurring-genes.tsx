import type { JSX } from "preact";
import { count } from "../../../../catalog/wording.ts";
import { VOTING_SETS } from "../../../../discriminant/holdout/vote.ts";
import { whole } from "../../../../page/format.ts";
import { links } from "../../../../page/route.ts";
import type { Column } from "../../../../page/ui/column.ts";
import { DataTable } from "../../../../page/ui/data-table.tsx";
import { Section } from "../../../../page/ui/section.tsx";
import type { RecurringSymbol } from "../../../../steps/recurring/recurring-symbols.ts";

const ARRAYS_SHOWN = 3;

const COLUMNS: Column<RecurringSymbol>[] = [
  {
    label: "Symbol",
    help: "Press a symbol to see it in every array.",
    value: ({ symbol }) => symbol,
    cell: ({ symbol }) => <a href={links.gene(symbol)}>{symbol}</a>,
  },
  {
    label: "Datasets",
    help: "The independent datasets whose early sets hold it. The pairings of one dataset count once.",
    value: ({ studies }) => studies,
    format: whole,
  },
  {
    label: "With a signal",
    key: "datasets_with_signal",
    help: "Those of them in which the array's verdict is signal.",
    value: ({ studiesWithSignal }) => studiesWithSignal,
    format: whole,
  },
  {
    label: "Arrays",
    help: "The arrays whose early sets hold it.",
    wraps: true,
    value: ({ arrays }) => arrays.join("; "),
    cell: ({ symbol, arrays }) => (
      <>
        {arrays.slice(0, ARRAYS_SHOWN).map((array) => (
          <a key={array} class="spaced" href={links.array(array, { gene: symbol, at: "sets" })}>
            {array}
          </a>
        ))}
        {arrays.length > ARRAYS_SHOWN && <span class="quiet">and {count(arrays.length - ARRAYS_SHOWN)} more</span>}
      </>
    ),
  },
];

/** Only a run of version 0.1.0 has them. */
export function RecurringGenes({ recurring }: { recurring: RecurringSymbol[] }): JSX.Element {
  const lead = `Symbols in the first ${VOTING_SETS} SMs of two or more independent datasets. In a large run, some recur by luck.`;
  return (
    <Section id="recurring" title="Genes that recur across datasets" lead={lead}>
      <DataTable
        id="recurring"
        label="Recurring genes"
        file="recurring"
        columns={COLUMNS}
        rows={recurring}
        pageSize={10}
      />
    </Section>
  );
}
