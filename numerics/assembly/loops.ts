// AssemblyScript: the innermost loops, in 128-bit SIMD. `Loops` in ../simd.ts says what each computes.
export { sweepGenes } from "./descent";
export { takeLog2 } from "./logarithm";
export { addOuter, addScaled, combine, copyRow, dot, dots, dotsOf, exchange, rowLengths, setScaled } from "./matrix";
export { weightedMoments } from "./moments";
export { nearestBound, openDots, steepestOutlier, worstOutlier } from "./pivoting";
export { collectAtLeast, countAtLeast, scoreBlocks } from "./pricing";
export { subtractProduct } from "./product";
export { addTileNorms } from "./shuffles";
