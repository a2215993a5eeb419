import type { JSX } from "preact";
import { setParams, useRoute } from "../route.ts";

// Each control keeps its value in the address, under `param`.

export function Search({ param, label }: { param: string; label: string }): JSX.Element {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      spellcheck={false}
      value={useRoute().params[param] ?? ""}
      onInput={({ currentTarget }) => setParams({ [param]: currentTarget.value })}
    />
  );
}

interface ChoiceProps {
  param: string;
  label: string;
  /** Each value with its text. The empty value is the default. */
  options: [string, string][];
}

export function Choice({ param, label, options }: ChoiceProps): JSX.Element {
  return (
    <select
      aria-label={label}
      value={useRoute().params[param] ?? ""}
      onChange={({ currentTarget }) => setParams({ [param]: currentTarget.value })}
    >
      {options.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
}
