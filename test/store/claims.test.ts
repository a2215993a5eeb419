import { spawn } from "node:child_process";
import { once } from "node:events";
import { utimesSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { withClaim } from "../../store/claims.ts";
import { storeError } from "../../store/errors.ts";
import { folderObjects } from "../../store/folder-objects.ts";
import { isRunning } from "../../store/processes.ts";
import { scratch } from "../support/command.ts";

test("intakes work side by side, and a sweep alone", async () => {
  const objects = folderObjects(scratch());
  const [working, seen] = [[], new Set()];
  async function work(kind) {
    working.push(kind);
    seen.add(working.toSorted().join());
    await sleep(150);
    working.splice(working.indexOf(kind), 1);
  }
  const together = (...kinds) => Promise.all(kinds.map((kind) => withClaim(objects, kind, () => work(kind))));
  await together("intake", "intake");
  await together("intake", "sweep", "intake", "sweep");
  expect(seen).toEqual(new Set(["intake", "intake,intake", "sweep"]));
  expect(await objects.walk("")).toEqual([]);
});

test("a sweep that waits for a long intake lets other intakes pass", async () => {
  const objects = folderObjects(scratch());
  const order = [];
  const note = (kind, onWait) => withClaim(objects, kind, async () => order.push(kind), { onWait });
  let sweeping = null;
  await withClaim(objects, "intake", async () => {
    await new Promise((waiting) => {
      sweeping = note("sweep", waiting);
    });
    await note("intake");
  });
  await sweeping;
  expect(order).toEqual(["intake", "sweep"]);
});

test("a claim ends with its process, and another machine's when it is no longer renewed", async () => {
  const root = scratch();
  const objects = folderObjects(root);
  const script = `import { processMark } from "${resolve("store/processes.ts")}"; console.log(processMark()); process.stdin.resume();`;
  const holder = spawn(process.execPath, ["--import", "tsx", "--input-type=module", "--eval", script]);
  const mark = String(await once(holder.stdout, "data")).trim();
  expect([isRunning(mark), isRunning(`${mark}0`), isRunning("elsewhere-1-1")]).toEqual([true, false, undefined]);
  const [near, far] = [mark, "elsewhere-1-1"].map((own) => `matryoshka-claim.sweep.${own}.1`);
  const tryClaim = () =>
    withClaim(objects, "intake", async () => "done", { signal: AbortSignal.timeout(300) }).catch(() => "waited");
  const age = (key) => utimesSync(join(root, key), 0, 0);

  await objects.put(near, new Uint8Array());
  age(near);
  expect(await tryClaim()).toBe("waited");
  holder.kill("SIGKILL");
  await once(holder, "exit");
  expect(await tryClaim()).toBe("done");
  await objects.put(far, new Uint8Array());
  expect(await tryClaim()).toBe("waited");
  age(far);
  expect(await tryClaim()).toBe("done");
});

test("a store that is too full for a claim can still be swept", async () => {
  const full = { ...folderObjects(scratch()), put: () => Promise.reject(storeError("store", { code: "ENOSPC" })) };
  expect(await withClaim(full, "sweep", async () => "swept")).toBe("swept");
  await expect(withClaim(full, "intake", async () => "taken")).rejects.toThrow("is full");
});
