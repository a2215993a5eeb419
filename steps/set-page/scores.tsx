import * as Plot from "@observablehq/plot";
import { groups } from "d3-array";
import type { JSX } from "preact";
import { type Chart, COLOURS, dots, jitter, type Key } from "../../page/figures/drawing.ts";
import { Figure } from "../../page/figures/figure.tsx";
import { significant } from "../../page/format.ts";
import type { SetProps } from "../../page/load-sets.ts";
import { DataTable } from "../../page/ui/data-table.tsx";

interface Scored {
  id: string;
  key: Key;
  /** Why it had no part in the fit. */
  role?: "set aside" | "cohort";
  score: number;
}

const UNLABELLED: Key = { label: "No class", colour: COLOURS.grey, symbol: "square" };
const ROW_HEIGHT = 64;

function scoredSamples({ opened, details }: SetProps): Scored[] {
  const { samples, setAside, classes, cohort } = opened;
  const tested = (role: Scored["role"], id: string, label?: number, score?: number | null): Scored | [] =>
    typeof score === "number"
      ? { id, role, score, key: { ...(classes[label ?? -1] ?? UNLABELLED), isHollow: true } }
      : [];
  return [
    ...samples.map(({ id, label }, sample) => ({ id, key: classes[label], score: details.scores[sample] })),
    ...setAside.flatMap(({ id, label }, sample) => tested("set aside", id, label, details.setAsideScores[sample])),
    ...(cohort?.samples ?? []).flatMap(({ id, actual }, sample) =>
      tested("cohort", id, actual, details.cohort?.scores[sample]),
    ),
  ];
}

function scoreChart(rows: Scored[][]): Chart {
  const points = rows.flatMap((row, place) =>
    row.map((point, index) => ({ ...point, y: place + 0.58 + 0.56 * jitter(index) })),
  );
  const heading = (row: Scored[]): string =>
    `${row[0].key.label}${row[0].role ? `, ${row[0].role}` : ""} (${row.length})`;
  return {
    marginLeft: 10,
    marginTop: 4,
    x: { label: "Discriminant score", nice: true, inset: 8 },
    y: { domain: [rows.length, 0], axis: null },
    marks: [
      Plot.ruleY(
        [...rows.keys()].map((place) => place + 1),
        { strokeOpacity: 0.15 },
      ),
      Plot.ruleX([0], { strokeDasharray: "4 3" }),
      Plot.text(rows, { y: (_, place) => place + 0.13, text: heading, frameAnchor: "left", fontWeight: "bold" }),
      dots(points, ({ key }) => key, {
        x: "score",
        y: "y",
        title: ({ id, score }: Scored) => `${id}: ${significant(score)}`,
      }),
    ],
  };
}

export function Scores(props: SetProps): JSX.Element {
  const { opened, details, file } = props;
  const scored = scoredSamples(props);
  const byClass = (role: Scored[]): Scored[][] =>
    [...opened.classes, UNLABELLED]
      .map(({ label }) => role.filter(({ key }) => key.label === label))
      .filter(({ length }) => length);
  const rows = groups(scored, ({ role }) => role).flatMap(([, role]) => byClass(role));
  return (
    <>
      <Figure
        title="Each sample's score, by class"
        file={`${file}-scores`}
        inputs={[details]}
        draw={{ charts: [scoreChart(rows)], height: 46 + ROW_HEIGHT * rows.length }}
      >
        The dashed line is where the call changes from one class to the other.{" "}
        {scored.some(({ role }) => role) && "Hollow samples had no part in the fit."}
      </Figure>
      <details>
        <summary>The scores as a table</summary>
        <DataTable
          id="scores"
          label="The samples' scores"
          file={`${file}-scores`}
          rows={scored}
          columns={[
            { label: "Sample", value: ({ id }) => id },
            { label: "Class", value: ({ key }) => key.label },
            { label: "Role", value: ({ role }) => role ?? "fitted" },
            { label: "Score", value: ({ score }) => Number(score.toPrecision(7)), format: significant },
          ]}
        />
      </details>
    </>
  );
}
