import { NOT_A_DOCUMENT } from "#lib/domain/library/library";
import { Problem } from "#lib/domain/problem";
import type { Reading, SourceFile } from "../../block";
import { decode } from "../decode";
import { htmlBlocks } from "../html/blocks";
import { codeBlock, element, escapeHtml } from "../html/write";
import { Includes } from "../includes";
import { tidy } from "../inline-text";
import { markdownHtml } from "../markdown/markdown";
import { Warnings } from "../warnings";
import { type Fields, fieldsOf, listOf, parseDescription, resolverOf, stringOf } from "./references";
import { fieldRows, inlineRows, type Row, type Schemas, typeOf, valueRow } from "./schemas";

const DECLARES = /(?:^|[{,]\s*|^\s+(?="))["']?(?:openapi|swagger)["']?\s*:\s*["']?[23]/m;
const METHODS = ["get", "put", "post", "delete", "options", "head", "patch", "trace", "query"];

const line = (name: string, text: unknown) => (stringOf(text) ? element(name, escapeHtml(stringOf(text))) : "");
const entriesOf = (value: unknown) => Object.entries(fieldsOf(value)).filter(([key]) => !key.startsWith("x-"));

/** A description's own headings rank below the one that it stands under. */
const described = (text: unknown, level = 2) =>
  markdownHtml(stringOf(text)).replace(/(?<=<\/?h)[1-6]/g, (own) => String(Math.min(Number(own) + level, 6)));

function table(leadIn: string, rows: Row[]): string {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const cell = (row: Row, column: string) =>
    element("td", (column === "Description" ? markdownHtml : escapeHtml)(row[column] ?? ""));
  const body = rows.map((row) => element("tr", columns.map((column) => cell(row, column)).join("")));
  const head = element("tr", columns.map((column) => line("th", column)).join(""));
  return rows.length ? line("p", `${leadIn}:`) + element("table", head + body.join("")) : "";
}

/** Version 2 has the schema on a body itself, and version 3 one for each media type. */
const mediaOf = (body: Fields) => fieldsOf(entriesOf(body.content)[0]?.[1] ?? body);

function exampleOf(name: string, body: Fields, { resolve }: Schemas): string {
  const { example, examples } = mediaOf(body);
  const values = example === undefined ? entriesOf(examples).map(([, one]) => resolve(one).value ?? one) : [example];
  const code = (value: unknown) =>
    typeof value === "string" ? codeBlock(value) : codeBlock(JSON.stringify(value, null, 2), "json");
  return values.map((value) => line("p", `Example of ${name}:`) + code(value)).join("");
}

function parameterRows(lists: unknown[], schemas: Schemas): Row[] {
  // An operation's own parameter takes the place of its path's.
  const byName = new Map(
    lists
      .flatMap(listOf)
      .map(schemas.resolve)
      .map((one) => [`${one.in} ${one.name}`, one]),
  );
  return [...byName.values()]
    .filter(({ name }) => name)
    .map((parameter) => {
      const row = valueRow(
        parameter.schema ?? mediaOf(parameter).schema ?? parameter,
        parameter.required === true,
        schemas,
      );
      return {
        Parameter: stringOf(parameter.name),
        In: stringOf(parameter.in),
        ...row,
        Constraints: [row.Constraints, parameter.deprecated && !row.Constraints?.includes("deprecated") && "deprecated"]
          .filter(Boolean)
          .join(", "),
        Example: stringOf(parameter.example ?? row.Example),
        Description: stringOf(parameter.description ?? row.Description),
      };
    });
}

function securityOf(name: string, security: unknown): string {
  const ways = listOf(security).map((way) =>
    entriesOf(way)
      .map(([scheme, scopes]) => scheme + (listOf(scopes).length ? ` (${listOf(scopes).join(", ")})` : ""))
      .join(" and "),
  );
  if (!Array.isArray(security)) return "";
  return line(
    "p",
    ways.length && ways.every(Boolean)
      ? `${name} requires authorization by ${ways.join(" or ")}.`
      : `${name} requires no authorization.`,
  );
}

/** Without its full stop, a summary would be taken for the label of all that follows it. */
const asSentence = (summary: string) => summary.trim().replace(/(?<=[\p{L}\p{N})])$/u, ".");

function operationHtml(name: string, operation: Fields, item: Fields, root: Fields, schemas: Schemas): string {
  const { resolve } = schemas;
  const body = resolve(operation.requestBody);
  const responses = entriesOf(operation.responses).map(([status, response]) => ({
    status,
    response: resolve(response),
  }));
  const [summary, description] = [
    stringOf(operation.summary ?? item.summary),
    stringOf(operation.description ?? item.description),
  ];
  const inBody = listOf(operation.parameters)
    .map(resolve)
    .find((parameter) => parameter.in === "body");
  const bodyRow = {
    Type: typeOf(mediaOf(body).schema, schemas),
    Required: body.required ? "yes" : "no",
    "Media types": Object.keys(fieldsOf(body.content)).join(", "),
    Description: stringOf(body.description),
  };
  return [
    line("h2", name),
    description.startsWith(summary.replace(/\.$/, "")) ? "" : line("p", asSentence(summary)),
    operation.deprecated ? line("p", `${name} is deprecated.`) : "",
    described(description).replace(/<(\/?)h\d>/g, (_, closing) => (closing ? "</strong></p>" : "<p><strong>")),
    securityOf(name, operation.security ?? root.security),
    table(`Parameters of ${name}`, parameterRows([item.parameters, operation.parameters], schemas)),
    table(`Request body of ${name}`, operation.requestBody ? [bodyRow] : []),
    table("Fields of the request body", inlineRows(mediaOf(inBody ?? body).schema, schemas)),
    exampleOf("the request body", body, schemas),
    table(
      `Responses of ${name}`,
      responses.map(({ status, response }) => ({
        Status: status,
        Description: stringOf(response.description),
        Returns: typeOf(mediaOf(response).schema, schemas),
      })),
    ),
    ...responses.flatMap(({ status, response }) => [
      table(
        `Headers of response ${status}`,
        Object.entries(fieldsOf(response.headers)).map(([header, value]) => ({
          Header: header,
          Type: typeOf(resolve(value).schema ?? value, schemas),
          Description: stringOf(resolve(value).description),
        })),
      ),
      table(`Fields of response ${status}`, inlineRows(mediaOf(response).schema, schemas)),
      exampleOf(`response ${status}`, response, schemas),
    ]),
    ...entriesOf(operation.callbacks).map(([, callback]) =>
      pathsHtml(resolve(callback), root, schemas, `Callback of ${name}: `),
    ),
  ].join("");
}

function pathsHtml(paths: unknown, root: Fields, schemas: Schemas, prefix = ""): string {
  // A callback may not have callbacks without end.
  if (prefix.lastIndexOf("Callback") > 0) return "";
  const operations = entriesOf(paths).flatMap(([path, value]) => {
    const item = schemas.resolve(value);
    const methods = Object.keys(item).filter((key) => METHODS.includes(key));
    return methods.map((method) =>
      operationHtml(`${prefix}${method.toUpperCase()} ${path}`, schemas.resolve(item[method]), item, root, schemas),
    );
  });
  return operations.join("");
}

function overviewHtml(root: Fields, { resolve }: Schemas): string {
  const info = fieldsOf(root.info);
  const servers = root.host
    ? [{ url: `${listOf(root.schemes)[0] ?? "https"}://${root.host}${root.basePath ?? ""}` }]
    : listOf(root.servers).map(fieldsOf);
  const schemes = entriesOf(fieldsOf(root.components).securitySchemes ?? root.securityDefinitions).map(
    ([name, value]) => {
      const scheme = resolve(value);
      const flows = [scheme, ...Object.values(fieldsOf(scheme.flows)).map(fieldsOf)];
      const each = (read: (flow: Fields) => unknown[]) => [...new Set(flows.flatMap(read))].filter(Boolean).join("; ");
      return {
        Scheme: name,
        Type: [scheme.type, scheme.scheme].filter(Boolean).join(" "),
        "Sent as": scheme.in ? `${scheme.in} ${scheme.name}` : "",
        Addresses: each((flow) => [flow.authorizationUrl, flow.tokenUrl, flow.openIdConnectUrl]),
        Scopes: each(({ scopes }) => entriesOf(scopes).map(([scope, words]) => `${scope} (${words})`)),
        Description: stringOf(scheme.description),
      };
    },
  );
  const tags = listOf(root.tags)
    .map(fieldsOf)
    .filter(({ description }) => description);
  return [
    line("h1", info.title),
    line("p", info.summary),
    info.version ? line("p", `The version of this API is ${stringOf(info.version)}.`) : "",
    table(
      "Servers",
      servers.map(({ url, description }: Fields) => ({ Server: stringOf(url), Description: stringOf(description) })),
    ),
    described(info.description, 1),
    ...tags.map(({ name, description }) => line("h2", name) + described(description)),
    schemes.length ? line("h2", "Authorization") + table("Security schemes", schemes) : "",
  ].join("");
}

/** An OpenAPI or Swagger description: an operation a section, then a section for each named schema. */
export async function readOpenApi(file: SourceFile): Promise<Reading[]> {
  const text = decode(file);
  const root = DECLARES.test(text) ? parseDescription(text) : {};
  if (!(root.openapi ?? root.swagger)) throw new Problem("unreadable", NOT_A_DOCUMENT);
  const warnings = new Warnings();
  const resolve = await resolverOf(root, file.name, new Includes(file, warnings));
  const listed = entriesOf(fieldsOf(root.components).schemas ?? root.definitions);
  const schemas = { resolve, named: new Map(listed.map(([name, schema]) => [resolve(schema), name])) };
  const sections = listed.map(([name, value]) => {
    const [schema, rows] = [resolve(value), fieldRows(value, schemas)];
    const { Required: _, Description: __, ...row } = valueRow(schema, false, schemas);
    return (
      line("h3", name) +
      described(schema.description, 3) +
      (rows.length ? table(`Fields of ${name}`, rows) : table(`Values of ${name}`, [row]))
    );
  });
  const html = [
    overviewHtml(root, schemas),
    pathsHtml(root.paths, root, schemas),
    pathsHtml(root.webhooks ?? root["x-webhooks"], root, schemas, "Webhook "),
    sections.length ? line("h2", "Schemas") : "",
    ...sections,
  ];
  const blocks = htmlBlocks(html.join(""), warnings);
  return [{ title: tidy(stringOf(fieldsOf(root.info).title)) || undefined, blocks, warnings: warnings.list() }];
}
