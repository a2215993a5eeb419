import * as z from "zod";
import { VERDICTS } from "../methods/verdict/criteria.ts";

/** Apart from its step, since the steps that the verdict rests on also report by it. */
export const verdictFigures = { verdict: z.enum(VERDICTS) };
