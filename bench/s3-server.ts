import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { join } from "node:path";
import getPort from "get-port";
import pRetry from "p-retry";
import { findProgram } from "../infra/programs.ts";
import { spawnTethered } from "../infra/spawn-tethered.ts";
import { S3_SERVER } from "./programs.ts";

export interface S3Server {
  /** Points a client at it. */
  env: Record<string, string>;
  /** After `stop`, brings it back with its data. */
  start(): Promise<void>;
  stop(): Promise<void>;
}

/** A real S3 server on loopback, with its data in `folder`. */
export async function startS3Server(folder: string): Promise<S3Server> {
  const program = await findProgram(S3_SERVER, console.log);
  const address = `127.0.0.1:${await getPort()}`;
  const env = {
    AWS_ENDPOINT_URL: `http://${address}`,
    AWS_ACCESS_KEY_ID: "tester",
    AWS_SECRET_ACCESS_KEY: randomBytes(20).toString("hex"),
    AWS_EC2_METADATA_DISABLED: "true",
  };
  let server: ChildProcessWithoutNullStreams;
  async function checkReady(): Promise<void> {
    const answer = await fetch(`${env.AWS_ENDPOINT_URL}/minio/health/cluster`).catch(() => undefined);
    if (!answer?.ok) throw new Error("The S3 server did not start.");
  }
  async function start(): Promise<void> {
    server = spawnTethered(program, ["server", join(folder, "data"), "--address", address, "--quiet"], {
      HOME: folder,
      MINIO_ROOT_USER: env.AWS_ACCESS_KEY_ID,
      MINIO_ROOT_PASSWORD: env.AWS_SECRET_ACCESS_KEY,
      MINIO_UPDATE: "off",
      MINIO_BROWSER: "off",
      MINIO_CALLHOME_ENABLE: "off",
    });
    server.stdout.resume();
    server.stderr.resume();
    await pRetry(checkReady, { retries: 600, minTimeout: 100, factor: 1 });
  }
  async function stop(): Promise<void> {
    if (server.kill("SIGKILL")) await once(server, "exit");
  }
  await start();
  return { env, start, stop };
}
