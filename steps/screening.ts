import type { Overview } from "../page/payloads.ts";

const OWN_COMMANDS: string[] = ["models", "compare", "diagnose"];

/** False for a run of `models`, `compare` or `diagnose`, where nobody expects a verdict. */
export function isScreening({ options: { steps } }: Overview): boolean {
  return steps.includes("holdout") || steps.includes("chance") || !steps.some((step) => OWN_COMMANDS.includes(step));
}
