import { gunzipSync, gzipSync } from "node:zlib";
import { tableFromIPC, tableToIPC } from "apache-arrow";
import * as z from "zod";
import { type Codec, recordOf } from "./codec.ts";
import { bytesSchema } from "./columns.ts";

const gzippedBytes = recordOf(z.object({ gzipped: bytesSchema }));

/** For a large table whose rows are mostly alike. It reads the plain table too. */
export function gzipped<T>(codec: Codec<T>): Codec<T> {
  return {
    encode: (value) => gzippedBytes.encode({ gzipped: gzipSync(tableToIPC(codec.encode(value), "file")) }),
    decode(table) {
      if (!table.getChild("gzipped")) return codec.decode(table);
      // A copy, because Arrow needs its buffers aligned.
      return codec.decode(tableFromIPC(new Uint8Array(gunzipSync(gzippedBytes.decode(table).gzipped))));
    },
  };
}
