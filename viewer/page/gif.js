// Writes an animated GIF, which slides and papers' pages take and no browser can make.

const COLORS = 256;
const CLEAR = 256;
const END = 257;
const MOST_CODES = 4096;

/** @param {number} value */
const twoBytes = (value) => [value & 255, value >> 8];
/** @param {string} text */
const ascii = (text) => [...new TextEncoder().encode(text)];

/**
 * The commonest colours of an image, and each pixel's nearest among them. Colours that agree in
 * five bits of each part count as one.
 * @param {ImageData} image
 */
function quantized({ data }) {
  const shades = new Uint16Array(data.length / 4);
  const counts = new Uint32Array(1 << 15);
  const sums = [0, 1, 2].map(() => new Float64Array(1 << 15));
  for (let at = 0; at < data.length; at += 4) {
    const shade = ((data[at] >> 3) << 10) | ((data[at + 1] >> 3) << 5) | (data[at + 2] >> 3);
    shades[at / 4] = shade;
    counts[shade]++;
    for (let part = 0; part < 3; part++) sums[part][shade] += data[at + part];
  }
  /** @param {number} shade */
  const meanOf = (shade) => sums.map((sum) => Math.round(sum[shade] / counts[shade]));
  const used = [...counts.keys()]
    .filter((shade) => counts[shade])
    .sort((a, b) => counts[b] - counts[a]);
  const palette = used.slice(0, COLORS).map(meanOf);
  const nearest = new Uint8Array(1 << 15);
  for (const shade of used) {
    const [red, green, blue] = meanOf(shade);
    const distances = palette.map(
      ([r, g, b]) => (r - red) ** 2 + (g - green) ** 2 + (b - blue) ** 2,
    );
    nearest[shade] = distances.indexOf(Math.min(...distances));
  }
  const table = new Uint8Array(3 * COLORS);
  table.set(palette.flat());
  return { table, pixels: new Uint8Array(shades.map((shade) => nearest[shade])) };
}

/** LZW, with codes that grow from 9 bits to 12. @param {Uint8Array} pixels */
function compressed(pixels) {
  /** @type {number[]} */
  const bytes = [];
  /** @type {Map<number, number>} By a string's code and one more pixel. */
  const codes = new Map();
  let [pending, pendingBits, codeBits] = [0, 0, 9];
  /** @param {number} code */
  function emit(code) {
    pending |= code << pendingBits;
    for (pendingBits += codeBits; pendingBits >= 8; pendingBits -= 8, pending >>= 8)
      bytes.push(pending & 255);
    if (END + 1 + codes.size >= 1 << codeBits && codeBits < 12) codeBits++;
  }
  emit(CLEAR);
  let string = pixels[0];
  for (let at = 1; at < pixels.length; at++) {
    const key = (string << 8) | pixels[at];
    const longer = codes.get(key);
    if (longer === undefined) {
      emit(string);
      if (END + 1 + codes.size < MOST_CODES) {
        codes.set(key, END + 1 + codes.size);
      } else {
        emit(CLEAR);
        codes.clear();
        codeBits = 9;
      }
    }
    string = longer ?? pixels[at];
  }
  emit(string);
  emit(END);
  if (pendingBits) bytes.push(pending);
  return bytes;
}

export class Gif {
  /** @type {Uint8Array<ArrayBuffer>[]} */
  #parts = [];

  /** @param {number[]} bytes */
  #add(bytes) {
    this.#parts.push(new Uint8Array(bytes));
  }

  /**
   * @param {ImageData} image Each has the size of the first.
   * @param {number} seconds
   */
  addFrame(image, seconds) {
    const size = [...twoBytes(image.width), ...twoBytes(image.height)];
    const loopsForEver = [0x21, 0xff, 11, ...ascii("NETSCAPE2.0"), 3, 1, 0, 0, 0];
    if (!this.#parts.length) this.#add([...ascii("GIF89a"), ...size, 0x70, 0, 0, ...loopsForEver]);
    const { table, pixels } = quantized(image);
    const delay = [0x21, 0xf9, 4, 0x04, ...twoBytes(Math.round(100 * seconds)), 0, 0];
    this.#add([...delay, 0x2c, 0, 0, 0, 0, ...size, 0x87, ...table, 8]);
    const bytes = compressed(pixels);
    const blocks = [];
    for (let at = 0; at < bytes.length; at += 255) {
      const block = bytes.slice(at, at + 255);
      blocks.push(block.length, ...block);
    }
    this.#add([...blocks, 0]);
  }

  toBlob() {
    return new Blob([...this.#parts, new Uint8Array([0x3b])], { type: "image/gif" });
  }
}
