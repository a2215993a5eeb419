import type { ComponentChildren, JSX } from "preact";

interface SectionProps {
  id: string;
  title: string;
  /** How to read it. */
  lead?: ComponentChildren;
  children: ComponentChildren;
}

export function Section({ id, title, lead, children }: SectionProps): JSX.Element {
  return (
    <section class="card" id={id} tabIndex={-1}>
      <h2>{title}</h2>
      {lead && <p class="lead">{lead}</p>}
      {children}
    </section>
  );
}
