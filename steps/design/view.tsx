import type { JSX } from "preact";
import type { OpenedArray } from "../../page/opened-array.ts";
import type { StepView } from "../../page/step-view.ts";

function Design({ opened }: { opened: OpenedArray }): JSX.Element {
  return (
    <dl class="principles">
      {opened.design.map(({ principle, met, finding }) => (
        <div key={principle} class={met === undefined ? "unchecked" : met ? "met" : "unmet"}>
          <dt>
            {principle}: {met === undefined ? "not checked" : met ? "met" : "not met"}
          </dt>
          <dd>{finding}</dd>
        </div>
      ))}
    </dl>
  );
}

const WARNINGS = {
  "enough samples": "few samples",
  "similar class sizes": "unequal classes",
  "normal control": "no control",
  "atypical samples": "atypical samples",
};

export const designView: StepView = {
  id: "design",
  title: "Design principles",
  step: "design",
  Content: Design,
  warnings: ({ designWarnings = [] }) => designWarnings.map((principle) => WARNINGS[principle]),
};
