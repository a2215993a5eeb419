import { InputError } from "../input-error.ts";
import { collectGeneRows } from "../table/collect-table.ts";
import { cellText, type Table } from "../table/table.ts";
import { list } from "../wording.ts";
import { type Attributes, gatherFields } from "./geo-fields.ts";
import { markedTable } from "./marked-table.ts";
import { readLines } from "./read-lines.ts";
import { type FamilyOptions, readSoftFamily, softLine } from "./read-soft-family.ts";

interface Subset {
  type: string;
  description: string;
  samples: string[];
}

/** A SOFT file: a GEO DataSet (GDS), or the family file of a series. */
export async function readSoft(path: string, options: FamilyOptions): Promise<Table> {
  const subsets: Subset[] = [];
  let platform: string | undefined;
  const stated = { by: "GEO", description: "" };
  for await (const { number, text } of readLines(path)) {
    const [key, value] = softLine(text);
    const subset = subsets.at(-1);
    if (key === "^series" || key === "^sample" || key === "^platform") return readSoftFamily(path, options);
    if (key === "^annotation") throw new InputError("it is a platform's annotation, which goes with --annotation.");
    if (key === "!dataset_table_begin") return { ...(await readValues(path, number, subsets)), platform, stated };
    if (key === "!dataset_platform") platform = cellText(value);
    else if (key === "!dataset_value_type") stated.description = value;
    else if (key === "^subset") subsets.push({ type: "subset", description: "", samples: [] });
    else if (subset && key === "!subset_type") subset.type = cellText(value);
    else if (subset && key === "!subset_description") subset.description = cellText(value);
    else if (subset && key === "!subset_sample_id") subset.samples.push(...value.split(",").map(cellText));
  }
  throw new InputError("the file is cut off: it ends before !dataset_table_begin.");
}

async function readValues(path: string, start: number, subsets: Subset[]): Promise<Table> {
  const { grid, header } = await markedTable(path, start, "!dataset_table_end");
  const { names } = header;
  // A "full" file has columns of annotation after the samples.
  const valueColumns = [...names.keys()].filter((column) => /^GSM\d+$/i.test(names[column]));
  const symbolColumn = names.findLastIndex((name) => name === "Gene symbol" || name === "IDENTIFIER");
  const table = await collectGeneRows(grid, { header, valueColumns, ...(symbolColumn >= 0 && { symbolColumn }) });

  const attributes = new Map(table.samples.map((id): [string, Attributes] => [id, []]));
  const absent = subsets.flatMap(({ samples }) => samples.filter((id) => id !== "" && !attributes.has(id)));
  if (absent.length > 0) throw new InputError(`its subsets name samples that the table lacks: ${list(absent)}.`);
  for (const { type, description, samples } of subsets) {
    for (const id of samples) attributes.get(id)?.push([type, description]);
  }
  return { ...table, fields: gatherFields(table.samples.map((id) => attributes.get(id) ?? [])), fromGeo: true };
}
