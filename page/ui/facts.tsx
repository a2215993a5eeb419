import type { JSX } from "preact";
import { Term } from "./term.tsx";

export interface Fact {
  label: string;
  value?: string;
  detail?: string;
  help?: string;
}

/** A row of headline numbers. Those without a value are left out. */
export function Facts({ facts }: { facts: Fact[] }): JSX.Element {
  return (
    <dl class="facts">
      {facts
        .filter(({ value }) => value !== undefined)
        .map(({ label, value, detail, help }) => (
          <div key={label}>
            <dt>
              <Term label={label} help={help} />
            </dt>
            <dd class="figure">{value}</dd>
            {detail && <dd class="quiet">{detail}</dd>}
          </div>
        ))}
    </dl>
  );
}
