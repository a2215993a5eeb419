/**
 * All of a stream's bytes. Node's own `buffer` makes a Blob, which detaches an ArrayBuffer. Once a thread has seen one
 * detached, V8 checks every access to a typed array for it, and numerical loops take a third longer from then on.
 */
export async function wholeStream(stream: AsyncIterable<Uint8Array>): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of stream) chunks.push(chunk);
  return Buffer.concat(chunks);
}
