// Node parses a package's whole `exports` again for each import between its files. Drizzle's has 170 KB, and that
// took a third of every command's start. Its relative imports name whole files, so they need no lookup.
import { registerHooks } from "node:module";

const DRIZZLE_MODULE = /\/node_modules\/drizzle-orm\/.+\.js$/;

registerHooks({
  resolve: (specifier, context, next) =>
    specifier.startsWith(".") && DRIZZLE_MODULE.test(context.parentURL)
      ? { url: new URL(specifier, context.parentURL).href, format: "module", shortCircuit: true }
      : next(specifier, context),
});
