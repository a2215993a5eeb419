import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readGeneList } from "../../catalog/read-gene-list.ts";
import { scratch } from "../support/command.ts";

function read(content) {
  const path = join(scratch(), "list");
  writeFileSync(path, content);
  return readGeneList({ path, name: "list.txt" });
}

test.each([
  ["one a line", "TP53\nKRAS\nEGFR"],
  ["padded, with a comment, gaps and a repeat", "\ufeff# ours\r\n TP53 \r\n\r\nKRAS\r\nEGFR\r\nTP53\r\n"],
  ["on one line", "TP53, KRAS, EGFR\n"],
  ["on one line with spaces", "TP53 KRAS EGFR\n"],
  ["on lines of any length", "TP53, KRAS,\nEGFR\n"],
  ["under a heading", "Gene\nTP53\nKRAS\nEGFR\n"],
  ["in a table with a title", "Our genes\n\nGene ID;Gene Symbol\n7157;TP53\n3845;KRAS\n1956;EGFR\n"],
  ["as UTF-16", Buffer.from("\ufeffTP53\nKRAS\nEGFR\n", "utf16le")],
])("reads a list %s", async (_, content) => {
  expect(await read(content)).toEqual(["TP53", "KRAS", "EGFR"]);
});

test.each([
  ["symbol\n", /list.txt: it lists no gene/],
  ["1,TP53\n2,KRAS\n", /list.txt: it has several columns/],
])("refuses %j", (content, message) => expect(read(content)).rejects.toThrow(message));
