import { packageFolder } from "#db/folders";

/** A command as a hint can give it: a checkout installs no `stormdesk`, and npx puts none on the path. */
export function commandLine(args: string): string {
  const folders = packageFolder().split(/[\\/]/);
  if (folders.at(-2) !== "node_modules") return `npm run -s cli -- ${args}`;
  return `${process.env.npm_command === "exec" ? "npx " : ""}stormdesk ${args}`;
}
