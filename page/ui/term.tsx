import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";

const HINT_WIDTH = 300;
const GAP = 8;
/** With less room above the term, its explanation goes below. */
const TALLEST_HINT = 160;

interface TermProps {
  label: string;
  help?: string;
  onPress?(): void;
}

/** A word that explains itself under the pointer, the keyboard's focus or a finger. */
export function Term({ label, help, onPress }: TermProps): JSX.Element {
  const [place, setPlace] = useState<Record<string, string>>();
  const hint = useId();
  const hide = (): void => setPlace(undefined);
  // Fixed to the window, since a table's scrolling box would clip it.
  function show({ currentTarget }: Event): void {
    const { left, top, bottom } = (currentTarget as Element).getBoundingClientRect();
    const inside = Math.max(GAP, Math.min(left, innerWidth - HINT_WIDTH - 3 * GAP));
    const [side, distance] = top < TALLEST_HINT ? ["top", bottom] : ["bottom", innerHeight - top];
    setPlace({ left: `${inside}px`, [side]: `${distance + GAP}px` });
    for (const move of ["wheel", "touchmove"]) addEventListener(move, hide, { once: true, passive: true });
  }
  if (!help && !onPress) return <>{label}</>;
  return (
    <>
      <button
        type="button"
        class={help ? "term explained" : "term"}
        aria-describedby={help && hint}
        onClick={(event) => {
          show(event);
          onPress?.();
        }}
        onMouseEnter={show}
        onFocus={show}
        onMouseLeave={hide}
        onBlur={hide}
        onKeyDown={(event) => event.key === "Escape" && hide()}
      >
        {label}
      </button>
      {help && (
        <span id={hint} role="tooltip" hidden={!place} style={{ ...place, maxWidth: `${HINT_WIDTH}px` }}>
          {help}
        </span>
      )}
    </>
  );
}
