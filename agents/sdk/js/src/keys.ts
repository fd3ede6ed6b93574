// The CURVE keys that the environment names. No error quotes a secret.
import { createPrivateKey, createPublicKey } from "node:crypto";
import { readFileSync, statSync } from "node:fs";

import { isRecord } from "./checked.js";
import { ProtocolError } from "./failures.js";

export const KEY_FILE = "WITS_KEY_FILE";
export const BROKER_KEY = "WITS_BROKER_KEY";
const FORMAT = 1;
const KEY_BYTES = 32;
const OPEN_TO_OTHERS = 0o066;
const HEX_KEY = /[0-9a-f]{64}/i;
const Z85 = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#";
// Node takes an X25519 secret only in its PKCS #8 wrapping.
const PKCS8_HEAD = Buffer.from("302e020100300506032b656e04220420", "hex");

/** Options for a ZeroMQ socket. */
export interface Keys {
  curvePublicKey: string;
  curveSecretKey: string;
  curveServerKey: string;
}

function fromHex(text: unknown): Buffer | undefined {
  const isKey = typeof text === "string" && text.length === 2 * KEY_BYTES && HEX_KEY.test(text);
  return isKey ? Buffer.from(text, "hex") : undefined;
}

function toZ85(key: Buffer): string {
  let text = "";
  for (let at = 0; at < key.length; at += 4)
    for (let place = 4; place >= 0; place--)
      text += Z85.charAt(Math.floor(key.readUInt32BE(at) / 85 ** place) % 85);
  return text;
}

function publicHalfOf(secret: Buffer): Buffer {
  const key = Buffer.concat([PKCS8_HEAD, secret]);
  const derived = createPublicKey(createPrivateKey({ key, format: "der", type: "pkcs8" }));
  return derived.export({ format: "der", type: "spki" }).subarray(-KEY_BYTES);
}

function jsonIn(path: string): unknown {
  try {
    return JSON.parse(readFileSync(path, "utf8"));
  } catch (error) {
    // Its message would quote the text near the fault.
    if (error instanceof SyntaxError) return undefined;
    const { code = "" } = error as NodeJS.ErrnoException;
    throw new ProtocolError(
      HEX_KEY.test(path)
        ? `${KEY_FILE}: cannot open the key file; give its path, and not the key itself`
        : `${KEY_FILE}: cannot open ${path}: ${code}; make one with \`wits keygen\``,
    );
  }
}

function readPair(path: string): Omit<Keys, "curveServerKey"> {
  const fault = (cause: string): ProtocolError =>
    new ProtocolError(
      `${KEY_FILE}: ${path} is no key file: ${cause}; make one with \`wits keygen\``,
    );
  const file = jsonIn(path);
  if (!isRecord(file)) throw fault("it is not a JSON object");
  if (file.format !== FORMAT) throw fault(`its "format" is not ${FORMAT}`);
  const publicKey = fromHex(file.public);
  const secretKey = fromHex(file.secret);
  if (!publicKey || !secretKey)
    throw fault(`its "${publicKey ? "secret" : "public"}" is not 64 hexadecimal digits`);
  if (!publicHalfOf(secretKey).equals(publicKey))
    throw fault("its two keys do not belong together");
  const status = statSync(path);
  if (status.isFile() && status.mode & OPEN_TO_OTHERS)
    throw new ProtocolError(
      `${KEY_FILE}: other users can read or change the secret key in ${path}; ` +
        "run `chmod 600` on it, or make a new one if they may have seen it",
    );
  return { curvePublicKey: toZ85(publicKey), curveSecretKey: toZ85(secretKey) };
}

export function keysFromEnvironment(): Keys | undefined {
  const { [KEY_FILE]: path, [BROKER_KEY]: brokerText } = process.env;
  if (!path && !brokerText) return undefined;
  if (!path || !brokerText) {
    const [given, missing] = path ? [KEY_FILE, BROKER_KEY] : [BROKER_KEY, KEY_FILE];
    throw new ProtocolError(
      `${given} is set but ${missing} is not; set both to use keys, or neither`,
    );
  }
  const own = readPair(path);
  const brokerKey = fromHex(brokerText);
  if (!brokerKey)
    throw new ProtocolError(
      `${BROKER_KEY}: a key is 64 hexadecimal digits, as \`wits keygen\` prints it`,
    );
  return { ...own, curveServerKey: toZ85(brokerKey) };
}
