import { createHash } from "node:crypto";

/** Code whose results are stored: a task or a reader. */
export interface Versioned {
  name: string;
  /** From 1. Raise it whenever the same parameters would give another result. */
  version: number;
  /** The code whose results it works from. */
  reads?: readonly Versioned[];
}

function raisedVersions({ name, version, reads = [] }: Versioned): Record<string, number> {
  return Object.assign(version > 1 ? { [name]: version } : {}, ...reads.map(raisedVersions));
}

/** Only raised versions enter a key, so that a task which comes to read a new one keeps its stored results. */
function resultKey(maker: Versioned, params: object): string {
  const raised = raisedVersions(maker);
  return `results/${maker.name}/${contentId([Object.keys(raised).length > 0 ? raised : 1, params])}.arrow`;
}

/** 128 bits of SHA-256 over JSON and raw bytes. The order of an object's fields does not matter. */
export function contentId(value: unknown, bytes?: NodeJS.ArrayBufferView): string {
  const hash = createHash("sha256").update(JSON.stringify(value, sortFields));
  return (bytes ? hash.update(bytes) : hash).digest("hex").slice(0, 32);
}

function sortFields(_name: string, value: unknown): unknown {
  if (value === null || typeof value !== "object" || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([first], [second]) => (first < second ? -1 : 1)));
}

/** Every key in the store. A key without `.arrow` is a folder or a user's own file. */
export const keys = {
  file: (sha256: string): string => `files/${sha256}`,
  download: (address: string): string => `downloads/${contentId(address)}.arrow`,
  search: (query: object): string => `geo/${contentId(query)}.arrow`,
  heads: (source: object): string => `geo/${contentId(source)}.arrow`,
  pieces: (address: string): string => `partial/${contentId(address)}`,
  piece: (address: string, index: number): string => `partial/${contentId(address)}/${index}`,
  partial: (address: string): string => `partial/${contentId(address)}/pieces.arrow`,
  matrix: (id: string): string => `matrices/${id}.arrow`,
  selection: (id: string): string => `arrays/${id}.arrow`,
  names: (id: string): string => `names/${id}.arrow`,
  cohort: (id: string): string => `cohorts/${id}.arrow`,
  result: resultKey,
  checkpoint: (resultKey: string): string => resultKey.replace(/^results/, "checkpoints"),
  bundles: (array: string): string => `bundles/${array}`,
  bundle: (array: string, results: string[]): string => `bundles/${array}/${contentId(results)}.arrow`,
  forgetting: (dataset: string): string => `forgetting/${contentId(dataset)}.arrow`,
  schedules: "schedules",
  schedule: (id: string): string => `schedules/${id}.arrow`,
  runs: "runs",
  manifest: (run: string): string => `runs/${run}.arrow`,
  datasets: (run: string): string => `runs/${run}/datasets`,
  dataset: (run: string, index: number): string => `runs/${run}/datasets/${index}.arrow`,
  plan: (run: string): string => `runs/${run}/plan.arrow`,
  outcomes: (run: string): string => `runs/${run}/outcomes`,
  outcome: (run: string, array: string): string => `runs/${run}/outcomes/${array}.arrow`,
  pulses: (run: string): string => `runs/${run}/workers`,
  pulse: (run: string, worker: string): string => `runs/${run}/workers/${worker}.arrow`,
  pauses: (run: string): string => `runs/${run}/pauses`,
  pause: (run: string, what: string): string => `runs/${run}/pauses/${contentId(what)}.arrow`,
  settled: (run: string, origin: string): string => `runs/${run}/${origin}.arrow`,
  copies: (run: string, origin: string): string => `runs/${run}/${origin}-records.arrow`,
  parts: (run: string): string => `runs/${run}/parts.arrow`,
  report: (run: string): string => `runs/${run}/report.arrow`,
  owner: (run: string): string => `runs/${run}/owner.arrow`,
  follower: (run: string): string => `runs/${run}/follower.arrow`,
  ending: (run: string): string => `runs/${run}/ending.arrow`,
};

/** The top folders of the keys above. */
export const STORE_FOLDERS =
  "files downloads geo partial matrices arrays names cohorts results checkpoints bundles forgetting schedules runs".split(
    " ",
  );

const STORED_KEYS = [
  /^files\/[\da-f]{64}$/,
  /^partial\/[\da-f]{32}\/(\d+|pieces\.arrow)$/,
  /^runs\/\d{8}-\d{6}-\d{3}-[\w-]+(\/.+)?\.arrow$/,
  /^((results|checkpoints|bundles)\/)?[^/]+\/[\da-f]{32}\.arrow$/,
];

/** A store may share its folder or bucket with other files, which are never ours to remove. */
export const isStoredKey = (key: string): boolean => STORED_KEYS.some((shape) => shape.test(key));
