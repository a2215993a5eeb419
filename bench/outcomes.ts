// For survival, several classes and a number: p on noise, and the reported figure against that on new samples.
import { mean, range } from "d3-array";
import { scorePanel } from "../library/find-panel.ts";
import { judgeOutcome } from "../library/judge-outcome.ts";
import { outcomeType } from "../methods/outcomes/index.ts";
import { type SimulatedKind, simulateOutcome } from "./simulated-outcomes.ts";

const [tables = "200", ...only] = process.argv.slice(2);
const SIZES = [48, 72, 120];
const EFFECTS = [0, 0.3, 0.5, 0.8];
const GENES = 200;
const NEW_SAMPLES = 900;

for (const kind of (only.length > 0 ? only : ["survival", "classes", "number"]) as SimulatedKind[]) {
  const type = outcomeType(kind);
  const [{ name }] = type.measures;
  const noise = [];
  for (const seed of range(Number(tables))) {
    // The second kind of batch is not declared.
    const hasBatches = seed % 3 > 0;
    const { input } = simulateOutcome(kind, { samples: SIZES[seed % 2], genes: GENES, effect: 0, hasBatches, seed });
    const batches = seed % 3 === 1 ? input.rows.map((_, sample) => sample % 2) : undefined;
    noise.push(await judgeOutcome({ ...input, batches }, { panelSize: 10, shuffles: 199 }));
  }
  const trials = [];
  for (const index of range(Number(tables) / 2)) {
    const shape = { genes: GENES, effect: EFFECTS[index % EFFECTS.length] };
    const training = simulateOutcome(kind, { ...shape, samples: SIZES[index % SIZES.length], seed: 1000 + index });
    const { panel } = await judgeOutcome(training.input, { shuffles: 19 });
    const reported = panel?.heldOut?.[name];
    if (!panel || !reported) continue;
    const { input, observed } = simulateOutcome(kind, { ...shape, samples: NEW_SAMPLES, seed: 5000 + index });
    const answers = scorePanel(panel.model, input);
    const scores =
      kind === "classes"
        ? panel.model.classes.flatMap((own) => answers.map(({ predicted }) => Number(predicted === own)))
        : answers.map(({ score }) => score);
    trials.push({ ...reported, truth: type.of(observed).performance([scores], {})[name]?.value ?? Number.NaN });
  }
  const percent = <Item>(items: Item[], holds: (item: Item) => boolean): number | undefined =>
    mean(items, (item) => 100 * Number(holds(item)));
  console.log(
    JSON.stringify({
      kind,
      noiseBelow5Percent: percent(noise, ({ p }) => p <= 0.05),
      noiseSignal: percent(noise, ({ verdict }) => verdict === "signal"),
      reported: mean(trials, ({ value }) => value),
      onNewSamples: mean(trials, ({ truth }) => truth),
      covered: percent(trials, ({ lower, upper, truth }) => lower <= truth && truth <= upper),
    }),
  );
}
