import * as z from "zod";
import { type AnyStep, optionFields, STEPS, stepsOfRun } from "./index.ts";

const namesOf = (steps: readonly AnyStep[]): string[] => steps.map(({ name }) => name);
const CHOICES = namesOf(STEPS.filter(({ chosen }) => chosen !== "always"));

/** A run's options, as they are stored. Each description is also the help of the flag with that name. */
export const optionsSchema = z.object({
  steps: z
    .array(z.enum(CHOICES))
    .min(1)
    .default(namesOf(STEPS.filter(({ chosen }) => chosen === "by default")))
    .describe(`the steps to run, from ${CHOICES.join(", ")}`),
  genes: z.int32().min(1).optional().describe("use only the first N genes"),
  ...optionFields,
});
export type RunOptions = z.infer<typeof optionsSchema>;

/** For a new run, however it is started: adds the steps that the chosen ones need, and applies their rules. */
export const newRunSchema: z.ZodType<RunOptions> = optionsSchema.transform((options, context) => {
  const steps = new Set([...options.steps, ...namesOf(STEPS.filter((step) => step.implied?.(options)))]);
  const running = (): AnyStep[] => stepsOfRun({ steps: [...steps] });
  for (let known = 0; known < steps.size; ) {
    known = steps.size;
    for (const step of running())
      for (const name of step.needs?.({ ...options, steps: [...steps] }) ?? []) steps.add(name);
  }
  for (const step of running()) {
    const message = step.objection?.(options);
    if (message) context.addIssue({ code: "custom", message });
  }
  return { ...options, steps: CHOICES.filter((name) => steps.has(name)) };
});
