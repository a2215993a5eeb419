/** The factor L of a positive definite L·Lᵀ that gains and loses a row and column at a time, each in O(size²). */
export class GrowingCholesky {
  private readonly rows: number[][] = [];

  /** L⁻¹ · vector. */
  forward(vector: readonly number[]): number[] {
    const result: number[] = [];
    for (let row = 0; row < this.rows.length; row++) {
      const entries = this.rows[row];
      let sum = vector[row];
      for (let column = 0; column < row; column++) sum -= entries[column] * result[column];
      result.push(sum / entries[row]);
    }
    return result;
  }

  /** L⁻ᵀ · vector. */
  backward(vector: readonly number[]): number[] {
    const result = [...vector];
    for (let row = this.rows.length - 1; row >= 0; row--) {
      const entries = this.rows[row];
      result[row] /= entries[row];
      for (let column = 0; column < row; column++) result[column] -= entries[column] * result[row];
    }
    return result;
  }

  /** `forwarded` is `forward` of the new column, and `pivot` its diagonal entry less |forwarded|². */
  append(forwarded: readonly number[], pivot: number): void {
    this.rows.push([...forwarded, Math.sqrt(pivot)]);
  }

  remove(index: number): void {
    const { rows } = this;
    rows.splice(index, 1);
    // Each later row now has one entry above the diagonal, which a Givens rotation clears.
    for (let column = index; column < rows.length; column++) {
      const length = Math.hypot(rows[column][column], rows[column][column + 1]);
      const cosine = rows[column][column] / length;
      const sine = rows[column][column + 1] / length;
      for (let row = column; row < rows.length; row++) {
        const left = rows[row][column];
        const right = rows[row][column + 1];
        rows[row][column] = cosine * left + sine * right;
        rows[row][column + 1] = cosine * right - sine * left;
      }
      rows[column].pop();
    }
  }
}
