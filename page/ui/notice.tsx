import type { ComponentChildren, JSX } from "preact";

interface NoticeProps {
  tone?: "plain" | "caution" | "problem";
  children: ComponentChildren;
}

export function Notice({ tone = "plain", children }: NoticeProps): JSX.Element {
  return (
    <div class={`notice ${tone}`} role={tone === "problem" ? "alert" : undefined}>
      {children}
    </div>
  );
}

export function Notes({ notes }: { notes: readonly string[] }): JSX.Element | null {
  if (notes.length === 0) return null;
  return (
    <Notice tone="caution">
      {notes.map((note) => (
        <p key={note}>{note}</p>
      ))}
    </Notice>
  );
}

export function Findings({ findings }: { findings: readonly string[] }): JSX.Element {
  return (
    <ul class="findings">
      {findings.map((finding) => (
        <li key={finding}>{finding}</li>
      ))}
    </ul>
  );
}

export function NotRun({ step }: { step: string }): JSX.Element {
  return (
    <Notice>
      The step <code>{step}</code> did not run. To get it, add it to <code>--steps</code>.
    </Notice>
  );
}

/** Stands in for data that is on its way, or that could not be loaded. */
export function Pending({ error }: { error?: string }): JSX.Element {
  if (error) return <Notice tone="problem">{error}</Notice>;
  return (
    <p class="quiet pending" role="status">
      Loading…
    </p>
  );
}
