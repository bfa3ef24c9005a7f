import { z } from "zod";
import { checkImportSize, IMPORT_LIMITS, STORM_FILES } from "#lib/domain/article/storm-files";
import { messageOf, Problem } from "#lib/domain/problem";
import { decode } from "#lib/library/readers/decode";

const text = z
  .string()
  .nullish()
  .transform((value) => value ?? "");
const sourceSchema = z.object({ url: z.string().min(1), title: text, snippets: z.array(z.string()) });
const referencesSchema = z.object({
  url_to_unified_index: z.record(z.string(), z.int()),
  url_to_info: z.record(z.string(), sourceSchema),
});
const turnSchema = z.object({
  user_utterance: text,
  agent_utterance: text,
  search_queries: z.array(z.string()).nullish(),
  search_results: z.array(sourceSchema).nullish(),
});
const conversationsSchema = z.array(z.object({ perspective: text, dlg_turns: z.array(turnSchema) }));

export type StormSource = z.infer<typeof sourceSchema>;

/** One run of `knowledge-storm`, as its files record it. */
export type StormRun = {
  topic: string;
  /** The polished text, or the draft where there is none. */
  article: string;
  /** Empty unless there is a polished text too. */
  draft: string;
  /** By the number that cites them. */
  references: Map<number, StormSource>;
  conversations: z.infer<typeof conversationsSchema>;
  outlines: { draft: string; revised: string };
  warnings: string[];
};

function parse<Value>(name: string, json: string, schema: z.ZodType<Value>): Value {
  try {
    return schema.parse(JSON.parse(json));
  } catch (error) {
    const [issue] = error instanceof z.ZodError ? error.issues : [];
    const cause = issue ? `${issue.path.join(".") || "the whole"}: ${issue.message}` : messageOf(error);
    throw new Problem("unreadable", `${name} is not as knowledge-storm writes it (${cause}).`);
  }
}

/** `folder` is the folder's name, which knowledge-storm makes from the topic. `files` are by name. */
export function readStormRun(folder: string, files: Map<string, Uint8Array>): StormRun {
  const read = (name: string) => {
    checkImportSize(name, files.get(name)?.length ?? 0);
    return decode({ bytes: files.get(name) ?? new Uint8Array() }).trim();
  };
  const [polished, draft] = [read(STORM_FILES.polished), read(STORM_FILES.draft)];
  const lacking =
    polished || draft
      ? !files.has(STORM_FILES.references) && STORM_FILES.references
      : `text in ${STORM_FILES.polished} or ${STORM_FILES.draft}`;
  if (lacking) {
    throw new Problem(
      "unreadable",
      `“${folder}” has no ${lacking}. Choose the folder that knowledge-storm wrote for one topic.`,
    );
  }
  if (Math.max(polished.length, draft.length) > IMPORT_LIMITS.articleCharacters) {
    throw new Problem(
      "too-large",
      `The article is over ${IMPORT_LIMITS.articleCharacters.toLocaleString("en")} characters long.`,
    );
  }

  const listed = parse(STORM_FILES.references, read(STORM_FILES.references), referencesSchema);
  const references = new Map<number, StormSource>();
  for (const [url, number] of Object.entries(listed.url_to_unified_index)) {
    const source = Object.hasOwn(listed.url_to_info, url) && listed.url_to_info[url];
    if (source) references.set(number, source);
  }

  const warnings: string[] = [];
  let conversations: StormRun["conversations"] = [];
  const log = read(STORM_FILES.conversations);
  try {
    if (log) conversations = parse(STORM_FILES.conversations, log, conversationsSchema);
    else warnings.push(`The folder has no ${STORM_FILES.conversations}, so sources are shown without their questions.`);
  } catch (error) {
    warnings.push(`${messageOf(error)} Sources are shown without their questions.`);
  }

  return {
    topic: folder.replace(/_+/g, " ").trim() || "Imported article",
    article: polished || draft,
    draft: polished ? draft : "",
    references,
    conversations,
    outlines: { draft: read(STORM_FILES.draftOutline), revised: read(STORM_FILES.outline) },
    warnings,
  };
}
