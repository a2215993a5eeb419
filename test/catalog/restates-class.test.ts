import { expect, test } from "vitest";
import { restatesClass } from "../../catalog/restates-class.ts";

test.each([
  ["source", "Tumour tissue,Tumour tissue,normal tissue,", true],
  ["type", "1,1,0,0", true],
  ["sex", "male,male,female,female", false],
  ["group", "a,b,a,b", false],
  ["source", "tumour A,tumour B,normal A,normal B", false],
])("the column %s with %s restates the class: %s", (name, values, restates) => {
  expect(restatesClass({ name, values: values.split(",") }, ["tumour", "tumour", "normal", "normal"])).toBe(restates);
});
