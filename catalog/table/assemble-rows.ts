export function concatenate(rows: Float64Array[]): Float64Array {
  const values = new Float64Array(rows.length * rows[0].length);
  for (const [index, row] of rows.entries()) values.set(row, index * row.length);
  return values;
}

/**
 * From a row for each sample to gene by gene, a band of genes at a time so that the writes stay in the cache.
 * `places` gives each column's position among `width` genes.
 */
export function transpose(rows: Float64Array[], places = [...rows[0].keys()], width = places.length): Float64Array {
  const band = 64;
  const genes = places.length;
  const starts = Int32Array.from(places, (place) => place * rows.length);
  const values = new Float64Array(rows.length * width);
  for (let start = 0; start < genes; start += band) {
    const end = Math.min(start + band, genes);
    for (let sample = 0; sample < rows.length; sample++) {
      const row = rows[sample];
      for (let gene = start; gene < end; gene++) values[starts[gene] + sample] = row[gene];
    }
  }
  return values;
}
