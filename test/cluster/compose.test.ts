import { readFileSync } from "node:fs";
import { Command } from "commander";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { addWorkerCommand } from "../../cli/commands/worker.ts";

const services = Object.values(parse(readFileSync("infra/compose.yaml", "utf8"), { merge: true }).services);

test("the Compose file publishes only on loopback", () => {
  const ports = services.flatMap(({ ports = [] }) => ports);
  expect(ports).toHaveLength(3);
  for (const port of ports) expect(port).toMatch(/^127\.0\.0\.1:/);
});

test("the Compose file demands every secret, and has a default for none", () => {
  const variables = services.flatMap(({ environment = {} }) => Object.entries(environment));
  const secrets = variables.filter(([name]) => /PASSWORD|PWD|KEY/.test(name));
  expect(secrets).toHaveLength(7);
  for (const [, value] of secrets) expect(value).toMatch(/^\$\{\w+:\?.*\}$/);
});

test("a pod's worker takes its arguments, serves its probe's port, and has time to drain", () => {
  const pod = parse(readFileSync("infra/kubernetes.yaml", "utf8")).spec.template.spec;
  const [{ args, ports }] = pod.containers;
  const program = new Command().exitOverride();
  addWorkerCommand(program);
  const [worker] = program.commands;
  expect(worker.parseOptions(args.slice(1))).toEqual({ operands: [], unknown: [] });
  expect(worker.opts().metrics).toBe(`0.0.0.0:${ports[0].containerPort}`);
  expect(pod.terminationGracePeriodSeconds).toBeGreaterThan(30);
});
