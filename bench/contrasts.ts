// How often studies without a common signal pass for a replication: npx tsx bench/contrasts.ts [CONTRASTS] [KIND]
import { range, rollup } from "d3-array";
import { randomLcg, randomNormal } from "d3-random";
import { sexBlocks } from "../activities/loading/plan-sex.ts";
import { type Member, replicate } from "../methods/replication/replicate.ts";
import { studyValues } from "../methods/replication/study-array.ts";

const [contrasts = "200", only = ""] = process.argv.slice(2);
const GENES = 500;
const KEYS = ["XIST", "RPS4Y1", "DDX3Y", ...range(3, GENES).map((gene) => `G${gene}`)];
const FACTORS = 3;

interface Study {
  /** In each class. */
  size?: number;
  /** Of a tenth of the genes, in standard deviations. */
  effect?: number;
  /** This share of the variance of ten controls is that of the same ten people in every study. */
  reused?: number;
  /** Four cases in five are men, and one control in five. */
  isUnequalInSex?: boolean;
}

const KINDS: Record<string, Study[]> = {
  "plain, 2 studies": [{}, {}],
  "plain, 4 studies": [{}, { size: 8 }, {}, { size: 5 }],
  "one real study of 2": [{ effect: 1.5 }, {}],
  "one real study of 3": [{ effect: 1.5 }, {}, { size: 8 }],
  "reused controls": [
    { reused: 0.8, size: 10 },
    { reused: 0.8, size: 10 },
  ],
  "reused controls, noisy": [
    { reused: 0.4, size: 12 },
    { reused: 0.4, size: 12 },
  ],
  "reused controls, very noisy": [
    { reused: 0.2, size: 12 },
    { reused: 0.2, size: 12 },
  ],
  sex: [{ isUnequalInSex: true }, { isUnequalInSex: true }, { isUnequalInSex: true }],
  "sex, small studies": range(4).map(() => ({ isUnequalInSex: true, size: 5 })),
  "a true signal, 2 studies": [{ effect: 1 }, { effect: 1, size: 8 }],
  "a true signal, 5 small studies": range(5).map(() => ({ effect: 1.5, size: 4 })),
};

/** Genes share a few factors, as real ones do. Sex moves its markers much, and five more genes a little. */
function simulate({ size = 20, effect = 0, reused = 0, isUnequalInSex }: Study, seed: number, place: number): Member {
  const [common, normal] = [seed, seed + 1 + place].map((own) => randomNormal.source(randomLcg(own))());
  const samples = 2 * size;
  const y = Int8Array.from(range(samples), (sample) => (sample < size ? -1 : 1));
  const isMale = range(samples).map((sample) => isUnequalInSex && y[sample] > 0 === (sample % 5 !== 0));
  const factors = range(samples).map(() => range(FACTORS).map(() => normal()));
  const values = Float64Array.from(
    range(GENES).flatMap((gene) => {
      const [level, ...loadings] = range(1 + FACTORS).map(() => common());
      const people = range(10).map(() => common());
      const bySex = [-10, 10, 8][gene] ?? Number(gene < 8);
      return range(samples).map((sample) => {
        const own =
          sample < people.length ? Math.sqrt(reused) * people[sample] + Math.sqrt(1 - reused) * normal() : normal();
        const shared = loadings.reduce((total, loading, factor) => total + 0.25 * loading * factors[sample][factor], 0);
        const planted = gene % 10 === 9 && y[sample] > 0 ? effect * (gene % 20 > 10 ? 1 : -1) : 0;
        return 8 + level + 0.4 * (own + shared + planted + (isMale[sample] ? bySex : 0));
      });
    }),
  );
  const known = isMale.map((own) => (own ? ("male" as const) : ("female" as const)));
  const sexes = { name: "sex", source: "", values: known, known, notes: [] };
  const blocks = isUnequalInSex ? sexBlocks(sexes, [...y], {}, () => false).at(0)?.values : undefined;
  return { ...studyValues({ samples, genes: GENES, values, y }, KEYS, { blocks }), study: String(place) };
}

for (const [kind, studies] of Object.entries(KINDS).filter(([name]) => name.includes(only))) {
  const verdicts = range(Number(contrasts)).map((round) => {
    const members = studies.map((study, place) => simulate(study, 1e4 * (round + 1), place));
    return replicate(members, { largest: 10 }).verdict ?? "one study";
  });
  const counts = rollup(verdicts, ({ length }) => length, String);
  console.log(JSON.stringify({ kind, contrasts: verdicts.length, ...Object.fromEntries(counts) }));
}
