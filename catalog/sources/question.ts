import { InputError } from "../input-error.ts";
import { tidy } from "../labels.ts";
import { sourceKind } from "./source-kind.ts";

const LONGEST_QUESTION = 200;

export const isQuestion = ({ source }: { source: string }): boolean => sourceKind(source) === "question";

/** The disease that `find:QUESTION` asks about. */
export function questionOf(source: string): string {
  const question = tidy(source.slice("find:".length).replace(/["“”]/g, " "));
  if (/[\p{L}\d]/u.test(question) && question.length <= LONGEST_QUESTION) return question;
  throw new InputError(
    `A question is a disease's name, of up to ${LONGEST_QUESTION} letters, as in "find:prostate cancer".`,
  );
}
