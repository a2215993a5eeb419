/** NM: a sample on the hyperplane counts as an error. */
export const countErrors = (y, scores) => y.filter((label, sample) => !(label * scores[sample] > 0)).length;
