/**
 * The types of what the steps give the page. The page lies below the steps and can't import them, so
 * `steps/page-data.ts` adds the fields to this interface.
 */
// biome-ignore lint/suspicious/noEmptyInterface: only an interface can be added to.
export interface StepData {}

export type Figures = StepData["figures"];
