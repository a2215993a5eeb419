import type { LocalFile } from "./dataset.ts";
import { InputError } from "./input-error.ts";

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file.",
  EISDIR: "it is a folder, not a file.",
  EACCES: "there is no permission to read it.",
  Z_BUF_ERROR: "the file is cut off: its compressed data ends early. Copy or download it again.",
  Z_DATA_ERROR: "its compressed data is damaged. Copy or download it again.",
};

/** Readers state the place and the cause of a fault. This puts the file's name in front. */
export async function inFile<Result>(
  file: Pick<LocalFile, "name">,
  read: () => Promise<Result> | Result,
): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    const cause = error instanceof InputError ? error.message : CAUSES[(error as NodeJS.ErrnoException).code ?? ""];
    throw cause ? new InputError(`${file.name}: ${cause}`) : error;
  }
}

/** For a library's decoder, any of whose failures means that the bytes are not what they claim to be. */
export async function decoding<Result>(format: string, decode: () => Promise<Result> | Result): Promise<Result> {
  try {
    return await decode();
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`it is cut off, damaged or not ${format} (${(error as Error).message}).`);
  }
}
