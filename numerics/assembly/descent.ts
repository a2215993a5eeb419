function plusProduct(sum: v128, left: v128, right: v128): v128 {
  return f32x4.add(sum, f32x4.mul(left, right));
}

function dot(gene: usize, residuals: usize, bytes: usize): f32 {
  let sum0 = f32x4.splat(0);
  let sum1 = sum0;
  let sum2 = sum0;
  let sum3 = sum0;
  for (const end = gene + bytes; gene < end; gene += 64, residuals += 64) {
    sum0 = plusProduct(sum0, v128.load(gene), v128.load(residuals));
    sum1 = plusProduct(sum1, v128.load(gene, 16), v128.load(residuals, 16));
    sum2 = plusProduct(sum2, v128.load(gene, 32), v128.load(residuals, 32));
    sum3 = plusProduct(sum3, v128.load(gene, 48), v128.load(residuals, 48));
  }
  const sum = f32x4.add(f32x4.add(sum0, sum1), f32x4.add(sum2, sum3));
  return (
    f32x4.extract_lane(sum, 0) + f32x4.extract_lane(sum, 1) + (f32x4.extract_lane(sum, 2) + f32x4.extract_lane(sum, 3))
  );
}

function addScaled(residuals: usize, gene: usize, bytes: usize, scale: f32): void {
  const factor = f32x4.splat(scale);
  for (const end = gene + bytes; gene < end; gene += 64, residuals += 64) {
    v128.store(residuals, plusProduct(v128.load(residuals), factor, v128.load(gene)));
    v128.store(residuals, plusProduct(v128.load(residuals, 16), factor, v128.load(gene, 16)), 16);
    v128.store(residuals, plusProduct(v128.load(residuals, 32), factor, v128.load(gene, 32)), 32);
    v128.store(residuals, plusProduct(v128.load(residuals, 48), factor, v128.load(gene, 48)), 48);
  }
}

export function sweepGenes(
  genes: usize,
  height: usize,
  order: usize,
  count: usize,
  coefficients: usize,
  costs: usize,
  residuals: usize,
  step: f32,
  threshold: f32,
): void {
  const bytes = height << 2;
  for (const end = order + (count << 2); order < end; order += 4) {
    const slot = load<usize>(order);
    const gene = genes + slot * bytes;
    const before = load<f32>(coefficients + (slot << 2));
    const free = before + step * dot(gene, residuals, bytes);
    const after = copysign<f32>(max<f32>(abs<f32>(free) - threshold * load<f32>(costs + (slot << 2)), 0), free);
    if (after === before) continue;
    store<f32>(coefficients + (slot << 2), after);
    addScaled(residuals, gene, bytes, before - after);
  }
}
