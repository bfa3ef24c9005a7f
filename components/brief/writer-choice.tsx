import Link from "next/link";
import type { ReactNode } from "react";
import { Eyebrow } from "#components/ui/card";
import { Checkbox } from "#components/ui/field";
import type { Models } from "#lib/domain/models/model-settings";
import type { Brief } from "#lib/domain/run/brief";

export function WriterChoice({ initial, models }: { initial: Brief; models: Models | null }): ReactNode {
  const connect = (
    <>
      Writes its own prose from the facts. To use it,{" "}
      <Link prefetch={false} href="/settings" className="link">
        connect a model
      </Link>
      .
    </>
  );
  const names = models && [...new Set([models.fast.model, models.strong.model])].join(" and ");
  return (
    <fieldset aria-label="Writer" className="min-w-0 space-y-2">
      <Eyebrow as="h2">Writer</Eyebrow>
      <Checkbox
        type="radio"
        name="writer"
        value="model"
        label="Model writer"
        disabled={!models}
        defaultChecked={initial.writer === "model"}
        hint={names ? `Writes its own prose from the facts, with ${names}.` : connect}
      />
      <Checkbox
        type="radio"
        name="writer"
        value="quoting"
        label="Quoting writer"
        defaultChecked={initial.writer === "quoting"}
        hint="Arranges the sources’ own sentences. It cannot translate, follow a house style or act as a judge."
      />
    </fieldset>
  );
}
