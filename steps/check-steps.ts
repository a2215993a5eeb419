type Fields = Record<string, unknown>;

interface Checked {
  name: string;
  follows?: string[];
  figures?: Fields;
  columns?: Fields;
  terminal?: Fields;
}

/** Throws for a list in which one step would silently overwrite another's work, or read it before it is done. */
export function checkSteps(steps: readonly Checked[]): void {
  const earlier = new Set<string>();
  for (const { name, follows = [] } of steps) {
    if (earlier.has(name)) throw new Error(`Two steps are called "${name}".`);
    const missing = follows.find((other) => !earlier.has(other));
    if (missing) throw new Error(`The step "${name}" follows "${missing}", which must be listed before it.`);
    earlier.add(name);
  }
  for (const field of ["figures", "columns", "terminal"] as const) {
    joinFields(steps.map((step) => [step.name, step[field]]));
  }
}

/** The fields of several owners as one object. Two may use one name only for the very same definition. */
export function joinFields<Value>(
  owners: readonly (readonly [owner: string, fields?: Record<string, Value>])[],
): Record<string, Value> {
  const joined = new Map<string, Value>();
  for (const [owner, fields = {}] of owners) {
    for (const [name, value] of Object.entries(fields)) {
      if (joined.has(name) && joined.get(name) !== value) {
        const first = owners.find(([, own]) => own && name in own)?.[0];
        throw new Error(`"${name}" is defined by both "${first}" and "${owner}".`);
      }
      joined.set(name, value);
    }
  }
  return Object.fromEntries(joined);
}
