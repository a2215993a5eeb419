import { CODECS } from "../steps/records.ts";
import { upgrade as from010 } from "./0.1.0/index.ts";
import type { Upgrade } from "./upgrade.ts";

export { completeManifest, UNLISTED_PREDICTIONS } from "./0.1.0/export-manifest.ts";

/** By the version that made the run. One whose records have today's shape needs no entry. */
const UPGRADES = new Map<string, Upgrade>([["0.1.0", from010]]);

export function upgradeOf({ version }: { version: string }): Upgrade {
  return UPGRADES.get(version) ?? { codecs: CODECS };
}
