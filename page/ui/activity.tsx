import type { JSX } from "preact";
import prettyMs from "pretty-ms";
import type { ShownArray, ShownGroup } from "../payloads.ts";

type ProgressProps = Pick<ShownArray, "fraction" | "secondsLeft"> & { label: string };

export function Progress({ fraction, secondsLeft, label }: ProgressProps): JSX.Element {
  const left = secondsLeft && prettyMs(1000 * Math.ceil(secondsLeft), { unitCount: 2, secondsDecimalDigits: 0 });
  // What has a bar has not ended, though every part of its work may have reported.
  return (
    <>
      <progress value={fraction} aria-label={label} /> {Math.min(99, Math.floor(100 * fraction))}%
      {left ? `, about ${left} left` : ""}
    </>
  );
}

/** What an array has in place of results: its progress, attempts and error. */
export function Activity({ state }: { state: ShownArray | ShownGroup }): JSX.Element {
  const { name, status, steps, attempts, error, fraction, secondsLeft } = state;
  if (status === "stopped") return <div class="activity">The run stopped before this was finished.</div>;
  return (
    <div class="activity">
      {status !== "failed" && <Progress fraction={fraction} secondsLeft={secondsLeft} label={`Progress of ${name}`} />}
      {steps.length > 0 && <span class="quiet"> · {steps.join(", ")}</span>}
      {attempts > 1 && <strong>{status === "failed" ? `After ${attempts} attempts` : ` · Attempt ${attempts}`}</strong>}
      {error && <div>{status === "failed" ? error : `Last error: ${error}`}</div>}
    </div>
  );
}
