import { z } from "zod";

export const generatorSchema = z.enum(["markdown", "mkdocs", "docusaurus"]);
export type Generator = z.infer<typeof generatorSchema>;

/** What is known of the site that a page goes into. Paths start from the folder of its pages. */
export type Site = {
  generator: Generator;
  /** The page's own path. */
  page: string;
  has(path: string): boolean;
  /** Whether it serves a file at this address from outside the folder of its pages. */
  serves?(address: string): boolean;
  /** Whether a link stays although its target is not found. It would stop a strict build. */
  keepsUnknown: boolean;
  /** MkDocs' extensions, if its settings could be read. */
  extensions?: Set<string>;
};
