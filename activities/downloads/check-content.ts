import { createReadStream } from "node:fs";
import { readBytes } from "../../catalog/formats/read-bytes.ts";
import { wholeStream } from "../../infra/whole-stream.ts";
import { ChallengeError, ContentError } from "./errors.ts";

const HEAD_BYTES = 1024;
const WEB_PAGE = /^\s*<(!|\?xml|(html|head|body|title|h1|div|meta|script|center|p|pre|error)\b)/i;
/** A short body of one line, or JSON: how servers that send no page word their errors. */
const MESSAGE = /^\s*([^\r\n\0]*\s*$|\{\s*")/;
const GEO_FILE = /^[!^]/;
const [TABLE_BEGIN, TABLE_END] = ["_table_begin", "_table_end"];

const CHALLENGE = "recaptcha/challengepage";
/** Its mark is near its start. */
const CHALLENGE_BYTES = 16_384;

export function refuseChallenge(start: Buffer, server: string): void {
  if (start.subarray(0, CHALLENGE_BYTES).includes(CHALLENGE)) throw new ChallengeError(server);
}

export const startOf = (path: string): Promise<Buffer> => wholeStream(createReadStream(path, { end: CHALLENGE_BYTES }));

/** Throws unless a download can be a whole table. Servers send error pages, and proxies cut files, with status 200. */
export async function checkContent(path: string): Promise<void> {
  let head = "";
  let tail = "";
  let isInTable = false;
  try {
    // To the end, where a gzip file has its checksum.
    for await (const chunk of readBytes(path)) {
      if (head.length < HEAD_BYTES) head += chunk.toString("utf8", 0, 4 * HEAD_BYTES);
      if (!GEO_FILE.test(head)) continue;
      const text = tail + chunk.toString("latin1");
      const [begin, end] = [text.lastIndexOf(TABLE_BEGIN), text.lastIndexOf(TABLE_END)];
      if (begin !== end) isInTable = begin > end;
      tail = text.slice(-TABLE_BEGIN.length);
    }
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).code?.startsWith("Z_")) throw error;
    throw new ContentError("the server sent a gzip file that is cut off or damaged.");
  }
  if (WEB_PAGE.test(head)) throw new ContentError("the server sent a web page, not the file.");
  if (head.length < HEAD_BYTES && MESSAGE.test(head)) throw new ContentError("the server's answer is not a table.");
  if (isInTable) throw new ContentError("the server sent a GEO file that is cut off before its end marker.");
}
