import envPaths from "env-paths";

/** The user's own: installed programs and compiled code. */
export const CACHE = envPaths("matryoshka", { suffix: "" }).cache;
