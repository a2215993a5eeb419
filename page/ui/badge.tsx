import type { JSX } from "preact";
import { type BadgeKey, STANDING_KEYS, type Standing } from "../standing.ts";

export function Badge({ standing }: { standing: Standing | BadgeKey }): JSX.Element {
  const { label, colour, glyph } = typeof standing === "string" ? STANDING_KEYS[standing] : standing;
  return (
    <span class="badge" style={{ "--own": colour }} data-glyph={glyph}>
      {label}
    </span>
  );
}
