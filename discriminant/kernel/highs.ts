import type { Highs, Model, ModelData } from "highs";

export type { Highs, Model, ModelData };

let loading: Promise<Highs> | undefined;

/** Runs synchronous work on HiGHS, which is loaded on first use. Models come from `withModel`, which frees them. */
export async function withHighs<Result>(work: (highs: Highs) => Result): Promise<Result> {
  loading ??= import("highs").then((module) => (module.default as unknown as () => Promise<Highs>)());
  const instance = loading;
  const highs = await instance;
  if (instance !== loading) return withHighs(work);
  try {
    return work(highs);
  } catch (error) {
    // A trap leaves the instance's heap in an unknown state, so the next caller gets a new one.
    if (error instanceof Error && error.name === "RuntimeError") loading = undefined;
    throw error;
  }
}

/** A silent model that is disposed of when `work` ends. */
export function withModel<Result>(highs: Highs, data: ModelData, work: (model: Model) => Result): Result {
  const model = highs.createModel();
  try {
    model.options.set({ output_flag: false });
    model.passModel(data);
    return work(model);
  } finally {
    model.dispose();
  }
}
