import { readFileSync } from "node:fs";
import type { TLSConfig } from "@temporalio/client";
import { InputError } from "../../catalog/input-error.ts";
import type { ClusterFlags } from "../flags.ts";

const SWITCH: Record<string, boolean> = { true: true, 1: true, false: false, 0: false };

/** Keys come from Temporal's usual variables, and never from a flag, which any user of the machine could read. */
export function connectionOptions({ temporal, namespace, tls }: ClusterFlags, env = process.env) {
  if (!/^([\w.-]+|\[[\da-f:.]+\])(:\d{1,5})?$/i.test(temporal)) {
    throw new InputError("--temporal: give the server as HOST:PORT, with no scheme, user or path.");
  }
  const apiKey = env.TEMPORAL_API_KEY?.trim() || undefined;
  // gRPC's own complaint would quote the key.
  if (apiKey && /[^ -~]/.test(apiKey)) throw new InputError("TEMPORAL_API_KEY holds a character that no key has.");

  const [crt, key, authority] = ["CLIENT_CERT", "CLIENT_KEY", "SERVER_CA_CERT"].map((name) => readPem(name, env));
  if (Boolean(crt) !== Boolean(key)) {
    throw new InputError("Set both TEMPORAL_TLS_CLIENT_CERT_PATH and TEMPORAL_TLS_CLIENT_KEY_PATH, or neither.");
  }
  const config: TLSConfig = {
    clientCertPair: crt && key && { crt, key },
    serverRootCACertificate: authority,
    serverNameOverride: env.TEMPORAL_TLS_SERVER_NAME || undefined,
  };
  const asked = env.TEMPORAL_TLS ? SWITCH[env.TEMPORAL_TLS.toLowerCase()] : undefined;
  if (env.TEMPORAL_TLS && asked === undefined) throw new InputError("TEMPORAL_TLS must be true or false.");
  const isSecure = tls ?? asked ?? Boolean(apiKey || Object.values(config).some(Boolean));
  // Temporal Cloud routes by this header.
  return { address: temporal, tls: isSecure && config, apiKey, metadata: { "temporal-namespace": namespace } };
}

function readPem(name: string, env: NodeJS.ProcessEnv): Buffer | undefined {
  const variable = `TEMPORAL_TLS_${name}`;
  const [data, path] = [env[`${variable}_DATA`], env[`${variable}_PATH`]];
  if (data && path) throw new InputError(`Set ${variable}_DATA or ${variable}_PATH, not both.`);
  try {
    return path ? readFileSync(path) : data ? Buffer.from(data) : undefined;
  } catch (error) {
    // Without the path, which may be a key that was put into the wrong variable.
    throw new InputError(`The file in ${variable}_PATH can't be read (${(error as NodeJS.ErrnoException).code}).`);
  }
}
