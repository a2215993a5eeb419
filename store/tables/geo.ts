import * as z from "zod";
import { type Codec, recordOf } from "../codec.ts";

/** A series that a search lists: GSE and its number. The rest is from its summary, once that has come. */
const hitSchema = z.object({ number: z.int(), title: z.string().optional(), hasOnePlatform: z.boolean().optional() });
export type Hit = z.infer<typeof hitSchema>;

const hitsSchema = z.object({ searched: z.string(), hits: z.array(hitSchema) });
export type StoredHits = z.infer<typeof hitsSchema>;
export const hitsCodec: Codec<StoredHits> = recordOf(hitsSchema);

/** The names of a series' matrix files, or the head of one. `read` is in milliseconds since 1970. */
const headsSchema = z.object({ read: z.number(), json: z.string() });
export const headsCodec: Codec<z.infer<typeof headsSchema>> = recordOf(headsSchema);
