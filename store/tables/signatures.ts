import { type Signature, signatureSchema } from "../../methods/yardsticks/signature.ts";
import { rowsOf } from "../codec.ts";
import { contentId, keys } from "../keys.ts";
import type { Store } from "../store.ts";

const signaturesCodec = rowsOf(signatureSchema);

/** Gives their id. */
export async function writeSignatures(store: Store, signatures: Signature[]): Promise<string> {
  const id = contentId({ signatures });
  await store.write(keys.names(id), signaturesCodec, signatures);
  return id;
}

export async function storedSignatures(store: Store, id?: string): Promise<Signature[]> {
  return id === undefined ? [] : store.read(keys.names(id), signaturesCodec);
}
