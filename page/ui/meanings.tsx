import type { JSX } from "preact";

/** Explains the names in a table or a chart, which have no room to explain themselves. */
export function Meanings({ title, terms }: { title: string; terms: [term: string, meaning: string][] }): JSX.Element {
  return (
    <>
      <h3>{title}</h3>
      <dl class="meanings">
        {terms.map(([term, meaning]) => (
          <div key={term}>
            <dt>{term}</dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}
