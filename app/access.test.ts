import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, normalize } from "node:path";
import { describe, expect, test } from "vitest";
import { parseAst } from "vitest/node";
import type { Member } from "#lib/domain/accounts/access";
import { operationNamed, SUBJECTS } from "#lib/operations/index";
import type { Operation } from "#lib/operations/operation";

/** Everything that answers without an account, and why it may. */
const PUBLIC: Record<string, string> = {
  "app/layout.tsx#default": "the bare document, with no data",
  "app/api/health/route.ts#GET": "says only that the server is up",
  "app/s/[token]/page.tsx#default": "the token is the permission",
  "app/s/[token]/page.tsx#generateMetadata": "the token is the permission",
  "app/join/[token]/page.tsx#default": "the token is the permission",
  "app/sign-in/page.tsx#default": "a form",
  "app/sign-in/actions.ts#signInAction": "checks the password, with limited attempts",
  "app/sign-in/actions.ts#joinAction": "the token is the permission",
  "app/sign-in/actions.ts#signOutAction": "ends only the caller's own session",
};

/** The operations that ask for `read` alone: each changes nothing, or only the member's own account. */
const FOR_EVERY_MEMBER = [
  "articles.list",
  "disagreements.list",
  "disagreements.progress",
  "ask.question",
  "exports.audit",
  "exports.file",
  "exports.json",
  "exports.page",
  "library.listCollections",
  "gaps.forExpert",
  "gaps.report",
  "library.pagePicture",
  "runs.follow",
  "runs.status",
  "runs.wait",
  "search.beam",
  "search.passages",
  "search.relevant",
  "sources.list",
  "sources.status",
  "staleness.list",
  "team.createToken",
  "team.me",
  "team.revokeToken",
  "verification.dismissals",
  "verification.page",
  "verification.status",
  "verify.claims",
  "verify.pages",
];

type Kind = "page" | "route" | "action";
type Door = { name: string; kind: Kind; permission: string | null };
type Read = (file: string) => string;
type Node = ReturnType<typeof parseAst>["body"][number];

const CHECKS: Record<Kind, RegExp> = {
  // The first thing awaited, by the first statement. A layout's check does not protect the page in it.
  page: /^\{\s*(?:const (?:\w+|\{[^}]*\}) = )?(?:can\()?await requireAccess\("(\w+)"\)/,
  action: /^\{\s*return withAccess(?:<.*?>)?\(\s*"(\w+)",/,
  // A route takes the permission of the operation that it names.
  route: /^route\(\s*([\w.]+),/,
};

const ENTRY_POINTS: Record<Kind, RegExp> = {
  page: /^(default|generate\w+)$/,
  route: /^(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)$/,
  action: /./,
};

const withoutComments = (code: string) => code.replace(/^\s*\/\/.*$/gm, "");

/** Each exported value's name, with its function body or initial value as text. Empty when that cannot be told. */
function exportsOf(file: string, read: Read): [name: string, code: string][] {
  const source = read(file);
  const text = (node?: { start: number; end: number } | null) => (node ? source.slice(node.start, node.end) : "");
  return parseAst(source, { lang: "tsx" }).body.flatMap((node: Node): [string, string][] => {
    if (node.type === "ExportAllDeclaration") return [["default", ""] as [string, string], ["GET", ""]];
    if (node.type === "ExportDefaultDeclaration") {
      return [["default", node.declaration.type === "FunctionDeclaration" ? text(node.declaration.body) : ""]];
    }
    if (node.type !== "ExportNamedDeclaration" || node.exportKind === "type") return [];
    const { declaration, specifiers, source: from } = node;
    if (declaration?.type === "FunctionDeclaration") return [[text(declaration.id), text(declaration.body)]];
    if (declaration?.type === "VariableDeclaration") {
      return declaration.declarations.map(({ id, init }) => [text(id).replace(/\W.*/s, ""), text(init)]);
    }
    const theirs = new Map(from ? exportsOf(normalize(join(dirname(file), `${from.value}.tsx`)), read) : []);
    return specifiers.map(({ local, exported }) => [text(exported), theirs.get(text(local)) ?? ""]);
  });
}

function kindOf(file: string, source: string): Kind | null {
  if (/["']use server["']/.test(source)) return "action";
  if (/^app\/(.*\/)?route\.\w+$/.test(file)) return "route";
  return /^app\/(.*\/)?(page|layout|template|default|sitemap|\w+-image)\.[jt]sx?$/.test(file) ? "page" : null;
}

function doorsIn(file: string, read: Read): Door[] {
  const source = read(file);
  const kind = kindOf(file, source);
  if (!kind) return [];
  // An action declared inside a component is no export, so it could not be told from here whether it checks.
  if (kind === "action" && !source.startsWith('"use server"')) return [{ name: file, kind, permission: null }];
  return exportsOf(file, read)
    .filter(([name]) => ENTRY_POINTS[kind].test(name))
    .map(([name, code]) => ({
      name: `${file}#${name}`,
      kind,
      permission: CHECKS[kind].exec(withoutComments(code))?.[1] ?? null,
    }));
}

describe("the app's pages, layouts, actions and routes", () => {
  const doors = ["app", "components", "lib"]
    .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: "utf8" }).map((file) => join(folder, file)))
    .map((file) => file.replaceAll("\\", "/"))
    .filter((file) => /\.[jt]sx?$/.test(file) && !file.includes(".test."))
    .flatMap((file) => doorsIn(file, (path) => readFileSync(path, "utf8")));
  const names = (wanted: (door: Door) => boolean) =>
    doors
      .filter(wanted)
      .map(({ name }) => name)
      .sort();

  test("check access themselves, but for those declared public", () => {
    expect(names(({ permission }) => permission === null)).toEqual(Object.keys(PUBLIC).sort());
  });

  test("have no action of their own but signing in: all else is an operation", () => {
    const others = names(({ kind, name }) => kind === "action" && !(name in PUBLIC));
    expect(others).toEqual(["app/actions.ts#perform", "app/sign-in/actions.ts#changePasswordAction"]);
  });

  test("show the team to admins only", () => {
    const pages = doors.filter(({ name }) => name.startsWith("app/settings/team"));
    expect(new Set(pages.map(({ permission }) => permission))).toEqual(new Set(["admin"]));
  });
});

describe("the operations", async () => {
  const all: [string, Operation][] = [];
  for (const [subject, load] of Object.entries(SUBJECTS)) {
    for (const key of Object.keys(await load()))
      all.push([`${subject}.${key}`, await operationNamed(`${subject}.${key}`)]);
  }
  const asking = (wanted: string) => all.filter(([, { permission }]) => permission === wanted).map(([name]) => name);

  test("are all in the one list", () => {
    const files = readdirSync("lib/operations").filter((file) => !/\.test\.|^(index|operation)\.ts$/.test(file));
    expect(
      Object.keys(SUBJECTS)
        .map((subject) => `${subject}.ts`)
        .sort(),
    ).toEqual(files.sort());
  });

  test("ask for more than `read` when they change something", () => {
    expect(asking("read").sort()).toEqual(FOR_EVERY_MEMBER.toSorted());
  });

  test("leave members, and any change of settings, to admins", () => {
    const settings = all.map(([name]) => name).filter((name) => /^(settings|team)\.(?!\w+Token$|me$)/.test(name));
    expect(settings.length).toBeGreaterThan(5);
    expect(asking("admin")).toEqual(expect.arrayContaining(settings));
  });

  test("refuse a role without the permission, before they look at the input", async () => {
    const reviewer: Member = { id: "r", name: "Ravi", role: "reviewer" };
    for (const name of [...asking("write"), ...asking("admin")]) {
      await expect((await operationNamed(name))(reviewer, null), name).rejects.toMatchObject({ code: "forbidden" });
    }
  });

  test("say what is wrong with any input in plain words", async () => {
    const VALIDATOR =
      /invalid (input|option|type|string|url)|expected \w+|received \w+|too (big|small)|\[object|undefined|NaN/i;
    const admin: Member = { id: "a", name: "Admin", role: "admin" };
    let refusals = 0;
    for (const [name, operation] of all) {
      const fields = Object.keys(operation.input.shape);
      for (const junk of [undefined, null, -1.5, [{}], {}, "x".repeat(5000)]) {
        const input = Object.fromEntries(fields.map((field) => [field, junk]));
        if (operation.input.safeParse(input).success) continue;
        const refusal = await operation(admin, input as never).catch((error) => error);
        expect(refusal, name).toMatchObject({ code: "invalid", message: expect.not.stringMatching(VALIDATOR) });
        refusals++;
      }
    }
    expect(refusals).toBeGreaterThan(200);
  });

  test.each(["review.nothing", "constructor.name", "operation.id", "review.toString", ""])(
    "have none named “%s”",
    (name) => expect(operationNamed(name)).rejects.toMatchObject({ code: "not-found" }),
  );
});

test.each([
  ["app/x/page.tsx", "export default async function P() { return <p>{await load()}</p>; }"],
  ["app/x/page.tsx", 'export default async function P() { const a = await load(); await requireAccess("read"); }'],
  ["app/x/page.tsx", 'export default async function P() { requireAccess("read"); }'],
  ["app/x/page.tsx", 'export default async function P() {\n// await requireAccess("read");\n}'],
  ["app/x/page.tsx", "export async function generateMetadata() { return { title: await load() }; }"],
  ["app/x/page.tsx", 'export default function P() { async function act() { "use server"; } }'],
  ["app/x/route.ts", "export async function GET() { return Response.json(await load()); }"],
  ["app/x/route.ts", "const handle = () => load(); export { handle as POST };"],
  ["app/x/actions.ts", '"use server"; export const act = async () => save();'],
  ["app/x/actions.ts", '"use server"; export async function act() { save(); return withAccess("write", done); }'],
])("an open door is noticed: %s with %s", (file, source) => {
  expect(doorsIn(file, () => source).map(({ permission }) => permission)).toEqual([null]);
});
