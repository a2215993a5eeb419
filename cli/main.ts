#!/usr/bin/env node
import { fitAddressSpace } from "../infra/address-space.ts";

// Before the rest is loaded, since some libraries start their WebAssembly as they load.
await fitAddressSpace();
await import("./program.ts");
