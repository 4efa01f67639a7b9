// Writes binaries and tapes from the formats' descriptions, so that the tests do not lean on the code that reads them.

export interface CpcFile {
  name: string;
  /** The firmware's type byte: 2 for a binary, and &16 for text. */
  type: number;
  /** Where a binary loads and starts. */
  address: number;
  contents: Buffer;
}

const BLOCK = 2048;
const SEGMENT = 256;

export const listing = (name: string, text: string): CpcFile => ({
  name,
  type: 0x16,
  address: 0,
  contents: Buffer.from(`${text}\n`.replaceAll("\n", "\r\n")),
});

/** Machine code for &4000 that prints a line through TXT OUTPUT, and then does `ending`. */
export function printer(name: string, line: string, ending: number[]): CpcFile {
  const code = [...Buffer.from(`${line}\r\n`)].flatMap((character) => [0x3e, character, 0xcd, 0x5a, 0xbb]);
  return { name, type: 2, address: 0x4000, contents: Buffer.from([...code, ...ending]) };
}

/** The fields that the headers of discs and tapes share. */
function header({ type, address, contents }: CpcFile, length: number): Buffer {
  const bytes = Buffer.alloc(length);
  bytes[18] = type;
  bytes.writeUInt16LE(address, 21);
  bytes.writeUInt16LE(contents.length, 24);
  bytes.writeUInt16LE(address, 26);
  return bytes;
}

/** The file with an AMSDOS header. */
export function withHeader(file: CpcFile): Buffer {
  const bytes = header(file, 128);
  bytes.write(`${file.name.padEnd(8)}BIN`, 1);
  bytes.writeUInt16LE(file.contents.length, 64);
  bytes.writeUInt16LE(bytes.subarray(0, 67).reduce((sum, byte) => sum + byte), 67);
  return Buffer.concat([bytes, file.contents]);
}

function checksum(segment: Buffer): number[] {
  let sum = 0xffff;
  for (const byte of segment) {
    sum ^= byte << 8;
    for (let bit = 0; bit < 8; bit++) sum = ((sum << 1) ^ (sum & 0x8000 ? 0x1021 : 0)) & 0xffff;
  }
  return [~sum >> 8, ~sum];
}

/** A part of a .cdt image that holds bytes. locobas reads none of its timings. */
export function turboPart(bytes: Buffer): Buffer {
  const fields = Buffer.alloc(19);
  fields[0] = 0x11;
  fields.writeUIntLE(bytes.length, 16, 3);
  return Buffer.concat([fields, bytes]);
}

function record(sync: number, data: Buffer): Buffer {
  const bytes = [sync];
  for (let start = 0; start < data.length; start += SEGMENT) {
    const segment = Buffer.concat([data.subarray(start)], SEGMENT);
    bytes.push(...segment, ...checksum(segment));
  }
  return turboPart(Buffer.from([...bytes, 0xff, 0xff, 0xff, 0xff]));
}

/** A .cdt image of files that are one block long at most. */
export function tape(...files: CpcFile[]): Buffer {
  const records = files.flatMap((file) => {
    if (file.contents.length > BLOCK) throw new Error(`${file.name} needs more than one block`);
    const bytes = header(file, 64);
    bytes.write(file.name);
    // The block is number 1, and is both the last and the first.
    [bytes[16], bytes[17], bytes[23]] = [1, 0xff, 0xff];
    bytes.writeUInt16LE(file.contents.length, 19);
    return [record(0x2c, bytes), record(0x16, file.contents)];
  });
  return Buffer.concat([Buffer.from("ZXTape!\x1a\x01\x14"), ...records]);
}
