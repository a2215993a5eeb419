import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { compose } from "./compose.ts";
import type { Drawing, Grid } from "./drawing.ts";
import { inGrid } from "./drawing.ts";
import { saveFigure } from "./save-figure.ts";

/** Narrower than this, labels collide: the figure shrinks as a whole instead. */
const LEAST_WIDTH = 320;
/** A figure is saved alike from any window. */
const SAVED_WIDTH = 1000;

interface FigureProps {
  title: string;
  /** The saved file's name, without its extension. */
  file: string;
  /** Charts of one size, or any layout. A figure that is saved may take more than `width`, to name all that it shows. */
  draw: Grid | ((width: number, isSaved: boolean) => Drawing);
  /** What the drawing depends on. */
  inputs: unknown[];
  /** The caption. */
  children?: ComponentChildren;
  controls?: ComponentChildren;
}

export function Figure({ title, file, draw, inputs, children, controls }: FigureProps): JSX.Element {
  const drawAt = typeof draw === "function" ? draw : (width: number) => inGrid(draw, width);
  const holder = useRef<HTMLDivElement>(null);
  const widthNow = (): number => Math.max(LEAST_WIDTH, holder.current?.clientWidth ?? 0);
  const caption = useRef<HTMLElement>(null);
  function save(format: "svg" | "png"): Promise<void> {
    const view = document.querySelector("h1")?.dataset.subject;
    const framing = { title: view ? `${title} · ${view}` : title, caption: caption.current?.textContent ?? "" };
    return saveFigure(compose(drawAt(SAVED_WIDTH, true), framing), file, format);
  }

  useLayoutEffect(() => {
    let drawnAt = 0;
    function fit(): void {
      if (widthNow() === drawnAt) return;
      drawnAt = widthNow();
      holder.current?.replaceChildren(compose(drawAt(drawnAt, false)));
    }
    fit();
    addEventListener("resize", fit);
    return () => removeEventListener("resize", fit);
  }, inputs);

  return (
    <figure>
      <div class="toolbar">
        <h3>{title}</h3>
        {controls}
        {(["svg", "png"] as const).map((format) => (
          <button
            key={format}
            type="button"
            aria-label={`Save ${format.toUpperCase()}: ${title}`}
            onClick={() => save(format)}
          >
            Save {format.toUpperCase()}
          </button>
        ))}
      </div>
      <div class="drawing" ref={holder} role="img" aria-label={title} />
      {children && <figcaption ref={caption}>{children}</figcaption>}
    </figure>
  );
}
