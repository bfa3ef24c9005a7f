type Schema = Record<string, unknown>;

const REFUSED = [
  ...["allOf", "oneOf", "not", "if", "then", "else", "uniqueItems", "contains", "prefixItems", "default"],
  ...["patternProperties", "propertyNames", "minProperties", "maxProperties", "dependentRequired", "dependentSchemas"],
];

/** Why OpenAI's strict mode would refuse a `json_schema` response format, or null if it would not. */
export function strictSchemaFault({ name, schema }: { name?: string; schema: Schema }): string | null {
  if (!/^[\w-]{1,64}$/.test(name ?? "")) return "the name must be 1 to 64 letters, digits, _ or -";
  if (schema.type !== "object" || schema.anyOf) return "the root must be an object";
  const faults: string[] = [];
  const total = { properties: 0, values: 0, characters: 0 };

  function visit(node: Schema, depth: number): void {
    faults.push(...REFUSED.filter((keyword) => keyword in node).map((keyword) => `'${keyword}' is not permitted`));
    if (!node.type && !node.anyOf && !node.$ref) faults.push("every schema must have a 'type'");
    if (Array.isArray(node.enum)) {
      const characters = node.enum.join("").length;
      total.values += node.enum.length;
      total.characters += characters;
      if (node.enum.length === 0) faults.push("an enum must not be empty");
      if (node.enum.length > 250 && characters > 15_000) faults.push("an enum is too long");
    }
    const properties = (node.properties ?? {}) as Record<string, Schema>;
    if ([node.type].flat().includes("object")) {
      if (depth > 10) faults.push("objects are nested more than 10 deep");
      if (node.additionalProperties !== false) faults.push("'additionalProperties' must be false");
      const required = (node.required ?? []) as string[];
      for (const key of Object.keys(properties)) {
        total.properties += 1;
        total.characters += key.length;
        if (!required.includes(key)) faults.push(`'required' is missing '${key}'`);
      }
    }
    for (const child of Object.values(properties)) visit(child, depth + 1);
    const alongside = [node.items || [], node.anyOf ?? [], Object.values(node.$defs ?? {})].flat() as Schema[];
    for (const child of alongside) visit(child, depth);
  }

  visit(schema, 1);
  if (total.properties > 5000 || total.values > 1000 || total.characters > 120_000)
    faults.push("the schema is too large");
  return faults[0] ?? null;
}
