import { range } from "d3-array";
import { randomExponential, randomLcg, randomNormal } from "d3-random";
import type { OutcomeInput } from "../library/judge-outcome.ts";
import type { Observed } from "../methods/outcomes/outcome.ts";

export type SimulatedKind = "survival" | "classes" | "number";

export interface Simulation {
  samples: number;
  genes: number;
  /** How far the first ten genes follow the outcome, in standard deviations. */
  effect: number;
  /** Half of the samples are a batch with other values, and for survival with a shorter follow-up. */
  hasBatches?: boolean;
  seed: number;
}

const PLANTED = 10;
const CLASSES = 3;

/** Log-like values in correlated modules of ten genes, as the library takes them and as an outcome does. */
export function simulateOutcome(
  kind: SimulatedKind,
  { samples, genes, effect, hasBatches, seed }: Simulation,
): { input: OutcomeInput; observed: Observed } {
  const source = randomLcg(seed);
  const [normal, exponential] = [randomNormal.source(source)(), randomExponential.source(source)(1)];
  const all = range(samples);
  const batchOf = (sample: number): number => (hasBatches ? sample % 2 : 0);
  const hidden = all.map(() => normal());
  const classes = all.map((sample) => (sample >> 1) % CLASSES);
  const rows = all.map((sample) => {
    const modules = range(Math.ceil(genes / 10)).map(() => normal());
    const shift = (gene: number): number =>
      kind === "classes" ? 2 * Number(gene % CLASSES === classes[sample]) : hidden[sample];
    return range(genes).map(
      (gene) =>
        6 +
        (gene % 7) +
        0.3 * modules[Math.floor(gene / 10)] +
        0.4 * normal() +
        0.5 * effect * (gene < PLANTED ? shift(gene) : 0) +
        0.3 * batchOf(sample) * Math.sin(gene),
    );
  });
  const table = { rows, values: "log2" as const };
  if (kind === "classes") return { input: { ...table, classes }, observed: { labels: classes } };
  if (kind === "number") {
    const numbers = hidden.map((own) => 50 + 10 * (own + 0.7 * normal()));
    return { input: { ...table, numbers }, observed: { labels: all.map(() => 0), values: numbers } };
  }
  const deaths = hidden.map((risk) => exponential() / Math.exp(risk));
  const ends = all.map((sample) => (batchOf(sample) ? 0.4 : 2) * exponential());
  const times = all.map((sample) => Math.ceil(100 * Math.min(deaths[sample], ends[sample])));
  const events = all.map((sample) => deaths[sample] <= ends[sample]);
  return {
    input: { ...table, times, events },
    observed: { labels: events.map((had) => (had ? 0 : 1)), values: times },
  };
}
