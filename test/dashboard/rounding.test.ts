import { expect, onTestFinished, test, vi } from "vitest";
import { printContrasts } from "../../cli/print-contrasts.ts";
import { printTable } from "../../cli/print-table.ts";

function printed(print) {
  const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  onTestFinished(() => write.mockRestore());
  print();
  return write.mock.calls.join("");
}

// An AUC of 20 by 20 samples is often 0.975, which the nearest double lies just below.
test("the terminal rounds a half up, as the page and a reader of the file do", () => {
  const [auc, balancedError] = [0.975, 6.35].map((value) => ({ value, lower: 0.145, upper: value }));
  const arrays = [{ array: "a", auc, balancedError, findings: [] }];
  const contrast = { classes: [], studies: 2, verdict: "mixed", panel: [], balancedError: 6.35, arrays, notes: [] };
  const text = printed(() => {
    printTable({ AUC: (value) => value }, [0.975]);
    printContrasts({ groups: [{ name: "replication~a", title: "a", figures: { contrast } }] });
  });
  expect(text).toMatch(/^ ?AUC\n0\.98\n.*6\.4 \(0\.1 to 6\.4\) +0\.98 \(0\.15 to 0\.98\).*errs 6\.4%/s);
});
