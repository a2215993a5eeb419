import type { Readable } from "node:stream";

export interface ObjectInfo {
  key: string;
  /** Changes whenever the object is written again. */
  version: string;
  size: number;
  /** Milliseconds since 1970. */
  modified: number;
}

/** Bytes under keys. A write is atomic: a reader finds the old object, the new one or none, never a part. */
export interface Objects {
  get(key: string): Promise<Uint8Array | undefined>;
  /** Undefined if there is no such object. `take` is called again if the transfer is cut. */
  stream<Content>(key: string, take: (body: Readable) => Promise<Content>): Promise<Content | undefined>;
  has(key: string): Promise<boolean>;
  put(key: string, bytes: Uint8Array): Promise<void>;
  putFile(key: string, path: string): Promise<void>;
  delete(key: string): Promise<void>;
  deleteAll(keys: string[]): Promise<void>;
  /** The objects directly in `folder`, in key order. The top is "". */
  list(folder: string): Promise<ObjectInfo[]>;
  /** The objects in `folder` at any depth. */
  walk(folder: string): Promise<ObjectInfo[]>;
  /** Removes what killed writers left. A `put` that is under way survives it, and a `putFile` may not. */
  dropUnfinished(): Promise<void>;
}

/** What the keys in a folder begin with. */
export const prefixOf = (folder: string): string => folder && `${folder}/`;

/** For `pMap` over small objects: enough at once to hide the delay of S3 or of a network disk. */
export const IN_PARALLEL = { concurrency: 32 };
