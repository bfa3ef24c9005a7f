import { parseInput } from "#lib/domain/problem";
import { type Brief, briefSchema } from "./brief";

/** The form's name for each part of a brief. Errors use them too, so that they point at something on the screen. */
export const BRIEF_LABELS: Record<keyof Brief, string> = {
  topic: "Topic",
  writer: "Writer",
  collectionIds: "Collections",
  wikipedia: "Wikipedia",
  web: "Web search",
  allowDomains: "Only these sites",
  denyDomains: "Never these sites",
  leaveOut: "Documents to leave out",
  purpose: "Reader and purpose",
  appliesTo: "Product or plan",
  kind: "Kind of page",
  style: "House style",
  disciplines: "Disciplines",
  outline: "Your own outline",
  language: "Output language",
  words: "Length in words",
  perspectives: "Personas",
  turns: "Questions each",
  topK: "Results a query",
  stopAtPersonas: "Stop at the personas",
  stopAtOutline: "Stop at the outline",
  modelJudge: "Have the model judge each section",
  spendingCap: "Spending cap in dollars",
};

const partsOf = (text: string, separator: RegExp) => text.split(separator).flatMap((part) => part.trim() || []);

export const linesOf = (text: string): string[] => partsOf(text, /\n/);

/** A field that is empty, disabled or missing takes its default. */
function inputOf(form: FormData): Record<keyof Brief, unknown> {
  const text = (name: keyof Brief) => String(form.get(name) ?? "").replaceAll("\r\n", "\n");
  const choice = (name: keyof Brief) => text(name).trim() || undefined;
  const number = (name: keyof Brief) => choice(name) && Number(text(name));
  return {
    topic: text("topic"),
    writer: choice("writer"),
    collectionIds: form.getAll("collectionIds"),
    wikipedia: form.has("wikipedia"),
    web: form.has("web"),
    allowDomains: partsOf(text("allowDomains"), /[\s,]/),
    denyDomains: partsOf(text("denyDomains"), /[\s,]/),
    leaveOut: form.getAll("leaveOut"),
    purpose: text("purpose"),
    appliesTo: text("appliesTo"),
    kind: choice("kind"),
    style: text("style"),
    disciplines: partsOf(text("disciplines"), /[,、，،\n]/),
    outline: linesOf(text("outline")).map((line) => line.replace(/^(?:#+|[-*•]|\d{1,2}[.)])\s+/, "")),
    language: choice("language"),
    words: number("words"),
    perspectives: number("perspectives"),
    turns: number("turns"),
    topK: number("topK"),
    stopAtPersonas: form.has("stopAtPersonas"),
    stopAtOutline: form.has("stopAtOutline"),
    modelJudge: form.has("modelJudge"),
    spendingCap: number("spendingCap"),
  };
}

export function briefFromForm(form: FormData): Brief {
  return parseInput(briefSchema, inputOf(form), BRIEF_LABELS);
}

/** The brief as far as it is typed, for the estimate. A field that is not valid yet takes its default. */
export function briefSoFar(form: FormData): Brief {
  const valid = Object.entries(inputOf(form)).filter(
    ([name, value]) => briefSchema.shape[name as keyof Brief].safeParse(value).success,
  );
  return briefSchema.parse({ topic: "…", ...Object.fromEntries(valid) });
}

export function blankBrief(): Brief {
  return { ...briefSoFar(new FormData()), topic: "" };
}

/** For filling the form in again. Nothing is checked, so that a value that is not valid yet comes back too. */
export function briefAsTyped(entries: [string, string][]): Brief {
  const form = new FormData();
  for (const [name, value] of entries) form.append(name, value);
  const given = Object.entries(inputOf(form)).filter(([, value]) => value !== undefined);
  return { ...blankBrief(), ...Object.fromEntries(given) };
}
