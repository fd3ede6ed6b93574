// Builds messages from what an agent wrote. The protobuf library would drop a misspelt field
// without a word, and the broker would refuse a bad value far from the line that made it.
import { inspect } from "node:util";

import { create, ScalarType } from "@bufbuild/protobuf";
import type {
  DescField,
  DescMessage,
  DescOneof,
  MessageInitShape,
  MessageShape,
} from "@bufbuild/protobuf";

// With the `u` flag, only half of a surrogate pair matches.
const UNSENDABLE = /[\0\ud800-\udfff]/u;

function refuse(path: string, wanted: string, value: unknown): never {
  const shown = inspect(value, { depth: 0, maxStringLength: 60 });
  throw new TypeError(`${path} must be ${wanted}, not ${shown}`);
}

/** A message's fields as a plain object, any of which may be left out. */
export type Fields<Schema extends DescMessage> = Exclude<
  MessageInitShape<Schema>,
  { $typeName: string }
>;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function whole(value: unknown, path: string, bits: number, signed: boolean): bigint {
  if (typeof value !== "bigint" && !Number.isSafeInteger(value))
    refuse(path, "a whole number", value);
  const exact = BigInt(value as bigint | number);
  if (exact !== (signed ? BigInt.asIntN(bits, exact) : BigInt.asUintN(bits, exact)))
    refuse(path, `${signed ? "a signed" : "an unsigned"} number of ${bits} bits`, value);
  return exact;
}

function scalar(type: ScalarType, value: unknown, path: string): unknown {
  switch (type) {
    case ScalarType.STRING:
      if (typeof value !== "string") refuse(path, "a string", value);
      return UNSENDABLE.test(value) ? refuse(path, "Unicode text without a NUL", value) : value;
    case ScalarType.BYTES:
      return value instanceof Uint8Array
        ? new Uint8Array(value)
        : refuse(path, "a Uint8Array", value);
    case ScalarType.BOOL:
      return typeof value === "boolean" ? value : refuse(path, "true or false", value);
    case ScalarType.DOUBLE:
    case ScalarType.FLOAT:
      return Number.isFinite(value) ? value : refuse(path, "a finite number", value);
    case ScalarType.UINT32:
    case ScalarType.FIXED32:
      return Number(whole(value, path, 32, false));
    case ScalarType.INT32:
    case ScalarType.SINT32:
    case ScalarType.SFIXED32:
      return Number(whole(value, path, 32, true));
    case ScalarType.UINT64:
    case ScalarType.FIXED64:
      return whole(value, path, 64, false);
    case ScalarType.INT64:
    case ScalarType.SINT64:
    case ScalarType.SFIXED64:
      return whole(value, path, 64, true);
  }
}

function single(field: DescField, value: unknown, path: string): unknown {
  if (field.message) return message(field.message, value, path);
  if (field.scalar) return scalar(field.scalar, value, path);
  return field.enum.values.some(({ number }) => number === value)
    ? value
    : refuse(path, `a member of ${field.enum.name}`, value);
}

function alternative(oneof: DescOneof, value: unknown, path: string): unknown {
  if (isRecord(value) && "case" in value && value.case === undefined) return { case: undefined };
  const field = isRecord(value) && oneof.fields.find(({ localName }) => localName === value.case);
  if (!field) {
    const cases = oneof.fields.map(({ localName }) => localName).join(", ");
    refuse(path, `{ case, value } with a case among ${cases}`, value);
  }
  return { case: field.localName, value: single(field, value.value, `${path}.${field.localName}`) };
}

function member(schema: DescField | DescOneof, value: unknown, path: string): unknown {
  if (schema.kind === "oneof") return alternative(schema, value, path);
  if (schema.fieldKind !== "list") return single(schema, value, path);
  if (!Array.isArray(value)) refuse(path, "an array", value);
  return Array.from(value, (item, index) => single(schema, item, `${path}[${index}]`));
}

function message(schema: DescMessage, fields: unknown, path: string): unknown {
  if (!isRecord(fields)) refuse(path, "an object", fields);
  const made: Record<string, unknown> = create(schema);
  for (const [key, value] of Object.entries(fields)) {
    if (key === "$typeName" && value !== schema.typeName) refuse(path, schema.typeName, value);
    // What was received from a newer sender may be passed on, less the fields unknown here.
    if (key === "$typeName" || key === "$unknown") continue;
    const known = schema.members.find(({ localName }) => localName === key);
    if (!known) {
      const keys = schema.members.map(({ localName }) => localName).join(", ");
      throw new TypeError(`${path} has no field "${key}"; it has ${keys}`);
    }
    if (value !== undefined) made[key] = member(known, value, `${path}.${key}`);
  }
  return made;
}

/** A deep copy of `fields` as a message. Throws a TypeError that names the field at fault. */
export function checked<Schema extends DescMessage>(
  schema: Schema,
  fields: MessageInitShape<Schema>,
): MessageShape<Schema> {
  return message(schema, fields, schema.name) as MessageShape<Schema>;
}
