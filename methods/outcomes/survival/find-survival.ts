import { range } from "d3-array";
import type { Column, Finding, FoundOutcome, Sheet } from "../outcome.ts";
import { isFlag, meansEvent, readEvents, wordsOf } from "./read-events.ts";

/** As for a class. With fewer, the folds have nothing to learn from. */
const FEWEST_EVENTS = 3;

const DEATH = /\b(dead|death|deceased|died|dod|alive|living|vital|os|overall|dss)\b/;
const RELAPSE = /\b(relapsed?|recurr\w*|progress\w*|metasta\w*|rfs|dfs|pfs|efs|dmfs|free)\b/;
const FOLLOW_UP = /\b(follow ?up|fu|futime|surv\w*|os|dss|rfs|dfs|pfs|efs|dmfs|(time|days|months|years) to)\b|^time$/;
/** Such a time is known only for those who had the event, or is no follow-up at all. */
const NO_FOLLOW_UP = /\b(age|birth|diagnosis|surgery|treatment|collection)\b/;

/** What `--time` and `--event` name, or else a label that is plainly vital status or relapse beside its follow-up. */
export function findSurvival(sheet: Sheet): Finding {
  const { label, declared } = sheet;
  const event = declared.event ?? label;
  const times = declared.time ? [declared.time] : followUpsOf(event, sheet.columns);
  if (declared.time || declared.event) {
    if (times.length !== 1)
      return { problem: `Which column has the follow-up for "${event.name}"? Name it with --time.` };
    const found = readSurvival(times[0], event, declared.eventValues);
    return "problem" in found ? found : { ...found, besidePairs: event !== label };
  }
  if (declared.outcome || times.length === 0 || !isPlainEvent(label)) return undefined;
  const found =
    times.length > 1
      ? { problem: "Several columns may be its follow-up: name one with --time." }
      : readSurvival(times[0], label);
  if ("problem" in found) return { note: `"${label.name}" was not analysed as survival. ${found.problem}` };
  const note =
    `"${label.name}" stands beside the follow-up "${times[0].name}", so it is analysed as survival. ` +
    "As two classes, it counts those who were followed only briefly as free of the event.";
  return { ...found, note, besidePairs: true };
}

function isPlainEvent({ name, cells }: Column): boolean {
  const values = [...new Set(cells.filter(Boolean))];
  const isNamed = [DEATH, RELAPSE, /\bevent\b/].some((pattern) => pattern.test(wordsOf(name)));
  return (
    values.length === 2 &&
    values.every((value) => meansEvent(value) !== undefined || (isNamed && isFlag(value) !== undefined))
  );
}

/** The columns that may be the follow-up of this event: a time to relapse is none for death. */
function followUpsOf(event: Column, columns: readonly Column[]): Column[] {
  const about = wordsOf([event.name, ...new Set(event.cells)].join(" "));
  const [own, other] = RELAPSE.test(about) ? [RELAPSE, DEATH] : [DEATH, RELAPSE];
  const possible = columns.filter(({ name, numbers }) => {
    const words = wordsOf(name);
    const isOthers = other.test(words) || (own === RELAPSE && /\bsurv/.test(words) && !own.test(words));
    return new Set(numbers).size > 3 && FOLLOW_UP.test(words) && !NO_FOLLOW_UP.test(words) && !isOthers;
  });
  const named = possible.filter(({ name }) => own.test(wordsOf(name)));
  return named.length > 0 ? named : possible;
}

function readSurvival(
  time: Column,
  event: Column,
  eventValues?: readonly string[],
): FoundOutcome | { problem: string } {
  const { numbers: times } = time;
  if (!times) {
    const found = time.oddCell === undefined ? "is empty" : `has "${time.oddCell}"`;
    return { problem: `The follow-up "${time.name}" must hold plain numbers, all in one unit, but it ${found}.` };
  }
  const negative = times.find((own) => own !== undefined && own < 0);
  if (negative !== undefined) return { problem: `The follow-up "${time.name}" has a negative time, ${negative}.` };
  const events = readEvents(event, eventValues);
  if ("problem" in events) return events;
  const samples = range(times.length).filter((sample) => times[sample] !== undefined && events[sample] !== undefined);
  const values = samples.map((sample) => times[sample] ?? 0);
  const had = samples.filter((sample) => events[sample]).length;
  if (had < FEWEST_EVENTS) {
    return {
      problem: `"${event.name}" has ${["no events", "one event", "two events"][had]} with a time, and at least ${FEWEST_EVENTS} are needed.`,
    };
  }
  if (new Set(values).size === 1) return { problem: `All times in "${time.name}" are equal, so none comes first.` };
  if (had === samples.length && events.includes(false)) {
    return { problem: `"${time.name}" is empty for all without the event. Give them their last follow-up there.` };
  }
  const labels = samples.map((sample) => (events[sample] ? 0 : 1));
  const meanings = [...new Set(event.cells.filter((_, sample) => events[sample]))]
    .map((cell) => `"${cell}"`)
    .join(", ");
  return {
    name: "survival",
    classes: had < samples.length ? ["event", "censored"] : ["event"],
    samples,
    labels,
    values,
    columns: [
      { name: time.name, why: "the time of follow-up" },
      { name: event.name, why: `the event is ${meanings}` },
    ],
  };
}
