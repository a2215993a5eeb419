import * as z from "zod";
import { type Codec, recordOf } from "../codec.ts";

/** What a schedule runs each night. Options, settings and entries are JSON. */
const scheduleSchema = z.object({
  options: z.string(),
  settings: z.string(),
  tissues: z.array(z.string()),
  /**
   * `entries` is the source as the client saw it, if it did, and `isTrimmed` says that some have been forgotten since.
   * `path` is absent for a source that is not local.
   */
  sources: z.array(
    z.object({ path: z.string().optional(), entries: z.array(z.string()), isTrimmed: z.boolean().optional() }),
  ),
  uploads: z.array(z.object({ source: z.string(), sha256: z.string() })),
});
export type StoredSchedule = z.infer<typeof scheduleSchema>;
export const scheduleCodec: Codec<StoredSchedule> = recordOf(scheduleSchema);
