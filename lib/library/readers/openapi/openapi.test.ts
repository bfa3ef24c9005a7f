import { expect, test } from "vitest";
import { stringify } from "yaml";
import { contentOf, linesOf, readingOf } from "#e2e/fakes/reading";

const API = {
  openapi: "3.1.0",
  info: { title: "Racks" },
  security: [{ key: [] }],
  paths: {
    "/racks": {
      parameters: [{ $ref: "#/components/parameters/Limit" }],
      get: {
        summary: "Lists racks.",
        deprecated: true,
        responses: {
          200: {
            description: "A **page**.",
            content: { "application/json": { schema: { items: { $ref: "#/components/schemas/Rack" } } } },
          },
        },
      },
    },
  },
  components: {
    parameters: { Limit: { name: "limit", in: "query", schema: { type: "integer", default: 20, maximum: 100 } } },
    schemas: {
      Rack: {
        required: ["state"],
        properties: { state: { enum: ["on", "off"] }, parent: { $ref: "#/components/schemas/Rack" } },
      },
    },
  },
};

test.each([
  ["a.json", JSON.stringify(API)],
  ["a.yaml", stringify(API)],
])("%s has an operation a section, and a parameter a row", async (name, source) => {
  expect(await linesOf(name, source)).toEqual([
    "Racks",
    "GET /racks",
    "Lists racks.",
    "GET /racks is deprecated.",
    "GET /racks requires authorization by key.",
    "Parameters of GET /racks:",
    "Parameter: limit | In: query | Type: integer | Required: no | Default: 20 | Constraints: maximum 100",
    "Responses of GET /racks:",
    "Status: 200 | Description: A page. | Returns: array of Rack",
    "Schemas",
    "Rack",
    "Fields of Rack:",
    "Field: state | Required: yes | Allowed values: on, off",
    "Field: parent | Type: Rack | Required: no",
  ]);
  expect(await contentOf(name, source)).toMatchObject({ title: "Racks", passages: [{ headings: ["GET /racks"] }, {}] });
});

test("Swagger is read too, with references to other files, and those that lead nowhere are named", async () => {
  const parameters = [{ $ref: "shared/all.yaml#/Id" }, { $ref: "#/gone" }, { $ref: "../../up.yaml" }];
  const { lines, warnings } = await readingOf({
    "api/a.yaml": stringify({ swagger: "2.0", paths: { "/r/{id}": { delete: { parameters } } } }),
    "api/shared/all.yaml": "Id: { name: id, in: path, required: true, type: string }",
  });
  expect(lines.at(-1)).toBe("Parameter: id | In: path | Type: string | Required: yes");
  expect(warnings).toEqual([expect.stringContaining("up.yaml"), expect.stringContaining("#/gone")]);
});

test("other YAML, and a description with faulty syntax, are refused with the cause", async () => {
  await expect(linesOf("mkdocs.yml", "site_name: Lark")).rejects.toThrow(/no OpenAPI description/);
  await expect(linesOf("a.yaml", "openapi: 3.0.0\npaths: [")).rejects.toThrow(/not valid YAML.*line 2/);
});

test("a summary without a full stop is no label for the rest of its operation", async () => {
  const post = { summary: "Add a rack", description: "The limit is 10 a minute." };
  const { lines } = await readingOf({ "api.yaml": stringify({ ...API, paths: { "/racks": { post } } }) });
  expect(lines.join("\n")).toMatch(/Add a rack\.\nThe limit is 10 a minute\.\n/);
});
