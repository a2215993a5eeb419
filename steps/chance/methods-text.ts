import { count } from "../../catalog/wording.ts";
import { SHUFFLED_SPLITS } from "../../discriminant/method1/count-perfect.ts";
import type { DescribedRun, MethodsText, Reference, Sentence } from "../methods-text.ts";
import { splitsInWords } from "../split/wording.ts";

const COVER_1965: Reference = [
  "Cover 1965",
  "Cover TM (1965). Geometrical and statistical properties of systems of linear inequalities with applications in pattern recognition. IEEE Transactions on Electronic Computers EC-14, 326–334.",
];

export const BENJAMINI_1995: Reference = [
  "Benjamini and Hochberg 1995",
  "Benjamini Y, Hochberg Y (1995). Controlling the false discovery rate: a practical and powerful approach to multiple testing. Journal of the Royal Statistical Society B 57, 289–300.",
];

const BESAG_1991: Reference = [
  "Besag and Clifford 1991",
  "Besag J, Clifford P (1991). Sequential Monte Carlo p-values. Biometrika 78, 301–304.",
];

type Run = DescribedRun<{ steps: readonly string[]; shuffles?: number }, { lsd1Chance?: number; lsd2Chance?: number }>;

export function chanceMethods(run: Run): MethodsText {
  const { options, cite } = run;
  const shuffles = options.shuffles
    ? `up to ${count(options.shuffles)} permutations`
    : `sequential permutations ${cite(BESAG_1991)}`;
  const counted = shuffledCounts(run);
  return {
    evidence: [
      `After samples were levelled for depth and brightness (targeted panels only on their reference genes, if any), the genes' correlations with the class labels were compared with those under ${shuffles}, which gave p${options.shuffles ? "" : " (extrapolated below 0.0001)"}; q is p adjusted across the comparisons ${cite(BENJAMINI_1995)}.`,
    ],
    checks: [
      counted,
      counted && "A permutation's split was ended early once its sets erred far too often for an M2 of zero.",
    ],
  };
}

export function shuffledCounts({ options, arrays, cite }: Run): Sentence {
  const { counts, isOne } = splitsInWords(options);
  return (
    arrays.some(({ figures }) => (figures.lsd1Chance ?? figures.lsd2Chance) !== undefined) &&
    `Since any labelling is separable given enough genes ${cite(COVER_1965)}, ${counts}, unless zero, ${isOne ? "was" : "were"} also averaged over ${SHUFFLED_SPLITS} permutations.`
  );
}
