import * as z from "zod";
import { searchSchema } from "../../catalog/find/finding.ts";
import { type Codec, recordOf, rowsOf } from "../codec.ts";
import { gzipped } from "../gzipped.ts";
import { remembered } from "../remembered.ts";
import { plannedArraySchema } from "./array.ts";

/** One dataset to load. */
const requestSchema = z.object({
  name: z.string(),
  /** Its catalog entry, as JSON. */
  entry: z.string(),
  /** Local files that the client has copied into the store. */
  uploads: z.array(z.object({ source: z.string(), sha256: z.string() })),
  /** Its place when the run began, once other datasets have been forgotten. */
  index: z.int().optional(),
});
export type DatasetRequest = z.infer<typeof requestSchema>;

const manifestSchema = z.object({
  run: z.string(),
  version: z.string(),
  /** The build that started it. Only workers of that build compute for it. */
  build: z.string().optional(),
  started: z.string(),
  /** The schedule that it is a night of. */
  schedule: z.string().optional(),
  /** As JSON. */
  options: z.string(),
  datasets: z.array(requestSchema),
  /** What each `find:` source found. */
  searches: z.array(searchSchema).optional(),
});
export type Manifest = z.infer<typeof manifestSchema>;
export const manifestCodec: Codec<Manifest> = recordOf(manifestSchema);

/** `permanent` is true for bad input, which gets no further round. */
export const failureSchema = z.object({ message: z.string(), permanent: z.boolean() });
export type Failure = z.infer<typeof failureSchema>;

const inputSchema = z.object({ name: z.string(), sha256: z.string() });
export type InputHash = z.infer<typeof inputSchema>;

export const loadedSchema = z.object({
  arrays: z.array(plannedArraySchema),
  inputs: z.array(inputSchema),
  /** The keys that its arrays are read from. */
  objects: z.array(z.string()),
  /** Further keys, which save the next run from downloading and reading it again. */
  caches: z.array(z.string()).optional(),
  /** The local files that were read. Absent if a file was missing, which the next run asks for again. */
  localFiles: requestSchema.shape.uploads.optional(),
  /** A hash of which servers were off or mirrored. */
  servers: z.string().optional(),
  /** The platforms of a series that failed, beside those that gave the arrays. */
  failedParts: z.array(z.object({ dataset: z.string(), failure: failureSchema })).optional(),
  failure: failureSchema.optional(),
});
export type LoadedDataset = z.infer<typeof loadedSchema>;
export const loadedCodec: Codec<LoadedDataset> = recordOf(loadedSchema);

/** One way in which a night differs from the one before. `array` is absent for a whole dataset. */
const changeSchema = z.object({
  dataset: z.string(),
  array: z.string().optional(),
  change: z.string(),
  before: z.string().optional(),
  now: z.string().optional(),
});
export type Change = z.infer<typeof changeSchema>;

/** A run's arrays in catalog order. A dataset that could not be loaded stands as one row with its failure. */
const planSchema = z.object({
  rows: z.array(
    z.object({
      name: z.string(),
      dataset: z.string(),
      array: plannedArraySchema.optional(),
      failure: failureSchema.optional(),
    }),
  ),
  /** Once the arrays have ended. `members` is the key of the group's arrays. */
  groups: z
    .array(
      z.object({
        name: z.string(),
        title: z.string(),
        step: z.string(),
        members: z.string(),
        work: z.number().optional(),
      }),
    )
    .optional(),
  inputs: z.array(inputSchema.extend({ dataset: z.string() })),
  /** Once a schedule's night has ended: the night before, and what has changed since. */
  since: z.string().optional(),
  changes: z.array(changeSchema).optional(),
  /** Milliseconds since 1970, when screening began. */
  began: z.number(),
});
export type Plan = z.infer<typeof planSchema>;
export type PlannedGroup = NonNullable<Plan["groups"]>[number];
export const planCodec: Codec<Plan> = remembered(gzipped(recordOf(planSchema)));

/** What one worker is doing for a run: one row for each step of an array or dataset that it has lately worked on. */
const pulseSchema = z.object({
  subject: z.string(),
  step: z.string(),
  /** The activity's part of the step's work. */
  share: z.number().optional(),
  /** It goes through the steps in turn, so those before `step` are done. */
  isInTurn: z.boolean().optional(),
  /** It belongs to the pass that gives the answers first. */
  isPartial: z.boolean().optional(),
  /** Tells apart the activities of one step. */
  activity: z.string(),
  state: z.enum(["running", "done", "failed"]),
  fraction: z.number(),
  attempt: z.int(),
  error: z.string().optional(),
  /** Milliseconds since 1970, when the worker last vouched for this row. */
  updated: z.number(),
  /** In the first row only: all that the worker has spent on the run. */
  cpuSeconds: z.number().optional(),
});
export type PulseRow = z.infer<typeof pulseSchema>;
export const pulseCodec: Codec<PulseRow[]> = rowsOf(pulseSchema);

const endingSchema = z.object({ state: z.enum(["finished", "cancelled"]), time: z.string() });
export type Ending = z.infer<typeof endingSchema>;
export const endingCodec: Codec<Ending> = recordOf(endingSchema);

/** The process that an embedded run lives in, or that follows a cluster's. `updated` is in milliseconds since 1970. */
const ownerSchema = z.object({ host: z.string(), pid: z.int(), mark: z.string().optional(), updated: z.number() });
export type Owner = z.infer<typeof ownerSchema>;
export const ownerCodec: Codec<Owner> = recordOf(ownerSchema);
