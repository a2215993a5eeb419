/** Predictions were added to an export without being listed, and alone they left no manifest. */
export const UNLISTED_PREDICTIONS = /^(cohorts|predictions|arrays\/[^/]+\/cohort-(sets|scores|genes))\.csv$/;

/** What an export's manifest did not say, as its files show it. */
export async function completeManifest(
  { files, added, hasResults }: { files: string[]; added?: string[]; hasResults?: boolean },
  listFolder: () => Promise<string[]>,
): Promise<{ added: string[]; hasResults: boolean }> {
  return {
    added: added ?? (await listFolder()).filter((file) => UNLISTED_PREDICTIONS.test(file) && !files.includes(file)),
    hasResults: hasResults ?? files.some((file) => file.startsWith("arrays/")),
  };
}
