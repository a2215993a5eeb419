import { difference } from "d3-array";
import type { TwoClassArray } from "../../numerics/matrix.ts";
import { buildNear, rebuild } from "./build-tableau.ts";
import { type Separator, SUM_NOISE, separatorOf, UnprovenError } from "./evidence.ts";
import { Multipliers } from "./multipliers.ts";
import type { RoughSolution } from "./rough-solver.ts";
import { INTERCEPT, surplus, Tableau } from "./tableau.ts";

/** A value or a gradient that is out of bounds by less than this is within them. */
const TOLERANCE = 1e-9;
/** A cell this small beside the length of its row or column is the rounding of a zero. */
const LEAST_PIVOT = 1e-12;
/** The dual method passes over smaller cells, as of nearly equal genes, and leaves the consequences to the primal. */
const LEAST_DUAL_PIVOT = 1e-6;
/** Once a pivot has magnified rounding this much, the tableau is built again before its answer is used. */
const MOST_STRAIN = 1e5;
/** An optimum is confirmed on fresh numbers, but not for ever: the evidence has the last word. */
const MOST_PASSES = 6;
/** Real problems take a few pivots for each variable; far more means that the method has stalled. */
const PIVOTS_PER_VARIABLE = 50;
/** Rows' lengths over this many columns choose pivots nearly as well as their full lengths do. */
const SAMPLED_COLUMNS = 36;

/**
 * Minimises Σ cost·|b| + penalty·Σ max(0, -surplus) by the primal and dual simplex methods, with steepest edges.
 * Every variable has one kink, at 0. A row's bounds are the side of it that the row's slope belongs to, and a column's
 * are the gradients at which neither side gains. The optimum has all within bounds.
 */
export class Simplex {
  readonly tableau: Tableau;
  /** By gene. */
  readonly costs: Float64Array;
  private readonly array: TwoClassArray;
  private readonly penalty: number;
  /** The most that a pivot has magnified rounding since the tableau was built. */
  private strain = 0;

  /** An infinite `penalty` makes the margins hard constraints, which the starting basis must satisfy. */
  constructor(array: TwoClassArray, capacity: number, penalty: number) {
    this.array = array;
    this.penalty = penalty;
    this.tableau = new Tableau(array, capacity);
    this.costs = new Float64Array(array.genes);
  }

  /** The primal method, from any basis. */
  minimise(): void {
    const { tableau } = this;
    for (let pass = 0; pass < MOST_PASSES; pass++) {
      const { pivots, noise } = this.descendFully();
      const isStrained = this.strain > MOST_STRAIN && pass + 1 < MOST_PASSES;
      if (isStrained) {
        rebuild(tableau);
        this.strain = 0;
      }
      tableau.refreshValues();
      // Large slopes leave their rounding in the gradients, even after they have gone.
      if (!isStrained && (pivots === 0 || noise < TOLERANCE / 100)) return;
    }
  }

  /** One pass of the primal method, after which the values hold the rounding of its pivots. */
  descendFully(): { pivots: number; noise: number } {
    const { tableau } = this;
    this.placeRows();
    this.priceColumns();
    const noise = this.noise();
    const mostPivots = PIVOTS_PER_VARIABLE * (tableau.rows.count + tableau.columns.count);
    let pivots = 0;
    tableau.inBlocks(() => {
      while (this.descend(TOLERANCE + noise)) {
        if (++pivots > mostPivots) throw new UnprovenError("The simplex method stalled.");
      }
    });
    return { pivots, noise };
  }

  /**
   * The dual method, from an optimum or from `reset`: comes near the optimum without `retired`, and forgets them.
   * If a multiplier reaches the penalty, the genes held do not separate: it stops there and returns the multipliers.
   */
  reoptimise(retired: readonly number[]): Multipliers | undefined {
    const { tableau } = this;
    const { rows, rowVariables } = tableau;
    this.priceColumns();
    for (const gene of retired) {
      const row = rowVariables.indexOf(gene);
      if (row >= 0) rows.bound(row, 0, 0);
    }
    let overlap: Multipliers | undefined;
    for (let pivotsLeft = PIVOTS_PER_VARIABLE * rows.count; pivotsLeft > 0 && !overlap; pivotsLeft--) {
      const row = this.ascend();
      if (row < 0) break;
      if (tableau.slopes[row] === -this.penalty) overlap = this.ray();
    }
    for (const gene of retired) if (rowVariables.includes(gene)) this.forget(gene);
    tableau.refreshValues();
    return overlap;
  }

  /** No genes, and multipliers of 0. */
  reset(): void {
    const { tableau } = this;
    tableau.reset();
    tableau.slopes.fill(0);
    this.strain = 0;
    for (let row = 0; row < tableau.rows.count; row++) this.boundRow(row, 1);
  }

  /** Takes over another's basis, with `genes` alone. */
  adopt(other: Simplex, genes: readonly number[]): void {
    this.tableau.adopt(other.tableau);
    this.strain = other.strain;
    const basic = this.tableau.hyperplane().genes;
    if (basic.length > genes.length) for (const gene of difference(basic, genes)) this.forget(gene);
  }

  /**
   * Starts from the basis that a rough solution suggests. The costs are bent until its multipliers are exactly
   * feasible, and put back when the dual method has ended. Returns what `reoptimise` does.
   */
  startNear(rough: RoughSolution, others: readonly number[]): Multipliers | undefined {
    const { tableau, costs } = this;
    const balanced = buildNear(tableau, rough, others);
    const resting = [...tableau.columnVariables.subarray(0, tableau.columns.count)].filter((variable) => variable >= 0);
    const unbent = costs.slice();
    this.strain = 0;
    const restingContrasts = balanced.contrasts(resting);
    // Twice as far as is needed: costs that equal their contrasts would all tie, and stall the dual method.
    for (const [place, gene] of resting.entries())
      costs[gene] = Math.max(costs[gene], 2 * Math.abs(restingContrasts[place]) - costs[gene]);
    for (const [row, variable] of tableau.rowVariables.entries()) {
      const [slope] = variable >= 0 ? balanced.contrasts([variable]) : [0];
      if (variable >= 0) costs[variable] = Math.abs(slope);
      tableau.slopes[row] = slope;
      this.boundRow(row, slope < 0 ? -1 : 1);
    }
    tableau.refreshValues();
    const overlap = this.reoptimise([]);
    costs.set(unbent);
    return overlap;
  }

  /** Takes a gene out of the problem. If it is in the basis, the largest pivot takes it out of that first. */
  forget(gene: number): void {
    const { tableau } = this;
    const row = tableau.rowVariables.indexOf(gene);
    if (row >= 0) {
      let best = 0;
      for (let column = 1; column < tableau.columns.count; column++) {
        if (Math.abs(tableau.cell(row, column)) > Math.abs(tableau.cell(row, best))) best = column;
      }
      tableau.pivot(row, best, tableau.rowAt(row), -tableau.rows.values[row] / tableau.cell(row, best), 0);
    }
    tableau.removeColumn(tableau.columnVariables.indexOf(gene));
  }

  multipliers(): Multipliers {
    const { rows, columns, rowVariables, columnVariables, slopes } = this.tableau;
    const multipliers = new Multipliers(this.array);
    for (let row = 0; row < rows.count; row++) {
      if (rowVariables[row] < INTERCEPT) multipliers.add(surplus(rowVariables[row]), -slopes[row]);
    }
    for (let column = 0; column < columns.count; column++) {
      if (columnVariables[column] < INTERCEPT)
        multipliers.add(surplus(columnVariables[column]), columns.values[column]);
    }
    return multipliers;
  }

  /** The multipliers that the penalties alone cause. Where the hulls meet, they give a basic gene no contrast at all. */
  ray(): Multipliers {
    const { tableau } = this;
    const { slopes } = tableau;
    const whole = slopes.slice();
    for (let row = 0; row < tableau.rows.count; row++) if (slopes[row] !== -this.penalty) slopes[row] = 0;
    tableau.refreshGradients();
    const ray = this.multipliers();
    slopes.set(whole);
    tableau.refreshGradients();
    return ray;
  }

  /** The current hyperplane, unchecked. */
  separator(): Separator {
    const { genes, plane } = this.tableau.hyperplane();
    return separatorOf(genes, plane, this.multipliers());
  }

  /** The rounding in the gradients. */
  private noise(): number {
    return SUM_NOISE * this.tableau.steepness() * Math.sqrt(this.array.samples);
  }

  private placeRows(): void {
    const { rows, rowVariables, slopes } = this.tableau;
    const tolerance = TOLERANCE + SUM_NOISE * rows.length();
    for (let row = 0; row < rows.count; row++) {
      const side = rows.values[row] < -tolerance && this.cost(rowVariables[row], -1) < Infinity ? -1 : 1;
      slopes[row] = side * this.cost(rowVariables[row], side);
      this.boundRow(row, side);
    }
  }

  /** What a unit of the variable costs on one side of its kink. */
  private cost(variable: number, side: number): number {
    if (variable >= 0) return this.costs[variable];
    return variable === INTERCEPT || side > 0 ? 0 : this.penalty;
  }

  /** How much the slope rises at the variable's kink. */
  private kink(variable: number): number {
    return this.cost(variable, 1) + this.cost(variable, -1);
  }

  private boundRow(row: number, side: number): void {
    const isFree = this.kink(this.tableau.rowVariables[row]) === 0;
    this.tableau.rows.bound(row, isFree || side < 0 ? -Infinity : 0, isFree || side > 0 ? Infinity : 0);
  }

  private boundColumn(column: number): void {
    const variable = this.tableau.columnVariables[column];
    this.tableau.columns.bound(column, -this.cost(variable, 1), this.cost(variable, -1));
  }

  private priceColumns(): void {
    this.tableau.refreshGradients();
    for (let column = 0; column < this.tableau.columns.count; column++) this.boundColumn(column);
  }

  /** The row's variable passes its kink and stays in the basis. */
  private cross(row: number, side: number): void {
    this.tableau.setSlope(row, side * this.cost(this.tableau.rowVariables[row], side));
    this.boundRow(row, side);
  }

  private exchange(row: number, column: number, rowCells: number, value: number, edge: number): void {
    this.strain = Math.max(this.strain, edge, edge / Math.abs(this.tableau.cell(row, column)));
    const side = value < 0 ? -1 : 1;
    this.tableau.pivot(row, column, rowCells, value, side * this.cost(this.tableau.columnVariables[column], side));
    this.boundRow(row, side);
    this.boundColumn(column);
  }

  /** Raises the dual objective by repairing the worst row, and returns that row, or -1 if it can do no more. */
  private ascend(): number {
    const { tableau } = this;
    const { rows, columns } = tableau;
    tableau.measureRows(SAMPLED_COLUMNS);
    const row = rows.worst(TOLERANCE);
    if (row < 0) return -1;
    const side = Math.sign(rows.values[row]);
    const cells = tableau.rowAt(row);
    const edge = Math.sqrt(rows.lengths[row]);
    // Only a finite penalty lets the primal method start from wherever this one stops.
    const leastPivot = LEAST_PIVOT * edge + (this.penalty < Infinity ? LEAST_DUAL_PIVOT : 0);
    const column = columns.firstToBound(cells, side, leastPivot);
    const isRetired = rows.lower[row] === rows.upper[row];
    const toColumn = column < 0 ? Infinity : columns.timeToBound(column, side * tableau.cell(row, column));
    if (!isRetired && this.kink(tableau.rowVariables[row]) < toColumn) this.cross(row, side);
    else if (column < 0) return -1;
    else this.exchange(row, column, cells, -rows.values[row] / tableau.cell(row, column), edge);
    if (isRetired) tableau.removeColumn(column);
    return row;
  }

  /** Follows the steepest edge to its lowest point, through as many kinks as pay. False at the optimum. */
  private descend(tolerance: number): boolean {
    const { tableau } = this;
    const { rows, columns } = tableau;
    const column = tableau.steepestColumn(tolerance);
    if (column < 0) return false;
    tableau.settle(column);
    const side = columns.values[column] > columns.upper[column] ? -1 : 1;
    const edge = tableau.columnLength(column);
    let gain = -side * columns.values[column] - this.cost(tableau.columnVariables[column], side);
    const flat = tolerance / 2 + SUM_NOISE * gain;
    for (;;) {
      const row = rows.firstToBound(tableau.columnAt(column), side, LEAST_PIVOT * edge);
      if (row < 0) throw new UnprovenError("The simplex method lost its precision.");
      const rate = side * tableau.cell(row, column);
      gain -= this.kink(tableau.rowVariables[row]) * Math.abs(rate);
      if (gain <= flat) {
        this.exchange(row, column, tableau.rowAt(row), side * rows.timeToBound(row, rate), edge);
        return true;
      }
      this.cross(row, Math.sign(rate));
    }
  }
}
