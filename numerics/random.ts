import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { mersenne } from "pure-rand/generator/mersenne";

export interface Random {
  /** Uniform on 0, ..., count - 1. */
  below(count: number): number;
  /** Uniform on [0, 1). */
  uniform(): number;
  /** A shuffled copy. */
  shuffled<T>(items: readonly T[]): T[];
}

const FNV_PRIME = 16_777_619;

/** MT19937. A `stream` name gives each use of one seed its own sequence. */
export function seededRandom(seed: number, stream = ""): Random {
  let state = seed;
  for (const letter of stream) state = Math.imul(state ^ letter.charCodeAt(0), FNV_PRIME);
  const generator = mersenne(state);
  const below = (count: number): number => uniformInt(generator, 0, count - 1);
  return {
    below,
    uniform: () => uniformFloat64(generator),
    shuffled(items) {
      const result = [...items];
      for (let last = result.length - 1; last > 0; last--) {
        const other = below(last + 1);
        [result[last], result[other]] = [result[other], result[last]];
      }
      return result;
    },
  };
}
