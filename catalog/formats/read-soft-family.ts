import { InputError } from "../input-error.ts";
import { checkShape, LIMITS } from "../limits.ts";
import { decide } from "../reading.ts";
import { chooseSymbols, symbolColumns } from "../symbol-column.ts";
import { transpose } from "../table/assemble-rows.ts";
import type { Hints } from "../table/hints.ts";
import { NumberReader } from "../table/number-reader.ts";
import { cellText, type Table } from "../table/table.ts";
import { list, quote } from "../wording.ts";
import { NOT_EXPRESSION, otherSamples } from "./bulk-expression.ts";
import { type Attributes, geoFields } from "./geo-fields.ts";
import { type Line, readLines } from "./read-lines.ts";
import { emptySeries } from "./read-series-matrix.ts";

interface Sample {
  id: string;
  platform: string;
  attributes: Attributes;
  hasTable?: boolean;
  /** By the position of each probe; it ends early if later samples bring more probes. */
  values?: Float64Array;
}

export type FamilyOptions = Hints & { platform?: string };

/** Takes a table's rows, the header first. */
type TableReader = (cells: string[], line: number) => void;

/** `!Sample_title = liver` as ["!sample_title", "liver"]. */
export function softLine(text: string): [key: string, value: string] {
  const equals = text.includes("=") ? text.indexOf("=") : text.length;
  return [text.slice(0, equals).trim().toLowerCase(), text.slice(equals + 1).trim()];
}

/** The platforms that a family file's series names at its top. */
export async function familyPlatforms(path: string): Promise<string[]> {
  const platforms = new Set<string>();
  for await (const { text } of readLines(path)) {
    const [key, value] = softLine(text);
    if (key === "!series_platform_id") platforms.add(cellText(value));
    if (key === "^platform" || key === "^sample" || key === "^dataset") break;
  }
  return [...platforms];
}

/** A series' family file, in which each sample has a table of its own. They are joined by probe id. */
export async function readSoftFamily(path: string, { platform: wanted, ...hints }: FamilyOptions): Promise<Table> {
  const platforms = await familyPlatforms(path);
  const platform = platforms.length > 1 ? platforms.find((id) => id === wanted?.toUpperCase()) : platforms[0];
  if (platforms.length > 1 && !platform) {
    throw new InputError(
      `the series has the platforms ${list(platforms)}. Choose one as "platform" in a catalog entry.`,
    );
  }
  const family = new Family(platform);
  // A last line that is a table's row may be half of one. It is left, and the file is reported as cut off.
  let waiting: Line | undefined;
  for await (const line of readLines(path, LIMITS.values)) {
    if (waiting) family.take(waiting);
    waiting = line;
  }
  if (waiting && /^[!^]/.test(waiting.text)) family.take(waiting);
  return family.finish(hints);
}

class Family {
  readonly #promised = new Set<string>();
  readonly #supplements: string[] = [];
  readonly #types: string[] = [];
  readonly #samples: Sample[] = [];
  /** By each spelling that the samples use. */
  readonly #positions = new Map<string, number>();
  readonly #genes: string[] = [];
  /** The platform's ids, and their spelling by their lower case: "" where case tells two of them apart. */
  readonly #listed = new Set<string>();
  readonly #spellings = new Map<string, string>();
  /** For each id, what each column that may hold its symbols gives. */
  readonly #symbols = new Map<string, string[]>();
  readonly #numbers = new NumberReader();
  #platform: string | undefined;
  #entity = "";
  #table: TableReader | undefined;
  /** The values of the sample being read, by position. */
  #values: (number | undefined)[] = [];

  constructor(platform: string | undefined) {
    this.#platform = platform;
  }

  take({ number, text }: Line): void {
    if (this.#table && text[0] !== "!" && text[0] !== "^") this.#table(text.split("\t"), number);
    else this.#takeAttribute(...softLine(text), number);
  }

  finish(hints: Hints): Table {
    const seen = new Set(this.#samples.map(({ id }) => id));
    const last = this.#samples.at(-1);
    const rowCount = last?.attributes.find(([name]) => name === "data_row_count")?.[1];
    const lacksTable = !last?.hasTable && rowCount !== "0" && this.#positions.size > 0;
    if (this.#table || lacksTable || [...this.#promised].some((id) => !seen.has(id))) {
      throw new InputError("the file is cut off: it ends before its last sample's table does. Download it again.");
    }
    if (!last) throw new InputError("it has no samples. A platform's annotation goes with --annotation.");
    const ofPlatform = this.#samples.filter(({ platform }) => platform === this.#platform);
    const leftOut = otherSamples(
      ofPlatform.map(({ id }) => id),
      ofPlatform.map(({ attributes }) => attributes),
      this.#types,
      hints,
    );
    if (this.#positions.size === 0) throw emptySeries(this.#supplements);
    this.#numbers.finish();
    const genes = this.#genes;
    const samples = ofPlatform.filter(({ id }) => !leftOut.includes(id));
    const rows = samples.map(({ values }) => {
      if (values?.length === genes.length) return values;
      return Float64Array.from(genes, (_, gene) => values?.[gene] ?? Number.NaN);
    });
    const symbols = chooseSymbols(genes.map((gene) => this.#symbols.get(gene)));
    return {
      genes,
      ...(symbols && { symbols }),
      samples: samples.map(({ id }) => id),
      values: transpose(rows),
      fields: geoFields(samples.map(({ attributes }) => attributes)),
      stated: { by: "GEO", description: describeValues(samples) },
      fromGeo: true,
      platform: this.#platform,
      reading: decide("left out", leftOut, NOT_EXPRESSION),
      notes: [],
    };
  }

  #takeAttribute(key: string, value: string, line: number): void {
    const sample = this.#samples.at(-1);
    if (key.endsWith("_table_end")) {
      if (sample && this.#values.length > 0)
        sample.values = Float64Array.from(this.#values, (known) => known ?? Number.NaN);
      this.#table = undefined;
      this.#values = [];
    } else if (this.#table)
      throw new InputError(`line ${line}: the table above has no end marker. Is the file cut off?`);
    else if (key === "!platform_table_begin") this.#table = this.#platformReader();
    else if (key === "!sample_table_begin" && sample) this.#table = this.#sampleReader(sample);
    else if (key === "!series_table_begin") this.#table = () => {};
    else if (key === "!series_sample_id") checkShape(this.#promised.add(cellText(value)).size, 0);
    else if (key === "!series_supplementary_file") this.#supplements.push(cellText(value));
    else if (key === "!series_type") this.#types.push(cellText(value));
    else if (key === "^platform") this.#entity = cellText(value);
    else if (key === "^sample")
      checkShape(this.#samples.push({ id: cellText(value), platform: "", attributes: [] }), 0);
    else if (key === "!sample_platform_id" && sample) {
      sample.platform = cellText(value);
      this.#platform ??= sample.platform;
    } else if (key === "#value") sample?.attributes.push([key, cellText(value)]);
    else if (key.startsWith("!sample_")) sample?.attributes.push([key.slice("!sample_".length), cellText(value)]);
  }

  #platformReader(): TableReader {
    if (this.#platform !== undefined && this.#entity !== this.#platform) return () => {};
    return withHeader((names) => {
      const columns = symbolColumns(names);
      return (cells) => {
        const id = cellText(cells[0]);
        const rival = this.#spellings.get(id.toLowerCase());
        this.#spellings.set(id.toLowerCase(), rival === undefined || rival === id ? id : "");
        checkShape(0, this.#listed.add(id).size);
        this.#symbols.set(
          id,
          columns.map((symbolOf) => symbolOf(cells)),
        );
      };
    });
  }

  /** GEO matches a sample's ids to its platform's in any letter case, so samples differ in their spelling. */
  #place(probe: string, samples: number): number {
    const key = probe.toLowerCase();
    if (!this.#spellings.has(key)) this.#spellings.set(key, probe);
    const id = this.#listed.has(probe) ? probe : this.#spellings.get(key) || probe;
    const position = this.#positions.get(id) ?? this.#genes.push(id) - 1;
    checkShape(samples, this.#genes.length);
    this.#positions.set(id, position).set(probe, position);
    return position;
  }

  #sampleReader(sample: Sample): TableReader {
    sample.hasTable = true;
    this.#platform ??= sample.platform;
    if (sample.platform !== this.#platform) return () => {};
    const samples = this.#promised.size || this.#samples.length;
    return withHeader((names, headerLine) => {
      const [id, value] = ["ID_REF", "VALUE"].map((name) => names.findIndex((cell) => cell.toUpperCase() === name));
      return (cells, line) => {
        if (id < 0 || value < 0) throw new InputError(`line ${headerLine}: a sample's table needs ID_REF and VALUE.`);
        const probe = cells[id] ?? "";
        const position = this.#positions.get(probe) ?? this.#place(Buffer.from(probe).toString(), samples);
        if (this.#values[position] !== undefined) {
          throw new InputError(`line ${line}: the sample ${quote(sample.id)} has the probe ${quote(probe)} twice.`);
        }
        this.#values[position] = this.#numbers.read(cells[value] ?? "", () => `line ${line}`);
      };
    });
  }
}

function describeValues(samples: Sample[]): string {
  const lines = samples.flatMap(({ attributes }) =>
    attributes.filter(([name]) => /^(#value|data_processing)$/.test(name)),
  );
  return [...new Set(lines.map(([, text]) => text))].join(" ");
}

function withHeader(start: (names: string[], line: number) => TableReader): TableReader {
  let readRow: TableReader | undefined;
  return (cells, line) => {
    if (readRow) readRow(cells, line);
    else readRow = start(cells.map(cellText), line);
  };
}
