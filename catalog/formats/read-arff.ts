import { isHumanSymbol } from "../genes/human-genes.ts";
import { InputError } from "../input-error.ts";
import { checkLimit, LIMITS } from "../limits.ts";
import { collectTable } from "../table/collect-table.ts";
import { means, nameKey } from "../table/column-names.ts";
import type { Hints } from "../table/hints.ts";
import { cellText, type Table } from "../table/table.ts";
import { quote } from "../wording.ts";
import { readLines } from "./read-lines.ts";
import { lineGrid } from "./text-grid.ts";

interface Attribute {
  name: string;
  numeric: boolean;
  /** The values that a nominal attribute can take. */
  levels?: string[];
}

const QUOTED = String.raw`'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"`;
const TOKEN = new RegExp(String.raw`${QUOTED}|%.*|[^\s,{}]+`, "g");
const WEIGHT = /(?:,|(?<=\}))\s*\{\s*([\d.]+(?:e[+-]?\d+)?)\s*\}\s*(?:%.*)?$/i;
const ATTRIBUTE = new RegExp(String.raw`^@attribute\s+(${QUOTED}|[^\s{]+)\s*(\S.*)$`, "i");

/** Weka's format, dense or sparse. The class is the attribute of that name, or else the last if it is nominal. */
export async function readArff(path: string, hints: Hints): Promise<Table> {
  const { attributes, dataLine } = await readAttributes(path);
  let hasWeights = false;
  const grid = lineGrid(path, async function* (lines) {
    for await (const { number, text, isUnended } of lines) {
      if (number <= dataLine) continue;
      const isSparse = text.trimStart().startsWith("{");
      const weight = text.includes("{") ? WEIGHT.exec(text) : null;
      hasWeights ||= weight !== null && Number(weight[1]) !== 1;
      const row = weight ? text.slice(0, weight.index) : text;
      yield { number, cells: isSparse ? sparseCells(row, attributes, number) : tokens(row), isUnended };
    }
  });
  const names = attributes.map(({ name }) => name);
  const chosen = [hints.label, hints.patient, hints.batch].flatMap((name) => (name === undefined ? [] : nameKey(name)));
  const idColumn = attributes.findIndex(
    ({ name, numeric }, column) => means(name, "sample", "id") && (!numeric || column === 0 || !isHumanSymbol(name)),
  );
  const columns = [...names.keys()].filter((column) => column !== idColumn);
  const isGene = attributes.map(
    ({ name, numeric }) => numeric && !chosen.includes(nameKey(name)) && !means(name, "class", "patient"),
  );
  const textColumns = columns.filter((column) => !isGene[column]);
  const table = await collectTable(grid, {
    header: { names, number: dataLine },
    layout: "genes-in-columns",
    idColumn: idColumn < 0 ? undefined : idColumn,
    valueColumns: columns.filter((column) => isGene[column]),
    textColumns,
  });
  if (hasWeights) table.notes.push("The rows' weights are not used: each sample counts once.");
  const last = attributes.at(-1)?.levels ? table.fields[textColumns.indexOf(names.length - 1)] : undefined;
  return { ...table, classField: table.fields.find(({ name }) => means(name, "class")) ?? last };
}

async function readAttributes(path: string): Promise<{ attributes: Attribute[]; dataLine: number }> {
  const attributes: Attribute[] = [];
  for await (const line of readLines(path)) {
    const text = line.text.trim();
    if (/^@data\b/i.test(text)) return { attributes, dataLine: line.number };
    if (/^(%|@relation\b)/i.test(text)) continue;
    const [, name, type] = ATTRIBUTE.exec(text) ?? [];
    if (!name) throw new InputError(`line ${line.number}: ${quote(text)} is neither an @attribute nor @data.`);
    const levels = type.startsWith("{") ? tokens(type) : undefined;
    attributes.push({ name: cellText(unquote(name)), numeric: /^(numeric|real|integer)\b/i.test(type), levels });
    checkLimit(attributes.length, LIMITS.genes + LIMITS.fields, "attributes");
  }
  throw new InputError("the file is cut off: it ends before @data.");
}

function tokens(text: string): string[] {
  return (text.match(TOKEN) ?? []).filter((token) => token[0] !== "%").map(unquote);
}

function unquote(token: string): string {
  return token[0] === "'" || token[0] === '"' ? token.slice(1, -1).replace(/\\(.)/g, "$1") : token;
}

/** What a sparse row leaves out is 0, or a nominal attribute's first value. */
function sparseCells(text: string, attributes: Attribute[], line: number): string[] {
  const cells = attributes.map(({ levels, numeric }) => levels?.[0] ?? (numeric ? "0" : ""));
  const pairs = tokens(text);
  for (let index = 0; index < pairs.length; index += 2) {
    if (!/^\d+$/.test(pairs[index]) || !attributes[Number(pairs[index])] || pairs[index + 1] === undefined) {
      throw new InputError(`line ${line}: ${quote(pairs[index])} is not an attribute's number with a value after it.`);
    }
    cells[Number(pairs[index])] = pairs[index + 1];
  }
  if (!text.includes("}")) throw new InputError(`line ${line}: the row has no closing brace. Is the file cut off?`);
  return cells;
}
