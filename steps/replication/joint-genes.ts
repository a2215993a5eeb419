import { extent } from "d3-array";
import { count } from "../../catalog/wording.ts";
import type { ContrastFigures } from "./tables.ts";

/** The errors are those of the left-out panels, so a reader must know how much of the joint panel they tested. */
export function jointGenesSentence({ arrays, panel }: ContrastFigures): string | undefined {
  const [fewest, most] = extent(arrays, ({ balancedError, jointGenes }) => balancedError && jointGenes);
  if (fewest === undefined) return undefined;
  return `The panels that were tested had ${fewest === most ? most : `${fewest} to ${most}`} of its ${count(panel.length, "gene")}.`;
}
