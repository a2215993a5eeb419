import { seededRandom } from "../../numerics/random.ts";

export interface Table {
  variables: string[];
  rows: number[][];
  classes: string[];
}

export const asCsv = ({ variables, rows, classes }: Table): string =>
  [["samples", "type", ...variables], ...rows.map((row, sample) => [sample + 1, classes[sample], ...row])].join("\n");

/** Synthetic, shaped like the papers' Japanese cars: emission and capacity each separate the classes alone. */
export function syntheticCars(): Table {
  const { below } = seededRandom(1, "cars");
  const regular = () => [
    1 + below(25) / 10,
    100 + below(300),
    5 + below(4),
    70 + below(120),
    10 + below(20),
    below(90),
  ];
  const small = () => [0.657 + below(2) / 1000, 80 + below(100), 4, 70 + below(60), 17 + below(14), below(90)];
  const classes = [...new Array(29).fill("regular"), ...new Array(15).fill("small")];
  return {
    variables: ["Emission", "Price", "Capacity", "CO2", "Fuel", "Sales"],
    rows: classes.map((name) => (name === "small" ? small() : regular())),
    classes,
  };
}

/** Synthetic: a student passes with 45 points or more in all. */
export function syntheticExam(): Table {
  const { below } = seededRandom(1, "exam");
  const rows = Array.from({ length: 120 }, () => {
    const ability = below(8);
    return [10, 20, 20, 30].map((range) => ability + below(range));
  });
  const classes = rows.map((row) => (row.reduce((sum, score) => sum + score) >= 45 ? "pass" : "fail"));
  return { variables: ["T1", "T2", "T3", "T4"], rows, classes };
}
