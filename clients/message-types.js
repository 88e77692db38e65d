// Turns the output of `parlour schema` into TypeScript declarations, against which `tsc` checks the
// browser client. A definition of the schema is the global type `Wire<"its name">`, as in
// `Wire<"push.prompt">`, `Wire<"reply.games">`, `Wire<"hearts.view">` and `Wire<"hearts.event">`.

import { readFileSync } from "node:fs";

const union = (types) => `(${types.join(" | ")})`;

function typeOf(schema) {
  if (schema.$ref) return `Wire<"${schema.$ref.split("/").at(-1)}">`;
  if ("const" in schema) return JSON.stringify(schema.const);
  if (schema.enum) return union(schema.enum.map((value) => JSON.stringify(value)));
  if (schema.anyOf) return union(schema.anyOf.map(typeOf));
  if (schema.prefixItems) return `[${schema.prefixItems.map(typeOf).join(", ")}]`;
  if (schema.type === "array") return `${typeOf(schema.items)}[]`;
  if (schema.type === "object") return objectType(schema);
  if (schema.allOf) return union(schema.allOf.map((each) => typeOf(each.then)));
  return schema.type === "integer" ? "number" : (schema.type ?? "any");
}

function objectType({ properties, required = [], additionalProperties }) {
  if (additionalProperties) return `{ [key: string]: ${typeOf(additionalProperties)} }`;
  const fields = Object.entries(properties).map(
    ([name, field]) => `"${name}"${required.includes(name) ? "" : "?"}: ${typeOf(field)}`,
  );
  return `{ ${fields.join("; ")} }`;
}

console.log("type Wire<Name extends keyof WireTypes> = WireTypes[Name];");
console.log("interface WireTypes {");
for (const [name, schema] of Object.entries(JSON.parse(readFileSync(0, "utf8")).$defs)) {
  console.log(`  "${name}": ${typeOf(schema)};`);
}
console.log("}");
