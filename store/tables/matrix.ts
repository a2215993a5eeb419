import { Field, FixedSizeList, makeData, makeVector, Table } from "apache-arrow";
import * as z from "zod";
import type { Codec } from "../codec.ts";
import { fromColumn, toColumn } from "../columns.ts";
import { narrowNumbers, widenNumbers } from "../narrow-numbers.ts";

/** A dataset's numbers, gene by gene. NaN is a missing value. */
export interface StoredMatrix {
  samples: number;
  values: Float64Array;
  /** Decoded on request: the solver has no use for them. */
  geneIds(): string[];
}

/** One row a gene with a fixed-size list, so that the values lie together in the file. */
export const matrixCodec: Codec<StoredMatrix> = {
  encode({ samples, values, geneIds }) {
    const child = narrowNumbers(values);
    const type = new FixedSizeList(samples, new Field("item", child.type, true));
    return new Table({
      gene: makeVector(toColumn(z.string(), geneIds())),
      values: makeVector(makeData({ type, length: values.length / samples, child })),
    });
  },
  decode(table) {
    const [genes, lists] = table.batches[0].data.children;
    const samples = (lists.type as FixedSizeList).listSize;
    const values = widenNumbers(lists.children[0]);
    let ids: string[] | undefined;
    return { samples, values, geneIds: () => (ids ??= fromColumn(genes) as string[]) };
  },
};
