"use client";

import { type ReactNode, useState } from "react";
import { type ModelTest, SMALLEST_WINDOW, type Tier } from "#lib/domain/models/model-settings";
import type { Outcome } from "#lib/domain/problem";
import { ActionError } from "../ui/action-form";
import { Button } from "../ui/button";
import { Select, TextField } from "../ui/field";
import { useAction } from "../ui/use-action";
import { TestResult } from "./test-result";

export type ModelDraft = {
  model: string;
  inputPrice: string;
  outputPrice: string;
  cacheReadPrice: string;
  window: string;
};

type Props = {
  tier: Tier;
  draft: ModelDraft;
  listed: string[] | null;
  /** The environment names the model. */
  fixed: boolean;
  /** Changes whenever a setting that a test depends on does. */
  fingerprint: string;
  test(): Promise<Outcome<ModelTest>>;
  onChange(change: Partial<ModelDraft>): void;
};

const WORDS = {
  fast: { label: "Fast model", hint: "Chooses the personas, asks and answers: most of the calls.", none: "Choose one" },
  strong: {
    label: "Strong model",
    hint: "Writes the outline, the sections and the lead.",
    none: "The same as the fast one",
  },
};
const TYPE_A_NAME = " ";

export function ModelFields({ tier, draft, listed, fixed, fingerprint, test, onChange }: Props): ReactNode {
  const { run, pending, error } = useAction();
  const [tested, setTested] = useState<{ result?: ModelTest; fingerprint: string } | null>(null);
  const [typing, setTyping] = useState(false);
  const { label, hint, none } = WORDS[tier];
  const name = { label, className: "col-span-full", value: draft.model, required: tier === "fast" };
  const number = (field: Exclude<keyof ModelDraft, "model">) => ({
    type: "number",
    value: draft[field],
    onChange: ({ target }: { target: HTMLInputElement }) => onChange({ [field]: target.value }),
  });
  const price = { min: 0, step: "any", hint: "$ for a million tokens" };

  function runTest(): void {
    setTested({ fingerprint });
    run(test, (result) => setTested({ result, fingerprint }));
  }

  return (
    <div className="grid gap-x-4 gap-y-3 sm:grid-cols-2">
      {listed?.length && !typing && !fixed ? (
        <Select
          {...name}
          hint={hint}
          onChange={({ target }) =>
            target.value === TYPE_A_NAME ? setTyping(true) : onChange({ model: target.value })
          }
        >
          <option value="">{none}</option>
          {[...new Set([...listed, draft.model])].map((model) => model && <option key={model}>{model}</option>)}
          <option value={TYPE_A_NAME}>Type another name…</option>
        </Select>
      ) : (
        <TextField
          {...name}
          hint={fixed ? `Set by the environment (STORMDESK_${tier.toUpperCase()}_MODEL).` : hint}
          placeholder={tier === "strong" ? none : undefined}
          disabled={fixed}
          spellCheck={false}
          onChange={({ target }) => onChange({ model: target.value })}
        />
      )}
      {(tier === "fast" || draft.model) && (
        <>
          <TextField label="Input price" {...price} {...number("inputPrice")} />
          <TextField label="Output price" {...price} {...number("outputPrice")} />
          <TextField label="Cache read price" placeholder="Optional" {...price} {...number("cacheReadPrice")} />
          <TextField
            label="Context window"
            hint="In tokens"
            placeholder="Automatic"
            min={SMALLEST_WINDOW}
            {...number("window")}
          />
          <div className="col-span-full">
            <Button aria-disabled={pending || undefined} onClick={runTest}>
              {pending ? "Calling the model…" : `Test the ${tier} model`}
            </Button>
            {tested?.fingerprint === fingerprint && <ActionError error={error} />}
            {tested?.fingerprint === fingerprint && tested.result && <TestResult result={tested.result} />}
          </div>
        </>
      )}
    </div>
  );
}
