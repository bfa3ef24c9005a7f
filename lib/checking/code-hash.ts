import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { packageFolder } from "#db/folders";

let code: string | undefined;

/** Of the source itself, so that nobody has to remember a version number when a rule changes. */
export function codeHash(): string {
  if (code) return code;
  const all = createHash("sha256");
  const place = (...names: string[]) => join(/* turbopackIgnore: true */ packageFolder(), ...names);
  for (const folder of ["lib", "db"])
    for (const name of readdirSync(place(folder), { recursive: true, encoding: "utf8" }).sort())
      if (/(?<!\.test)\.ts$/.test(name)) all.update(readFileSync(place(folder, name)));
  code = all.update(readFileSync(place("package.json"))).digest("hex");
  return code;
}
