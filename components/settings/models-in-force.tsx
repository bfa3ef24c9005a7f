import type { ReactNode } from "react";
import type { Models } from "#lib/domain/models/model-settings";
import type { Outcome } from "#lib/domain/problem";
import { ActionButton } from "../ui/action-button";
import { Notice } from "../ui/notice";

type Props = { models: Models | null; forget: (() => Promise<Outcome>) | null };

const CONFIRM = {
  title: "Disconnect the models?",
  body: "Their settings and keys are deleted. New articles use the quoting writer, and a run that needs a model pauses.",
  label: "Disconnect",
};

export function ModelsInForce({ models, forget }: Props): ReactNode {
  if (!models) {
    return (
      <Notice tone="neutral" title="No language model is connected">
        Articles are made by the quoting writer, from the sources’ own sentences. Connect a model to have them written
        as prose.
      </Notice>
    );
  }
  const { fast, strong } = models;
  const hosts = [...new Set([fast, strong].map(({ baseUrl }) => new URL(baseUrl).host))];
  const disconnect = forget && (
    <ActionButton size="small" action={forget} confirm={CONFIRM}>
      Disconnect
    </ActionButton>
  );
  return (
    <Notice title="The model writer is on" actions={disconnect}>
      {fast.model === strong.model
        ? `${fast.model} researches and writes.`
        : `${fast.model} researches, and ${strong.model} writes.`}{" "}
      Briefs and passages are sent to {hosts.join(" and ")}.
    </Notice>
  );
}
