import { availableParallelism } from "node:os";
import { type Command, InvalidArgumentError, Option } from "commander";
import * as z from "zod";
import { entrySchema } from "../catalog/entry.ts";
import { type EntrySettings, expandSources, type NamedEntry } from "../catalog/expand-sources.ts";
import { InputError } from "../catalog/input-error.ts";
import { optionFields, STEPS } from "../steps/index.ts";
import { newRunSchema, optionsSchema, type RunOptions } from "../steps/options.ts";
import { DEFAULT_TASK_QUEUE } from "./engine.ts";

const settingsSchema = entrySchema.pick({
  samples: true,
  label: true,
  classes: true,
  control: true,
  where: true,
  time: true,
  event: true,
  outcome: true,
  pairings: true,
  patient: true,
  batch: true,
  adjust: true,
  exclude: true,
  setAside: true,
  asGenes: true,
  notGenes: true,
  values: true,
  referenceGenes: true,
  transform: true,
  impute: true,
  layout: true,
  sheet: true,
  measure: true,
  layer: true,
  cellType: true,
  annotation: true,
  platform: true,
  preselected: true,
  knownGenes: true,
  signatures: true,
  organism: true,
  minSamples: true,
  refresh: true,
});

/** Only steps that have a command of their own read these. */
const OTHER_COMMANDS_OPTIONS = Object.keys(optionFields).filter((field) =>
  STEPS.every(({ chosen, options }) => chosen === "on request" || !(field in options)),
);

export type Flags = Record<string, unknown>;

export function flagName(field: string): string {
  return `--${field.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** One flag for each field of a schema, with the field's description as its help. */
export function addFlags(command: Command, schema: z.ZodObject): Command {
  for (const [field, type] of Object.entries<z.ZodType>(schema.shape)) {
    const fallback = type instanceof z.ZodDefault ? ` (default: ${type.def.defaultValue})` : "";
    const given = type instanceof z.ZodDefault || type instanceof z.ZodOptional ? type.unwrap() : type;
    const [name, help] = [flagName(field), `${type.description}${fallback}`];
    const inner = given instanceof z.ZodPipe ? given.out : given;
    if (inner instanceof z.ZodBoolean) command.option(name, help);
    else if (inner instanceof z.ZodNumber) command.option(`${name} <n>`, help, Number);
    else if (inner instanceof z.ZodArray) command.option(`${name} <a,b>`, help, commaList);
    else if (inner instanceof z.ZodRecord)
      command.option(`${name} <key=value>`, `${help} May be repeated.`, keyAndValue);
    else command.option(`${name} <${inner instanceof z.ZodEnum ? inner.options.join("|") : "text"}>`, help);
  }
  return command;
}

/** A comma within an item is written `\,`. */
function commaList(text: string, earlier: string[] = []): string[] {
  const items = text.split(/(?<!\\),/).map((item) => item.replaceAll("\\,", ",").trim());
  return [...earlier, ...items].filter(Boolean);
}

/** A key may explain its codes in brackets, as in "status (1=control, 2=case)=2". */
function keyAndValue(text: string, earlier: Record<string, string[]> = {}): Record<string, string[]> {
  const [, key, value] = /^((?:\([^()]*\)|[^=])+)=(.*)$/s.exec(text)?.map((part) => part.trim()) ?? [];
  if (!key) throw new InvalidArgumentError("It must be KEY=VALUE, such as tissue=blood.");
  return { ...earlier, [key]: [...(Object.hasOwn(earlier, key) ? earlier[key] : []), value] };
}

export function parseFlags<Schema extends z.ZodObject>(schema: Schema, flags: Flags): z.output<Schema> {
  const given = Object.entries(flags).filter(([field]) => field in schema.shape);
  const parsed = schema.safeParse(Object.fromEntries(given));
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw new InputError(`${flagName(String(path[0]))}: ${message}`);
}

/** The flags that say how to read a table. */
export const addSettingFlags = (command: Command): Command => addFlags(command, settingsSchema);
export const parseSettings = (flags: Flags): EntrySettings => parseFlags(settingsSchema, flags);

/** The datasets that a command's sources and flags stand for. */
export function parseSources(sources: readonly string[], flags: Flags): Promise<NamedEntry[]> {
  return expandSources(sources, parseSettings(flags), { tissues: flags.tissue as string[] | undefined });
}

/** What to compute, and how to read the tables. */
export function addRunArguments(command: Command): Command {
  command
    .argument(
      "<source...>",
      "a table, a folder, a catalog file, a URL, s3://BUCKET/KEY, cumida[:NAME], geo:ACCESSION or find:QUESTION",
    )
    .addOption(tissueFlag());
  addSettingFlags(addFlags(command, optionsSchema));
  for (const option of command.options) option.hidden ||= OTHER_COMMANDS_OPTIONS.includes(option.attributeName());
  return command;
}

export function parseOptions(flags: Flags): RunOptions {
  const parsed = newRunSchema.safeParse(parseFlags(optionsSchema, flags));
  if (!parsed.success) throw new InputError(parsed.error.issues[0].message);
  return parsed.data;
}

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError("It must be a whole number above 0.");
  return Number(text);
}

export const storeFlag = (): Option =>
  new Option("--store <dir|s3://bucket/prefix>", "where inputs and results are kept")
    .env("MATRYOSHKA_STORE")
    .default(".matryoshka");

export const tissueFlag = (): Option =>
  new Option("--tissue <a,b>", "only the datasets of these tissues, from cumida or a catalog").argParser(commaList);

export const outFlag = (): Option => new Option("--out <dir>", "the folder for the export").default("out");

export const jsonFlag = (): Option => new Option("--json", "print JSON for programs");

export const threadsFlag = (): Option =>
  new Option("--threads <n>", "how many cores compute").argParser(positiveInteger).default(availableParallelism());

/** Where a run is kept, and its Temporal server if it has one. */
export interface ControlFlags {
  store: string;
  json?: boolean;
  temporal?: string;
  namespace: string;
  taskQueue: string;
  tls?: boolean;
}

export interface ClusterFlags extends ControlFlags {
  temporal: string;
}

/** No address is ever assumed. */
export function onCluster<Given extends ControlFlags>(flags: Given): flags is Given & ClusterFlags {
  return Boolean(flags.temporal);
}

export function requireCluster(flags: ControlFlags, who: string): void {
  if (!onCluster(flags)) throw new InputError(`${who} needs a Temporal server: give --temporal or TEMPORAL_ADDRESS.`);
}

export function addClusterFlags(command: Command): Command {
  const flags = [
    new Option("--temporal <host:port>", "the Temporal server of a cluster").env("TEMPORAL_ADDRESS"),
    new Option("--namespace <name>", "its namespace").env("TEMPORAL_NAMESPACE").default("default"),
    new Option("--task-queue <name>", "its workers' task queue").env("TEMPORAL_TASK_QUEUE").default(DEFAULT_TASK_QUEUE),
    new Option("--tls", "use TLS; implied by TEMPORAL_API_KEY and the TEMPORAL_TLS_* variables"),
  ];
  for (const flag of flags) command.addOption(flag.helpGroup("Cluster:"));
  return command;
}

/** Where and how a command's workflows run. */
export interface PipelineFlags extends Flags, ControlFlags {
  out: string;
  threads: number;
}

export function addPipelineFlags(command: Command): Command {
  command.addOption(outFlag()).addOption(storeFlag()).addOption(threadsFlag()).addOption(jsonFlag());
  return addClusterFlags(command);
}

export interface WorkerFlags extends ClusterFlags {
  store: string;
  threads: number;
  memory?: number;
  allowPath?: string[];
  metrics?: string;
  logLevel: string;
}

export interface ScheduleFlags extends Flags, ClusterFlags {
  name: string;
  at: string;
  cron?: string;
  timeZone?: string;
  tissue?: string[];
  onWorkers?: boolean;
}
