import type { JSX } from "preact";
import { count, list, quote } from "../../../../catalog/wording.ts";
import { setName } from "../../../../page/format.ts";
import type { Overview, ShownArray } from "../../../../page/payloads.ts";
import { links } from "../../../../page/route.ts";
import { isMisleading } from "../../../../page/standing.ts";
import { GeneList } from "../../../../page/ui/cells.tsx";
import type { FoundGene, GeneFinder, Place } from "./gene-finder.ts";

const MOST_NAMED = 3;

/** Where an array holds a gene, as links. */
export function Places({ state, gene, place }: { state: ShownArray; gene: string; place: Place }): JSX.Element {
  const { name, figures } = state;
  if (isMisleading(state)) return <span class="quiet">measured, but take no gene from it</span>;
  const sets = (["sm", "bgs"] as const).flatMap((kind) => (place[kind] ? { kind, set: place[kind] } : []));
  return (
    <>
      {state.array?.preselected && <small>preselected, so this confirms nothing</small>}
      {place.panel && (
        <a class="spaced" href={links.array(name, { panel: String(place.panel), at: "panels" })}>
          {place.panel === 1 ? <b>Panel 1</b> : `Panel ${place.panel}`}
        </a>
      )}
      {sets.map((set) => (
        <a key={set.kind} class="spaced" href={links.set(name, set)}>
          {setName(set)}
        </a>
      ))}
      {!place.panel && sets.length === 0 && (
        <span class="quiet">
          no panel or early set{" "}
          {Boolean(figures?.sms || figures?.bgss) && <a href={links.array(name, { gene, at: "sets" })}>(later sets)</a>}
        </span>
      )}
    </>
  );
}

/** Where a gene was measured, and where it could not be looked at. */
export function coverage({ places, cutFrom }: FoundGene, genesUsed?: number): string {
  const measured = places.size > 0 ? `Measured in ${count(places.size, "array")}.` : "";
  const cut = `In ${count(cutFrom.length, "array")} it was not analysed, since --genes kept only the first ${count(genesUsed ?? 0, "gene")}.`;
  return cutFrom.length > 0 ? `${measured} ${cut}`.trim() : measured;
}

interface NameProps {
  name: string;
  finder: GeneFinder;
}

export function Perhaps({ name, finder }: NameProps): JSX.Element | null {
  const others = finder.perhaps(name);
  if (others.length === 0) return null;
  return (
    <>
      May be the same gene as <GeneList genes={others} />: an old name can stand for several genes, so they are kept
      apart.{" "}
    </>
  );
}

export function NoSuchGene({ name, finder, overview }: NameProps & { overview: Overview }): JSX.Element {
  const unfinished = overview.arrays.filter(({ status }) => status !== "failed").length - finder.arrays;
  const similar = finder.similar(name);
  const { withoutSymbols } = finder;
  return (
    <p>
      {unfinished > 0 ? (
        <>
          <b>Not in the {count(finder.arrays, "finished array")}:</b> {quote(name)} may be in the other{" "}
          {count(unfinished)}.
        </>
      ) : (
        <>
          <b>Not found:</b> no gene of this run is called {quote(name)}.
        </>
      )}{" "}
      <Perhaps name={name} finder={finder} />
      {withoutSymbols.length > 0 && (
        <>
          {withoutSymbols.length > MOST_NAMED ? count(withoutSymbols.length, "array") : list(withoutSymbols, String)}{" "}
          {withoutSymbols.length === 1 ? "has" : "have"} no gene symbols, so only the table's own ids can be found
          there; <code>--platform</code> or <code>--annotation</code> gives symbols.{" "}
        </>
      )}
      {similar.length > 0 && (
        <>
          Other genes with similar names: <GeneList genes={similar} />.
        </>
      )}
    </p>
  );
}
