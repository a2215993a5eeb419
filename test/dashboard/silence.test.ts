import { expect, test } from "vitest";
import { isSilent } from "../../report/dashboard/data/overview.ts";

const ago = (seconds) => Date.now() - 1000 * seconds;
const manifest = { started: new Date(ago(600)).toISOString() };

test.each([
  ["a suspended command", { owner: { state: "alive", updated: ago(60) }, lastActive: ago(60) }, true],
  ["a command that is waiting for a download", { owner: { state: "alive", updated: ago(2) } }, false],
  ["a cluster with no worker", { lastActive: ago(60) }, true],
  ["a cluster at work", { lastActive: ago(1) }, false],
])("whether nothing is working on the run of %s", (_, state, expected) => {
  expect(isSilent({ manifest, ...state })).toBe(expected);
});
