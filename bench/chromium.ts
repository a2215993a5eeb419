import { type Browser, chromium } from "playwright-core";
import { findProgram } from "../infra/programs.ts";
import { CHROMIUM } from "./programs.ts";

/** The browser itself must not call home. */
const OFFLINE = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-first-run",
  "--disable-quic",
];

export async function launchChromium(): Promise<Browser> {
  return chromium.launch({ executablePath: await findProgram(CHROMIUM, console.log), args: OFFLINE });
}
