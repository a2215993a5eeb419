// The least that any command on an embedded Temporal server must do. It has our server settings, loads the SDK while
// the server starts, and has no thread for workflows and no orderly shutdown. It keeps no compiled code.
import { createRequire } from "node:module";
import getPort from "get-port";
import { startTemporal } from "../../infra/embedded-temporal.ts";

const [program, codePath] = process.argv.slice(2);
const taskQueue = "empty";

const starting = startTemporal(program, { port: await getPort({ host: "127.0.0.1" }), flags: [] });
const require = createRequire(import.meta.url);
const { NativeConnection, Worker }: typeof import("@temporalio/worker") = require("@temporalio/worker");
const { Client }: typeof import("@temporalio/client") = require("@temporalio/client");
const server = await starting;
const connection = await NativeConnection.connect({ address: server.address });
const worker = await Worker.create({ connection, taskQueue, workflowBundle: { codePath }, debugMode: true });
const client = new Client({ connection });
await Promise.race([worker.run(), client.workflow.execute("empty", { taskQueue, workflowId: "empty" })]);
await server.stop();
process.exit();
