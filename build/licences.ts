import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";

/** The licences and notices of the packages that a bundle's input files belong to. */
export async function readLicences(inputs: string[]): Promise<string> {
  const folders = new Set(inputs.flatMap((input) => input.match(/.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  const texts: string[] = [];
  for (const folder of folders) {
    for (const name of (await readdir(folder)).filter((file) => /^(licen[cs]e|notice)/i.test(file))) {
      texts.push(
        `==== ${folder.replace(/.*node_modules\//, "")}: ${name}\n\n${await readFile(join(folder, name), "utf8")}`,
      );
    }
  }
  return texts.join("\n\n");
}
