import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdir, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import getPort from "get-port";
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

const ROLES = ["s3", "master", "volume", "filer"];
const SETTINGS = [
  "-s3",
  "-s3.port.iceberg=0",
  "-ip=127.0.0.1",
  "-volume.max=1000",
  "-master.volumeSizeLimitMB=256",
  "-master.volumePreallocate=false",
  "-master.telemetry=false",
  // It is the only master, and would wait ten seconds to elect itself.
  "-master.electionTimeout=200ms",
  "-master.heartbeatInterval=50ms",
];

/** SeaweedFS, as in Compose, with its data in `folder`. It is on loopback, unless a `prefix` command puts it on `host`. */
export async function startS3Server(folder: string, host = "127.0.0.1", prefix: string[] = []): Promise<S3Server> {
  const [program, ...args] = [...prefix, await findProgram(S3_SERVER, console.log), "server"];
  const names = ROLES.flatMap((role) => [`${role}.port`, `${role}.port.grpc`]);
  const ports = await Promise.all(names.map(() => getPort()));
  const data = join(folder, "data");
  await mkdir(data, { recursive: true });
  args.push(
    `-dir=${data}`,
    `-s3.ip.bind=${host}`,
    ...SETTINGS,
    ...names.map((name, place) => `-${name}=${ports[place]}`),
  );
  const env = {
    AWS_ENDPOINT_URL: `http://${host}:${ports[0]}`,
    AWS_ACCESS_KEY_ID: "tester",
    AWS_SECRET_ACCESS_KEY: randomBytes(20).toString("hex"),
    AWS_EC2_METADATA_DISABLED: "true",
  };
  let server: ChildProcessWithoutNullStreams;
  function start(): Promise<void> {
    server = spawnTethered(program, args, { ...env, PATH: process.env.PATH, HOME: folder });
    server.stdout.resume();
    let log = "";
    return new Promise((ready, fail) => {
      server.stderr.on("data", (text) => {
        log = (log + text).slice(-4000);
        if (log.includes("Start Seaweed S3 API Server")) ready();
      });
      server.on("exit", () => fail(new Error(`The S3 server did not start: ${log}`)));
    });
  }
  async function stop(): Promise<void> {
    if (server.kill("SIGKILL")) await once(server, "exit");
    // It makes these whatever it is told, and names them by its ports.
    const isOwn = (name: string): boolean => ports.includes(Number(/^seaweedfs-.*-(\d+)\.sock$/.exec(name)?.[1]));
    for (const name of (await readdir("/tmp")).filter(isOwn)) await rm(join("/tmp", name), { force: true });
  }
  await start();
  return { env, start, stop };
}
