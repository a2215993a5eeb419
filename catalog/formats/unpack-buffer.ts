import { Decompress } from "fzstd";
import { decompressFrameSync } from "lz4-napi";

/**
 * Arrow and Parquet files state each buffer's size, and the limits are held against those sizes. So a buffer must not
 * unpack to much more than it states before that is noticed.
 */
export type Unpack = (packed: Uint8Array, size: number) => Uint8Array;

const WRONG_SIZE = "a buffer unpacks to the wrong size";

export const unpackZstd: Unpack = (packed, size) => {
  const content = new Uint8Array(size);
  let filled = 0;
  new Decompress((block) => {
    if (filled + block.length > size) throw new Error(WRONG_SIZE);
    content.set(block, filled);
    filled += block.length;
  }).push(packed, true);
  if (filled !== size) throw new Error(WRONG_SIZE);
  return content;
};

/** The flags of an LZ4 frame, from lz4_Frame_format.md. */
const [HAS_DICTIONARY, HAS_CHECKSUM, HAS_SIZE, HAS_BLOCK_CHECKSUMS] = [1, 4, 8, 16];
const LZ4_MAGIC = 0x184d2204;
const IS_STORED = 2 ** 31;
/** One byte of a block adds at most this many to a match. */
const LZ4_EXPANSION = 255;

/** The library has no cap on its output, so the frame's blocks are counted first. Writers fill all but the last. */
export const unpackLz4: Unpack = (packed, size) => {
  const frame = Buffer.from(packed.buffer, packed.byteOffset, packed.length);
  if (frame.readUInt32LE(0) !== LZ4_MAGIC) throw new Error("a buffer is not an LZ4 frame");
  const bytesOf = (flag: number, bytes: number): number => (frame[4] & flag ? bytes : 0);
  const fullBlock = 2 ** (8 + 2 * ((frame[5] >> 4) & 7));
  let end = 7 + bytesOf(HAS_SIZE, 8) + bytesOf(HAS_DICTIONARY, 4);
  let most = 0;
  for (let block = frame.readUInt32LE(end); block !== 0; block = frame.readUInt32LE(end)) {
    const length = block % IS_STORED;
    most += block < IS_STORED ? Math.min(fullBlock, LZ4_EXPANSION * length) : length;
    if (most > size + fullBlock) throw new Error(WRONG_SIZE);
    end += 4 + length + bytesOf(HAS_BLOCK_CHECKSUMS, 4);
  }
  const content = decompressFrameSync(frame.subarray(0, end + 4 + bytesOf(HAS_CHECKSUM, 4)));
  if (content.length !== size) throw new Error(WRONG_SIZE);
  // Typed arrays need an aligned start.
  return content.byteOffset % 8 === 0 ? content : new Uint8Array(content);
};
