import { StringDecoder } from "node:string_decoder";
import { InputError } from "../input-error.ts";
import { checkLimit, LIMITS } from "../limits.ts";
import { count } from "../wording.ts";
import { readBytes } from "./read-bytes.ts";

export interface Line {
  /** From 1, as an editor shows it. */
  number: number;
  text: string;
  /** The file ends within this line. */
  isUnended?: boolean;
}

/** The lines that are not blank. The file is UTF-8, or UTF-16 with its byte-order mark. */
export async function* readLines(path: string, limit = LIMITS.lines): AsyncGenerator<Line> {
  let number = 1;
  let unfinished = "";
  let afterReturn = false;
  let keepsReturns: boolean | undefined;
  for await (const chunk of readText(path)) {
    // GEO ends its lines with a line feed, and passes on the carriage returns that submitters paste into their text.
    keepsReturns ??= /^"?[!^]/.test(chunk) && chunk.includes("\n");
    // A chunk can end between the two characters of a Windows line end.
    const text: string = afterReturn && chunk.startsWith("\n") ? chunk.slice(1) : chunk;
    afterReturn = !keepsReturns && text.endsWith("\r");
    const lines = text.split(!keepsReturns && text.includes("\r") ? /\r\n?|\n/ : "\n");
    lines[0] = unfinished + lines[0];
    if (lines[0].length > LIMITS.lineLength) {
      throw new InputError(`line ${number} is longer than ${count(LIMITS.lineLength)} characters, which is the limit.`);
    }
    unfinished = lines.pop() ?? "";
    checkLimit(number - 1 + lines.length, limit, "lines");
    for (const line of lines) {
      if (line.trim() !== "") yield { number, text: keepsReturns ? withoutReturns(line) : line };
      number++;
    }
  }
  if (unfinished.trim() !== "") yield { number, text: unfinished, isUnended: true };
}

function withoutReturns(line: string): string {
  return line.includes("\r") ? line.replace(/\r$/, "").replaceAll("\r", " ") : line;
}

async function* readText(path: string): AsyncGenerator<string> {
  let decode: ((bytes: Buffer) => string) | undefined;
  for await (const bytes of readBytes(path)) {
    const isFirst = decode === undefined;
    decode ??= decoderFor(bytes);
    yield isFirst ? decode(bytes).replace(/^\uFEFF/, "") : decode(bytes);
  }
}

function decoderFor(start: Buffer): (bytes: Buffer) => string {
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[start.toString("hex", 0, 2)];
  // On UTF-8, StringDecoder is several times faster than TextDecoder.
  const [wide, narrow] = [encoding && new TextDecoder(encoding), new StringDecoder()];
  return (bytes) => (wide ? wide.decode(bytes, { stream: true }) : narrow.write(bytes));
}
