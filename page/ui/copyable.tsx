import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";

interface CopyableProps {
  label: string;
  /** What is copied, where every space counts. Default: what is shown. */
  text?: string;
  children: ComponentChildren;
}

/** Text for a manuscript or a catalog, with a button that copies it. */
export function Copyable({ label, text, children }: CopyableProps): JSX.Element {
  const content = useRef<HTMLDivElement>(null);
  const [outcome, setOutcome] = useState("");
  async function copy(): Promise<void> {
    try {
      // biome-ignore lint/performance/useDomNodeTextContent: only innerText keeps the breaks between paragraphs
      await navigator.clipboard.writeText(text ?? content.current?.innerText ?? "");
      setOutcome("Copied.");
    } catch {
      setOutcome("The browser refused: select the text and copy it.");
    }
  }
  return (
    <div class="copyable">
      <div ref={content}>{children}</div>
      <button type="button" onClick={copy}>
        {label}
      </button>{" "}
      <span class="quiet" role="status">
        {outcome}
      </span>
    </div>
  );
}
