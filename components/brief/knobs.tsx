import { type ReactNode, useId } from "react";
import { Card } from "#components/ui/card";
import { Disclosure } from "#components/ui/disclosure";
import { Checkbox, Select, TextArea, TextField } from "#components/ui/field";
import { BRIEF_LIMITS, type PageKind } from "#lib/domain/run/brief";
import { plural } from "#lib/domain/text/plural";
import { type BriefState, field } from "./brief-field";

const KINDS: Record<PageKind, string> = {
  help: "Help-centre page",
  "how-to": "How-to",
  faq: "FAQ",
  briefing: "Briefing",
  encyclopedia: "Encyclopedia article",
};

const LANGUAGES = {
  ar: "Arabic",
  zh: "Chinese",
  nl: "Dutch",
  en: "English",
  fr: "French",
  de: "German",
  hi: "Hindi",
  it: "Italian",
  ja: "Japanese",
  ko: "Korean",
  pt: "Portuguese",
  es: "Spanish",
};

const MODEL_ONLY = "The quoting writer cannot honour this.";

function Group({
  title,
  state,
  children,
}: {
  title: string;
  state: (string | false)[];
  children: ReactNode;
}): ReactNode {
  return (
    <Disclosure
      summary={<span className="font-medium">{title}</span>}
      aside={state.filter(Boolean).join(" · ")}
      className="py-1"
    >
      <div className="grid gap-4 pt-1 sm:grid-cols-6">{children}</div>
    </Disclosure>
  );
}

/** The rest of the brief, folded away. Each group says what is set inside it. */
export function Knobs(state: BriefState): ReactNode {
  return (
    <Card className="divide-y py-1 sm:px-5">
      <PageKnobs {...state} />
      <ResearchKnobs {...state} />
      <SteeringKnobs {...state} />
    </Card>
  );
}

function PageKnobs({ initial, brief }: BriefState): ReactNode {
  const languages = useId();
  const quoting = brief.writer === "quoting";
  const state = [
    KINDS[brief.kind],
    plural(brief.words, "word"),
    brief.appliesTo.slice(0, 30),
    brief.outline.length > 0 && "own outline",
    !quoting && (brief.language ?? false),
    !quoting && brief.style && "house style",
  ];
  return (
    <Group title="The page" state={state}>
      <Select
        {...field("kind")}
        defaultValue={initial.kind}
        hint="Sets the headings and their order."
        className="sm:col-span-3"
      >
        {Object.entries(KINDS).map(([kind, name]) => (
          <option key={kind} value={kind}>
            {name}
          </option>
        ))}
      </Select>
      <TextField
        {...field("words")}
        type="number"
        min={BRIEF_LIMITS.minWords}
        max={BRIEF_LIMITS.words}
        defaultValue={initial.words}
        hint="Thin evidence gives less, never padding."
        className="sm:col-span-3"
      />
      <TextField
        {...field("appliesTo")}
        maxLength={BRIEF_LIMITS.note}
        defaultValue={initial.appliesTo}
        hint="Its rules are preferred to those for others."
        className="sm:col-span-3"
      />
      <TextField
        {...field("language")}
        list={languages}
        disabled={quoting}
        defaultValue={initial.language ?? ""}
        placeholder="The topic’s language"
        hint={quoting ? MODEL_ONLY : "A code such as de or ja. Quotes stay as they are."}
        className="sm:col-span-3"
      />
      <datalist id={languages}>
        {Object.entries(LANGUAGES).map(([code, name]) => (
          <option key={code} value={code} label={name} />
        ))}
      </datalist>
      <TextArea
        {...field("outline")}
        rows={4}
        defaultValue={initial.outline.join("\n")}
        hint={`One heading a line, up to ${BRIEF_LIMITS.ownSections}. Empty: planned from the research.`}
        className="sm:col-span-3"
      />
      <TextArea
        {...field("style")}
        rows={4}
        disabled={quoting}
        maxLength={BRIEF_LIMITS.note}
        defaultValue={initial.style}
        hint={quoting ? MODEL_ONLY : "Voice, spelling, words to use or avoid."}
        className="sm:col-span-3"
      />
    </Group>
  );
}

function ResearchKnobs({ initial, brief }: BriefState): ReactNode {
  const quoting = brief.writer === "quoting";
  const count = (name: "perspectives" | "turns" | "topK", min: number, hint: string) => (
    <TextField
      {...field(name)}
      type="number"
      min={min}
      max={BRIEF_LIMITS[name]}
      defaultValue={initial[name]}
      hint={hint}
      className="sm:col-span-2"
    />
  );
  const state = [
    `${plural(brief.perspectives + 1, "perspective")} × ${plural(brief.turns, "turn")}`,
    brief.disciplines.length > 0 && plural(brief.disciplines.length, "discipline"),
    !quoting && brief.modelJudge && "model judge",
  ];
  return (
    <Group title="The research" state={state}>
      {count("perspectives", 0, "Beside the basic fact writer.")}
      {count("turns", 1, "Turns of an interview.")}
      {count("topK", 1, "Passages for the expert.")}
      <TextField
        {...field("disciplines")}
        defaultValue={initial.disciplines.join(", ")}
        hint="To draw personas from, with commas between: billing, data handling, account security."
        className="col-span-full"
      />
      <Checkbox
        {...field("modelJudge")}
        disabled={quoting}
        defaultChecked={initial.modelJudge}
        hint={quoting ? MODEL_ONLY : "A second opinion beside the local checker, for one more call a section."}
        className="col-span-full"
      />
    </Group>
  );
}

function SteeringKnobs({ initial, brief }: BriefState): ReactNode {
  const quoting = brief.writer === "quoting";
  const stops = [brief.stopAtPersonas && "personas", brief.stopAtOutline && "outline"].filter(Boolean);
  const state = [
    stops.length ? `Stops at the ${stops.join(" and the ")}` : "Runs without stopping",
    !quoting && brief.spendingCap !== null && `$${brief.spendingCap} cap`,
  ];
  return (
    <Group title="Steering" state={state}>
      <Checkbox
        {...field("stopAtPersonas")}
        defaultChecked={initial.stopAtPersonas}
        hint="Edit, remove and add them before they interview."
        className="sm:col-span-3"
      />
      <Checkbox
        {...field("stopAtOutline")}
        defaultChecked={initial.stopAtOutline}
        hint="Rename, reorder, add and remove sections before they are written."
        className="sm:col-span-3"
      />
      <TextField
        {...field("spendingCap")}
        type="number"
        min={0}
        step="any"
        disabled={quoting}
        defaultValue={initial.spendingCap ?? ""}
        hint={
          quoting
            ? "The quoting writer spends nothing."
            : "The run pauses before a call could pass it. It needs prices in Settings."
        }
        className="sm:col-span-3"
      />
    </Group>
  );
}
