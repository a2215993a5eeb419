type Fitted = readonly { method: string; nm?: number }[];

/** The sets that the methods' means are taken over: those that separate the classes, if any do. Only there can a hard margin be fitted. */
export function commonSets<Set>(sets: Set[], fitsOf: (set: Set) => Fitted): Set[] {
  const separating = sets.filter((set) =>
    fitsOf(set).some(({ method, nm }) => method === "hard-svm" && nm !== undefined),
  );
  return separating.length > 0 ? separating : sets;
}
