"use client";

import { type ReactNode, useRef, useState } from "react";
import { ActionForm, SubmitButton } from "#components/ui/action-form";
import { Checkbox, TextField } from "#components/ui/field";
import { Loading } from "#components/ui/loading";
import { Notice } from "#components/ui/notice";
import { checkQuestionFileSize, describeReading, type QuestionsPreview } from "#lib/domain/gaps/question";
import { dollars } from "#lib/domain/models/money";
import { isProblem, type Outcome } from "#lib/domain/problem";
import { plural } from "#lib/domain/text/plural";

/** `cost` is that of a typical question, or null if the model has no prices. */
type Props = { collection: string; model: { name: string; cost: number | null } | null };

async function send<Value>(file: File, query: Record<string, string>): Promise<Outcome<Value>> {
  try {
    checkQuestionFileSize(file.size);
    const response = await fetch(`/api/gaps?${new URLSearchParams({ ...query, name: file.name })}`, {
      method: "POST",
      headers: { "content-type": "application/octet-stream" },
      body: file,
    });
    const reply = await response.json();
    return response.ok ? { ok: true, value: reply } : { ok: false, ...reply.error };
  } catch (error) {
    if (isProblem(error)) return { ok: false, code: error.code, message: error.message };
    const message =
      "The file did not get through. Check the connection and any proxy’s size limit, then choose it again.";
    return { ok: false, code: "unavailable", message };
  }
}

function Found({ first, ...read }: QuestionsPreview): ReactNode {
  return (
    <div className="rounded-lg bg-wash px-3.5 py-2.5">
      <p className="font-medium">{describeReading(read)}</p>
      <ul className="mt-1 list-disc ps-5 text-muted">
        {first.map((text) => (
          <li key={text} dir="auto">
            {text}
          </li>
        ))}
      </ul>
    </div>
  );
}

/** Shows what was read from a file, and what a model would cost, before anything is answered. */
export function QuestionUpload({ collection, model }: Props): ReactNode {
  const [file, setFile] = useState<File>();
  const [column, setColumn] = useState("");
  const [preview, setPreview] = useState<Outcome<QuestionsPreview> | "reading">();
  const [withModel, setWithModel] = useState(false);
  const latest = useRef(0);

  async function read(chosen: File | undefined, named: string): Promise<void> {
    const own = ++latest.current;
    setFile(chosen);
    setColumn(named);
    setPreview(chosen && "reading");
    if (!chosen) return;
    // Waits for the column's name to be typed, since each try sends the whole file.
    if (named) await new Promise((resolve) => setTimeout(resolve, 600));
    const outcome =
      own === latest.current && (await send<QuestionsPreview>(chosen, { column: named, preview: "true" }));
    if (outcome && own === latest.current) setPreview(outcome);
  }

  async function start(form: FormData): Promise<Outcome<unknown>> {
    if (!file) return { ok: false, code: "invalid", message: "Choose a file first." };
    const paying = { writer: withModel ? "model" : "quoting", spendingCap: String(form.get("cap") ?? "") };
    const outcome = await send(file, { collection, column, ...paying });
    if (outcome.ok) {
      setWithModel(false);
      void read(undefined, "");
    }
    return outcome;
  }

  const outcome = preview === "reading" ? undefined : preview;
  const found = outcome?.ok ? outcome.value : undefined;
  const estimate = found && model?.cost ? found.questions * model.cost : null;
  return (
    <ActionForm action={start} resetOnSuccess className="grid gap-3">
      <TextField
        type="file"
        accept=".csv,.tsv,.txt,.md,text/csv,text/plain"
        required
        label="A file of questions"
        hint="A help desk’s CSV export, or text with a question a line. Only the questions are kept."
        onChange={(event) => read(event.target.files?.[0], "")}
      />
      {file && /\.[ct]sv$/i.test(file.name) && (
        <TextField
          label="Column with the questions"
          placeholder="Found by its name"
          value={column}
          onChange={(event) => read(file, event.target.value)}
          className="max-w-72"
        />
      )}
      <div role="status" className="empty:hidden">
        {preview === "reading" && <Loading>Reading the file…</Loading>}
        {outcome && !outcome.ok && <Notice tone="bad">{outcome.message}</Notice>}
        {found && <Found {...found} />}
      </div>
      {found && model && (
        <Checkbox
          label={`Answer with ${model.name}`}
          hint={`About ${plural(found.questions, "call")}, ${estimate ? `for about ${dollars(estimate)}` : "at a price that is not set"}. Without it, nothing is spent.`}
          checked={withModel}
          onChange={(event) => setWithModel(event.target.checked)}
        />
      )}
      {withModel && estimate && (
        <TextField
          label="Spending cap, in dollars"
          name="cap"
          type="number"
          min={0}
          step="any"
          defaultValue={Math.ceil(estimate * 20) / 10}
          className="w-44"
        />
      )}
      {found && (
        <SubmitButton pendingLabel="Starting…" className="w-fit">
          Answer {plural(found.questions, "question")}
        </SubmitButton>
      )}
    </ActionForm>
  );
}
