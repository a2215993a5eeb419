// A product with vectors of ±1 needs no multiplication: the 64 signed sums of every six units are tabulated once for a
// tile of 32 genes, and each labelling then adds one row of each table (Arlazarov et al., 1970).
const ROW_BYTES: usize = 64;
const UNITS_IN_TABLE: usize = 6;
const TABLE_ROWS: usize = 64;
const NORM_BYTES: usize = 48;

/** Row r gives a plus to the units whose bits are set in r. Sums may wrap around on the way to one that fits. */
function tabulate(units: usize, table: usize): void {
  for (let lane: usize = 0; lane < ROW_BYTES; lane += 16) {
    let allMinus = i16x8.splat(0);
    for (let unit: usize = 0; unit < UNITS_IN_TABLE; unit++) {
      allMinus = i16x8.sub(allMinus, v128.load(units + unit * ROW_BYTES + lane));
    }
    v128.store(table + lane, allMinus);
    for (let unit: usize = 0; unit < UNITS_IN_TABLE; unit++) {
      const twice = i16x8.shl(v128.load(units + unit * ROW_BYTES + lane), 1);
      const filled = ROW_BYTES << unit;
      for (let cell = table + lane; cell < table + filled; cell += ROW_BYTES) {
        v128.store(cell + filled, i16x8.add(v128.load(cell), twice));
      }
    }
  }
}

function squares(first: v128, second: v128): v128 {
  return i32x4.add(i32x4.dot_i16x8_s(first, first), i32x4.dot_i16x8_s(second, second));
}

function addSquares(total: usize, first: v128, second: v128, third: v128, fourth: v128): void {
  const sum = i32x4.add(squares(first, second), squares(third, fourth));
  v128.store(total, f32x4.add(v128.load(total), f32x4.convert_i32x4_s(sum)));
}

export function addTileNorms(
  tile: usize,
  tables: usize,
  tableCount: usize,
  rows: usize,
  labellings: usize,
  threshold: i32,
  norms: usize,
): void {
  for (let table: usize = 0; table < tableCount; table++) {
    tabulate(tile + table * UNITS_IN_TABLE * ROW_BYTES, tables + table * TABLE_ROWS * ROW_BYTES);
  }
  const cut = i16x8.splat(<i16>threshold);
  for (; labellings > 0; labellings--, norms += NORM_BYTES) {
    let sum0 = i16x8.splat(0);
    let sum1 = sum0;
    let sum2 = sum0;
    let sum3 = sum0;
    for (const end = rows + (tableCount << 2); rows < end; rows += 4) {
      const row = tables + load<u32>(rows) * ROW_BYTES;
      sum0 = i16x8.add(sum0, v128.load(row));
      sum1 = i16x8.add(sum1, v128.load(row, 16));
      sum2 = i16x8.add(sum2, v128.load(row, 32));
      sum3 = i16x8.add(sum3, v128.load(row, 48));
    }
    sum0 = i16x8.abs(sum0);
    sum1 = i16x8.abs(sum1);
    sum2 = i16x8.abs(sum2);
    sum3 = i16x8.abs(sum3);
    addSquares(norms, sum0, sum1, sum2, sum3);
    addSquares(
      norms + 16,
      i16x8.sub_sat_u(sum0, cut),
      i16x8.sub_sat_u(sum1, cut),
      i16x8.sub_sat_u(sum2, cut),
      i16x8.sub_sat_u(sum3, cut),
    );
    const peak = i16x8.max_s(i16x8.max_s(sum0, sum1), i16x8.max_s(sum2, sum3));
    v128.store(norms + 32, i16x8.max_s(v128.load(norms + 32), peak));
  }
}
