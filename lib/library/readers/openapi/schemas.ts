import { type Fields, fieldsOf, listOf, type Resolve, stringOf } from "./references";

/** A table's row, by column. A description is Markdown, and the rest is plain. */
export type Row = Record<string, string>;

/** `named` are the schemas that have a section of their own, to which others refer by name. */
export type Schemas = { resolve: Resolve; named: Map<Fields, string> };

const DEEPEST = 6;
const LIMITS = {
  minimum: "minimum",
  maximum: "maximum",
  exclusiveMinimum: "exclusive minimum",
  exclusiveMaximum: "exclusive maximum",
  multipleOf: "multiple of",
  minLength: "minimum length",
  maxLength: "maximum length",
  minItems: "minimum items",
  maxItems: "maximum items",
  pattern: "pattern",
};
const FLAGS = { deprecated: "deprecated", readOnly: "read-only", writeOnly: "write-only", nullable: "nullable" };

const nameOf = (value: unknown, { resolve, named }: Schemas) => {
  const { $ref } = fieldsOf(value);
  return $ref
    ? (named.get(resolve(value)) ?? [...named.values()].find((name) => stringOf($ref).endsWith(`/${name}`)))
    : undefined;
};

export function typeOf(value: unknown, schemas: Schemas, depth = 0): string {
  const schema = schemas.resolve(value);
  const name = nameOf(value, schemas);
  if (name || depth > DEEPEST) return name ?? "";
  const types = (parts: unknown, word: string) =>
    [...new Set(listOf(parts).map((part) => typeOf(part, schemas, depth + 1)))].filter(Boolean).join(word);
  if (schema.items) return `array of ${typeOf(schema.items, schemas, depth + 1) || "items"}`;
  const own = [schema.type ?? []].flat().join(" or ") + (schema.format ? ` (${schema.format})` : "");
  return types(schema.oneOf ?? schema.anyOf, " or ") || types(schema.allOf, " and ") || own;
}

/** What a table says of one parameter or field. */
export function valueRow(value: unknown, isRequired: boolean, schemas: Schemas): Row {
  const schema = schemas.resolve(value);
  const limits = Object.entries(LIMITS).flatMap(([key, words]) =>
    schema[key] === undefined || schema[key] === false
      ? []
      : schema[key] === true
        ? words
        : `${words} ${stringOf(schema[key])}`,
  );
  const flags = Object.entries(FLAGS).flatMap(([key, word]) => (schema[key] === true ? word : []));
  const allowed = schema.const === undefined ? (schema.enum ?? schemas.resolve(schema.items).enum) : [schema.const];
  return {
    Type: typeOf(value, schemas),
    Required: isRequired ? "yes" : "no",
    Default: stringOf(schema.default),
    "Allowed values": listOf(allowed)
      .map((one) => stringOf(one ?? "null"))
      .join(", "),
    Constraints: [...limits, ...flags].join(", "),
    Example: stringOf(schema.example ?? listOf(schema.examples)[0]),
    Description: stringOf(schema.description),
  };
}

/** A field a row. Those of an object inside it are named "outer.inner", unless that object has a section of its own. */
export function fieldRows(
  value: unknown,
  schemas: Schemas,
  prefix = "",
  above: Fields[] = [],
  inherited: unknown[] = [],
): Row[] {
  const schema = schemas.resolve(value);
  if (above.includes(schema) || above.length > DEEPEST) return [];
  const required = [
    ...inherited,
    ...listOf(schema.required),
    ...listOf(schema.allOf).flatMap((part) => listOf(schemas.resolve(part).required)),
  ];
  const below = (inner: unknown, path: string) =>
    nameOf(inner, schemas) ? [] : fieldRows(inner, schemas, path, [...above, schema]);
  const own = Object.entries(fieldsOf(schema.properties)).flatMap(([name, field]) => [
    { Field: prefix + name, ...valueRow(field, required.includes(name), schemas) },
    ...below(field, `${prefix}${name}.`),
  ]);
  const options = listOf(schema.oneOf ?? schema.anyOf).flatMap((option, at) =>
    below(option, prefix).map((row) => ({ Variant: stringOf(schemas.resolve(option).title ?? at + 1), ...row })),
  );
  const merged = listOf(schema.allOf).flatMap((part) =>
    prefix ? below(part, prefix) : fieldRows(part, schemas, prefix, [...above, schema], required),
  );
  return [...merged, ...own, ...options, ...(schema.items ? below(schema.items, prefix) : [])];
}

/** The rows of a schema that is written in place. One with a name has them in its own section. */
export const inlineRows = (value: unknown, schemas: Schemas): Row[] =>
  nameOf(value, schemas) ? [] : fieldRows(value, schemas);
