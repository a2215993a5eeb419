import { expect, test } from "vitest";
import { withHighs } from "../../discriminant/kernel/highs.ts";

test("HiGHS is kept after an ordinary error, and replaced after a trap", async () => {
  const instance = () => withHighs((highs) => highs);
  const failWith = (error) =>
    withHighs(() => {
      throw error;
    });
  const first = await instance();
  await expect(failWith(new RangeError("ordinary"))).rejects.toThrow("ordinary");
  expect((await instance()) === first).toBe(true);
  await expect(failWith(new WebAssembly.RuntimeError("unreachable"))).rejects.toThrow("unreachable");
  expect((await instance()) === first).toBe(false);
});
