import type { ComponentChildren, JSX } from "preact";
import { setParams, useRoute } from "../route.ts";

interface FoldedProps {
  /** Names it in the address. */
  id: string;
  isFolded?: boolean;
  why: ComponentChildren;
  children: ComponentChildren;
}

/** Keeps what would mislead out of view, until the reader asks for it. The reason stays above it. */
export function Folded({ id, isFolded, why, children }: FoldedProps): JSX.Element {
  const param = `${id}-open`;
  const isOpen = Boolean(useRoute().params[param]);
  return (
    <>
      {isFolded && (
        <p class="toolbar folded">
          <span>{why}</span>
          <button
            type="button"
            aria-expanded={isOpen}
            onClick={() => setParams({ [param]: isOpen ? undefined : "yes" })}
          >
            {isOpen ? "Hide them" : "Show them anyway"}
          </button>
        </p>
      )}
      {(!isFolded || isOpen) && children}
    </>
  );
}
