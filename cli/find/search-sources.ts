import type { RunRequest } from "../../activities/create-run.ts";
import { isQuestion } from "../../catalog/sources/question.ts";
import { checkExportFolder } from "../../report/export/export-folder.ts";
import { openStore } from "../../store/store.ts";
import { type PipelineFlags, parseSources } from "../flags.ts";

/** The datasets of a run's sources, with GEO searched for each `find:QUESTION`. */
export async function searchSources(
  sources: readonly string[],
  flags: PipelineFlags,
): Promise<Pick<RunRequest, "entries" | "searches">> {
  const entries = await parseSources(sources, flags);
  if (!entries.some(isQuestion)) return { entries };
  // Now, and not after the search.
  await checkExportFolder(flags.out);
  const { answerQuestions } = await import("../../activities/find/answer-questions.ts");
  const { watchSearch } = await import("./watch-search.ts");
  return answerQuestions(entries, await openStore(flags.store), watchSearch());
}
